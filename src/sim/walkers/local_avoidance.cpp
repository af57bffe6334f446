#include "parisians/sim/walkers/local_avoidance.hpp"

#include "leg_fitter.hpp"

namespace parisians::sim {

using geo::Vec2;

namespace {

/// How many may be making for one doorstep at a time.
constexpr int kMostAtOnce = 5;
constexpr float kOnTheStepM = 0.2F;

}  // namespace

bool can_land_at(const city::GroundMap& ground, const Leg& crossing, Point landing) {
  return kPaved.has(ground.at(crossing.level, landing.cell())) &&
         is_clear(ground, crossing.level, crossing.from, landing, city::kWalkable) &&
         is_clear(ground, crossing.level, landing, crossing.to, city::kFootways);
}

LocalAvoidance::LocalAvoidance(const city::GroundMap& ground, const ProximityGrid& proximity,
                               const config::WorldSettings& settings)
    : ground_(ground), proximity_(proximity), points_per_m_(Point::kPerCell / ground.frame().cell_m) {
  configure(settings);
}

void LocalAvoidance::give_room(Walker& walker, const Party& party, const Decider& decider) const {
  if (room_m_ > 0 && walker.leg.from != walker.leg.to && is_outdoors(walker.activity))
    LegFitter(ground_, proximity_, room_m_, walker, decider).fit(party);
}

std::optional<Point> LocalAvoidance::way_to_cross(const Walker& walker, const Decider& decider) const {
  // Where to land, in metres to the right of the far kerb's point and beyond it.
  static constexpr std::array<Vec2, 15> kLandings{{{0, 0},
                                                   {0.7F, 0},
                                                   {-0.7F, 0},
                                                   {0.3F, 0.7F},
                                                   {1.4F, 0},
                                                   {-1.4F, 0},
                                                   {-0.4F, 0.8F},
                                                   {1, 1.2F},
                                                   {0, 1.6F},
                                                   {2.2F, 0},
                                                   {-2.2F, 0},
                                                   {1.5F, 3},
                                                   {-1.5F, 3},
                                                   {3.5F, 0.5F},
                                                   {-3.5F, 0.5F}}};
  constexpr float kClearStartS = 1;
  constexpr uint8_t kPatience = 8;
  const Leg& leg = walker.leg;
  if (room_m_ == 0) return leg.to;
  const Vec2 wanted = leg.from.step_to(leg.to) / points_per_m_;
  const Vec2 ahead = unit(wanted);
  const float seconds = static_cast<float>(leg.duration_ms) / 1000;
  const float body_m = std::min(room_m_, kBodyM);
  const ProximityGrid::Viewer viewer{leg, decider.leader, decider.now};
  Neighbours on_the_way;
  const bool sees_all = proximity_.gather(viewer, leg.from, leg.to, kSidestepM, on_the_way);
  // Two full kerbs would wait for each other for ever.
  const int most_near = decider.held_up < 3 * kPatience ? kPacked : kCrushed;
  Neighbours at_landing;
  Point best = leg.to;
  float best_free_s = 0;
  float best_score = -1;
  for (const Vec2 landing : kLandings) {
    const Vec2 end = wanted + right_of(ahead) * landing.x + ahead * landing.y;
    const float way_s = seconds * length(end) / length(wanted);
    const float free_s = std::min(on_the_way.contact_s({}, end / way_s, {body_m}), way_s);
    if (free_s / way_s + 1 < best_score + 0.1F) continue;
    const Point to = leg.from.moved(end * points_per_m_);
    const bool is_seen = sees_all && length(landing) < 1;
    if (!is_seen && !proximity_.gather(viewer, to, to, kSensedM, at_landing)) continue;
    const Neighbours& there = is_seen ? on_the_way : at_landing;
    const float score = free_s / way_s + (there.is_taken(end, way_s, way_s + kMomentS, body_m) ? 0.0F : 1.0F);
    if (score < best_score + 0.1F || (there.size() >= kSparse && !may_join(proximity_, viewer, to, end, most_near)))
      continue;
    if (landing != Vec2{} && !can_land_at(ground_, leg, to)) continue;
    best = landing == Vec2{} ? leg.to : to;
    best_free_s = free_s;
    best_score = score;
    if (score > 1.9F) return best;
  }
  if (best_score < 0) return std::nullopt;
  if (decider.held_up < kPatience && (best_free_s < std::min(kClearStartS, seconds / 2) || best_score <= 1))
    return std::nullopt;
  return best;
}

bool LocalAvoidance::lets_in(const Leg& leg, const Decider& decider) const {
  constexpr int kDoorwayMs = 2000;
  if (leg.duration_ms > kDoorwayMs || leg.road != Leg::Road::clear) return false;
  Neighbours neighbours;
  proximity_.gather({leg, decider.leader, decider.now}, leg.to, leg.to, kOnTheStepM, neighbours);
  return neighbours.count_bound_for(leg.from.step_to(leg.to) / points_per_m_, kOnTheStepM) < kMostAtOnce;
}

bool LocalAvoidance::is_crowded(Point at, const Decider& decider) const {
  const Leg stand{at, at, decider.now};
  Neighbours neighbours;
  proximity_.gather({stand, decider.leader, decider.now}, at, at, kSensedM, neighbours);
  return room_m_ > 0 && (neighbours.count_bound_for({}, kOnTheStepM) >= kMostAtOnce ||
                         (neighbours.size() >= kSparse &&
                          !may_join(proximity_, {stand, decider.leader, decider.now}, at, {}, kPacked)));
}

}  // namespace parisians::sim
