// Carriage doors, by which vehicles come and go, and the lights in the opening view.

#include "traffic.hpp"

#include <set>

namespace parisians::bake::sketch {

using geo::Vec2;
using Kind = Street::Kind;

namespace {

constexpr float kDoorSpacingM = 400;
constexpr float kClearOfHomeM = 160;
constexpr float kClearOfCornersM = 24;
/// The passage is long enough to hide a car.
constexpr float kPassageM = 11;

/// The spot on a street that a door faces squarely, well away from its corners.
std::optional<Network::Spot> street_before(const Network& network, Vec2 door, Vec2 out) {
  const auto spot = network.first_met(door, door + out * 14);
  if (!spot) return std::nullopt;
  const Side side = 2 * spot->edge;
  const Street& street = network.street(side);
  const bool suits =
      street.kind == Kind::road && street.width_m >= 11 && std::abs(dot(network.heading(side), out)) < 0.1F &&
      distance(door, spot->at) < street.width_m / 2 + 1 &&
      std::min(distance(spot->at, network.start_at(side)), distance(spot->at, network.end_at(side))) > kClearOfCornersM;
  return suits ? spot : std::nullopt;
}

void lay_drive(Plan& plan, Network::Spot spot, Vec2 door, Vec2 yard) {
  SurveyWay drive = plan.loose_way({spot.at, door}, {{"highway", "service"}, {"width", "5"}});
  SurveyWay passage = plan.loose_way({door, yard}, {{"highway", "service"}, {"width", "5"}, {"tunnel", "yes"}});
  drive.nodes.front() = id_of(plan.network.node_on(spot, 0));
  passage.nodes.front() = drive.nodes.back();
  plan.survey.points.push_back({passage.nodes.back(), yard, {{"amenity", "parking_entrance"}}});
  plan.survey.ways.push_back(std::move(drive));
  plan.survey.ways.push_back(std::move(passage));
}

bool open_door(Plan& plan, const geo::Line& house) {
  for (size_t i = 0; i < house.size(); ++i) {
    const Vec2 wall = house[(i + 1) % house.size()] - house[i];
    if (length(wall) < 10) continue;
    const Vec2 door = house[i] + wall * 0.5F;
    const Vec2 out = -right_of(unit(wall));
    const Vec2 yard = door - out * kPassageM;
    const auto spot = geo::encloses(house, yard) ? street_before(plan.network, door, out) : std::nullopt;
    if (!spot) continue;
    lay_drive(plan, *spot, door, yard);
    return true;
  }
  return false;
}

}  // namespace

void open_carriage_doors(Plan& plan) {
  const auto cell_of = [](Vec2 at) { return Vec2{std::round(at.x / kDoorSpacingM), std::round(at.y / kDoorSpacingM)}; };
  std::set<std::pair<float, float>> served;
  // Houses near the middle of a cell come first, so that the doors are evenly spread.
  for (const float reach_m : {70.0F, 170.0F}) {
    for (const SurveyArea& area : plan.survey.areas) {
      const Vec2 at = area.rings.empty() ? Vec2{} : area.rings[0][0];
      const Vec2 cell = cell_of(at);
      if (distance(at, cell * kDoorSpacingM) > reach_m || served.contains({cell.x, cell.y}) ||
          area.tags["building"] != "inferred")
        continue;
      if (length(at) > kRadiusM - 100 || (plan.survey.home_m && distance(at, *plan.survey.home_m) < kClearOfHomeM))
        continue;
      if (open_door(plan, area.rings[0])) served.emplace(cell.x, cell.y);
    }
  }
}

void light_home(Plan& plan) {
  constexpr float kInViewM = 40;
  if (!plan.survey.home_m) return;
  const Network& network = plan.network;
  const auto is_road = [&](Side side) { return !network.street(side).is_on_foot(); };
  for (uint32_t node = 0; node < network.nodes.size(); ++node) {
    const auto& [at, leaving] = network.nodes[node];
    if (distance(at, *plan.survey.home_m) < kInViewM && std::ranges::count_if(leaving, is_road) >= 3)
      plan.survey.points.push_back({id_of(node), at, {{"highway", "traffic_signals"}}});
  }
}

}  // namespace parisians::bake::sketch
