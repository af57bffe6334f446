#include "road_watch.hpp"

#include "bodies.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using messages::VehicleView;

/// People walk beneath those.
bool is_on_flyover(const city::Lanes& map, const VehicleView& vehicle) {
  return vehicle.layer > 0 && std::ranges::any_of(map.index.find({vehicle.at, vehicle.at}), [&](uint32_t number) {
           const city::TrackPoint& point = map.points[number];
           return point.layer == vehicle.layer && map.tracks[point.track].kind == city::StreetClass::motorway &&
                  distance(geo::nearest_on_segment(point.at, map.points[number + 1].at, vehicle.at), vehicle.at) < 2;
         });
}

Vec2 bumper(const VehicleView& vehicle) { return vehicle.at + vehicle.facing * (vehicle.length_m / 2); }

}  // namespace

RoadWatch::RoadWatch(const city::City& city) : city_(city) {
  const city::Lanes& map = city.lanes;
  std::vector<geo::Box> boxes;
  for (uint32_t lane = 0; lane < map.lanes.size(); ++lane) {
    if (map.lanes[lane].turn_count == 0) continue;
    const city::Turn& turn = map.turns[map.lanes[lane].first_turn];
    if (turn.control != city::Turn::Control::signal) continue;
    const auto line = map.points.subspan(map.tracks[lane].first_point, map.tracks[lane].point_count);
    lines_.push_back({{line.back().at, unit(line.back().at - line.end()[-2].at)}, line.end()[-2].layer, &turn});
    boxes.push_back(geo::Box::around(line.back().at, 8));
  }
  line_index_ = {boxes, city.about.extent.box(), 20};
}

void RoadWatch::note(int& count, const std::string& what, Vec2 at, sim::TimeMs now) {
  if (++count > 8) return;
  const geo::LatLon place = city_.projection.to_globe(at);
  log += what + " at " + std::to_string(place.lat) + "," + std::to_string(place.lon) + " (" + std::to_string(at.x) +
         " " + std::to_string(at.y) + ") after " + std::to_string(now) + " ms\n";
}

void RoadWatch::check_lines(const sim::World& world, const VehicleView& before, const VehicleView& after) {
  line_index_.view().near({after.at, after.at}, [&](uint32_t number) {
    const Line& line = lines_[number];
    const Vec2 from = bumper(before) - line.pose.at;
    const Vec2 to = bumper(after) - line.pose.at;
    if (after.layer != line.layer || dot(from, line.pose.forward) > 0 || dot(to, line.pose.forward) <= 0 ||
        std::abs(cross(line.pose.forward, from)) > 1 || dot(after.facing, line.pose.forward) < 0.9F)
      return;
    ++lines_crossed;
    if (line.was_red && world.traffic().lights.colour_of(*line.turn) == sim::TrafficLights::Colour::red)
      note(red_lights_run, "red light run", after.at, world.now());
  });
}

void RoadWatch::look(const sim::World& world) {
  std::vector<VehicleView> all = world.traffic().view_all(world.now());
  std::vector<const VehicleView*> by_x;
  for (const VehicleView& vehicle : all) {
    const VehicleView before = vehicle.id < before_.size() ? before_[vehicle.id] : vehicle;
    if (vehicle.length_m > 0) by_x.push_back(&vehicle);
    if (vehicle.length_m > 0 && before.length_m > 0) check_lines(world, before, vehicle);
    if ((vehicle.length_m > 0) != (before.length_m > 0) && std::max(vehicle.shown, before.shown) > 0.9F)
      note(pops, vehicle.length_m > 0 ? "pop in" : "pop out", vehicle.at + before.at, world.now());
  }
  for (Line& line : lines_)
    line.was_red = world.traffic().lights.colour_of(*line.turn) == sim::TrafficLights::Colour::red;

  const auto x_of = [](const VehicleView* vehicle) { return vehicle->at.x; };
  std::ranges::sort(by_x, {}, x_of);
  const auto around = [&](Vec2 at, float reach_m, auto&& visit) {
    for (auto it = std::ranges::lower_bound(by_x, at.x - reach_m, {}, x_of);
         it != by_x.end() && (*it)->at.x < at.x + reach_m; ++it) {
      if (std::abs((*it)->at.y - at.y) < reach_m) visit(**it);
    }
  };
  for (const VehicleView* one : by_x) {
    around(one->at, 11, [&](const VehicleView& other) {
      if (other.id > one->id && other.layer == one->layer && overlap(*one, other))
        note(overlaps, "overlap", one->at, world.now());
    });
  }
  for (uint32_t id = 0; id < world.walkers().size(); ++id) {
    const messages::WalkerView seen = world.walkers().view_of(id, world.now());
    const sim::Walker& walker = world.walkers().leaders()[seen.party_index];
    if (seen.state >= messages::WalkerState::indoors) continue;
    const VehicleView body{.at = seen.at, .facing = {1, 0}, .length_m = 0.3F, .width_m = 0.3F};
    const bool has_two_levels =
        city_.ground.at(body.at, city::Level::top) != city_.ground.at(body.at, city::Level::under);
    around(body.at, 6, [&](const VehicleView& vehicle) {
      const bool is_below = vehicle.shown < 0.99F && (vehicle.under_bridge || has_two_levels);
      const bool meets =
          vehicle.shown > 0.99F && !has_two_levels ? true : is_below == (walker.leg.level == city::Level::under);
      if (vehicle.state != VehicleView::State::away && meets && overlap(body, vehicle) &&
          !is_on_flyover(city_.lanes, vehicle))
        note(walkers_hit, "walker hit on layer " + std::to_string(vehicle.layer), body.at, world.now());
    });
  }
  before_ = std::move(all);
}

}  // namespace parisians::test
