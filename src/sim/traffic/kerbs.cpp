#include "parisians/sim/traffic/kerbs.hpp"
#include "parisians/base/check.hpp"

namespace parisians::sim {

using city::Ground;
using geo::Vec2;

namespace {

constexpr float kStepM = 0.25F;
constexpr float kAnyCost = 1e9F;
constexpr int kGlanceAtTrafficMs = 700;
/// People who set off in one tick cannot see each other, so they notice a green light at different times.
constexpr uint32_t kSlowestToStartMs = 1400;
/// The longer people have waited, the less often they look up.
constexpr int kSlowestGlanceMs = 2300;
/// After this long, a walker at a zebra steps forward so that drivers stop, and a walker elsewhere accepts a smaller
/// gap.
constexpr uint32_t kPoliteMs = 1400;
constexpr uint32_t kJaywalkerPoliteMs = 9000;
/// After this long, the traffic is taken to be jammed, and a walker seeks a way between the vehicles.
constexpr uint32_t kThreadingMs = 30000;
constexpr uint32_t kLongestWaitMs = 100000;

}  // namespace

RoadCrossing Kerbs::crossing(Point from, Point to, const Walker& walker) const {
  constexpr float kHalfWidthM = 0.4F;
  return {city_, traffic_.stretches, on_map(from), on_map(to), walker.leg.level, kHalfWidthM};
}

city::GroundSet Kerbs::ground_under(const Leg& leg) const {
  city::GroundSet found = ground_along(city_.ground, leg.level, leg.from, leg.to);
  found.add(city_.ground.at(leg.level, leg.from.cell()));
  return found;
}

int Kerbs::check(Walker& walker, LookScratch& scratch) const {
  Leg& leg = walker.leg;
  if (leg.from == leg.to || !is_outdoors(walker.activity)) return 0;
  for (int looks = 0;; ++looks) {
    const city::GroundSet under = ground_under(leg);
    if (leg.from == leg.to || !under.meets(kRoad)) return looks;
    // A walker going from the pavement onto a zebra means to cross, so the search for lanes can be skipped.
    if (!under.has(Ground::carriageway) && city_.ground.at(leg.level, leg.to.cell()) == Ground::crossing &&
        !kRoad.has(city_.ground.at(leg.level, leg.from.cell()))) {
      stop_at_kerb(walker, 0);
      return looks;
    }
    const RoadCrossing ahead = crossing(leg.from, leg.to, walker);
    if (!ahead.meets_traffic()) return looks;
    if (looks > 0 || !under.has(Ground::carriageway) || !wander_.thinks_better_of_jaywalking(walker, scratch)) {
      stop_at_kerb(walker, ahead.first_m());
      return looks;
    }
  }
}

void Kerbs::stop_at_kerb(Walker& walker, float danger_m) const {
  constexpr float kFurthestBackM = 5;
  Leg& leg = walker.leg;
  const Point mark = walker.to_mark.after(leg.to);
  const Vec2 from = on_map(leg.from);
  const Vec2 step = on_map(leg.to) - from;
  const auto is_road = [&](float along_m) { return kRoad.has(ground_at(from + unit(step) * along_m, leg.level)); };
  // Stop at the edge of the pavement or, on a road with no traffic of its own, just short of the road that has traffic.
  float road_m = 0;
  while (road_m < length(step) && !(road_m > danger_m - kFurthestBackM && is_road(road_m))) road_m += kStepM;
  const float kerb_m =
      road_m > 0 && road_m < length(step) && !is_road(road_m - kStepM) ? road_m - 2 * kStepM : danger_m - 2 * kStepM;
  const auto walk_ms = static_cast<TimeMs>(std::max(0.0F, kerb_m) / length(step) * static_cast<float>(leg.duration_ms));
  leg.end_at(leg.start + walk_ms);
  // Rounding may put a point of the line in the cell next to it.
  if (walk_ms < kTickMs || !city::kWalkable.has(city_.ground.at(leg.level, leg.to.cell())) ||
      ground_under(leg).meets(kRoad) != kRoad.has(city_.ground.at(leg.level, leg.from.cell())))
    leg.to = leg.from;
  leg.duration_ms = std::max<uint16_t>(leg.duration_ms, kTickMs);
  leg.road = Leg::Road::to_kerb;
  walker.to_mark = Offset::between(leg.to, mark);
  if (walker.activity != Activity::bound) walker.activity = Activity::strolling;
  walker.kerb_wait_ms = 0;
}

/// Marches from the kerb along `ahead` to the first point beyond the road that has `firm_m` more of pavement after it.
std::optional<Kerbs::Way> Kerbs::way_over(const Walker& walker, Vec2 ahead, float most_m, float firm_m,
                                          float most_cost) const {
  constexpr float kStrideM = 0.4F;
  constexpr float kRoadWithinM = 1.6F;
  const Point kerb = walker.leg.to;
  const Vec2 metre = ahead * (Point::kPerCell / city_.ground.frame().cell_m);
  const auto point_at = [&](float metres) { return kerb.moved(metre * metres); };
  float cost = 0;
  bool is_marked = true;
  float road_ends_m = 0;
  float along_m = 0;
  while (along_m < (road_ends_m > 0 ? road_ends_m + firm_m : std::max(firm_m, kRoadWithinM))) {
    along_m += kStrideM;
    const Ground ground = city_.ground.at(walker.leg.level, point_at(along_m).cell());
    if (along_m > most_m || !city::kWalkable.has(ground)) break;
    if (kRoad.has(ground)) road_ends_m = along_m + kStrideM;
    cost += ground == Ground::carriageway ? 1 : 0.25F;
    is_marked = is_marked && ground != Ground::carriageway;
    if (cost >= most_cost) return std::nullopt;
  }
  const float end_m = road_ends_m > 0 ? std::min(along_m - kStrideM, road_ends_m + kStrideM) : along_m - kStrideM;
  const Point end = point_at(std::max(end_m, road_ends_m));
  if (end == walker.leg.to || kRoad.has(city_.ground.at(walker.leg.level, end.cell())) ||
      !is_clear(city_.ground, walker.leg.level, walker.leg.to, end, city::kWalkable))
    return std::nullopt;
  return Way{end, cost, road_ends_m > 0, is_marked};
}

/// Finds a place to stand near a mark that is on a road: off the road if possible, or else out of every lane.
std::optional<Point> Kerbs::refuge_by(const Walker& walker, Point mark) const {
  constexpr float kBackStepM = 3;
  const Point kerb = walker.leg.to;
  const city::Level level = walker.leg.level;
  const Vec2 way = on_map(mark) - on_map(kerb);
  for (float back_m = 0; back_m < length(way) / 2; back_m += kBackStepM) {
    for (const bool may_be_road : {false, true}) {
      for (const float aside_m : {0.0F, 1.0F, -1.0F, 2.0F, -2.0F, 3.0F, -3.0F, 4.5F, -4.5F}) {
        const Point at =
            to_ground(city_.ground.frame(), on_map(mark) - unit(way) * back_m + right_of(unit(way)) * aside_m);
        if (kRoad.has(city_.ground.at(level, at.cell())) != may_be_road ||
            distance(on_map(kerb), on_map(at)) > Leg::kLongestM ||
            !is_clear(city_.ground, level, kerb, at, city::kWalkable) ||
            !is_clear(city_.ground, level, at, mark, city::kWalkable))
          continue;
        if (!may_be_road || !crossing(at, at, walker).meets_traffic()) return at;
      }
    }
  }
  return std::nullopt;
}

std::optional<Point> Kerbs::far_side(const Walker& walker) const {
  constexpr float kByTheMarkM = 2;
  const Point kerb = walker.leg.to;
  const Vec2 from = on_map(kerb);
  const Point mark = walker.leg.is_guided ? walker.to_mark.after(kerb) : kerb;
  const bool is_mark_on_road = kRoad.has(city_.ground.at(walker.leg.level, mark.cell()));
  if (mark != kerb) {
    const float mark_m = distance(from, on_map(mark));
    const auto way = way_over(walker, unit(on_map(mark) - from), std::min(mark_m, Leg::kLongestM), 3, kAnyCost);
    const bool can_reach = mark_m < Leg::kLongestM && !is_mark_on_road &&
                           is_clear(city_.ground, walker.leg.level, kerb, mark, city::kWalkable);
    if (can_reach && (!way || distance(on_map(way->end), on_map(mark)) < 3)) return mark;
    if (way) return way->end;
  }
  // Try a fan of directions around the walker's heading, and take the one that keeps best to a crossing.
  std::optional<Way> best;
  for (const int degrees : {0, 12, -12, 25, -25, 42, -42}) {
    const float turning = static_cast<float>(std::abs(degrees)) / 12;
    auto way = way_over(walker, geo::direction(geo::turned(walker.heading, degrees * geo::kFullTurn / 360)),
                        Leg::kLongestM, 0.8F, best ? best->cost - turning : kAnyCost);
    if (!way || (!way->crosses && degrees != 0)) continue;
    way->cost += turning;
    best = way;
    // Straight ahead and on a crossing all the way cannot be usefully improved.
    if (degrees == 0 && way->is_marked) break;
  }
  // A route that runs along the road is not followed by crossing it.
  if (mark != kerb && is_mark_on_road &&
      (!best || distance(geo::nearest_on_segment(from, on_map(best->end), on_map(mark)), on_map(mark)) > kByTheMarkM)) {
    if (const auto refuge = refuge_by(walker, mark)) return refuge;
  }
  if (best) return best->end;
  // No far kerb was found: the heading leads along a road, so stop at the first gap in the traffic.
  const Vec2 ahead = geo::direction(walker.heading);
  const RoadCrossing onward = crossing(kerb, to_ground(city_.ground.frame(), from + ahead * Leg::kLongestM), walker);
  const float refuge_m = onward.meets_traffic() ? onward.first_refuge_m() : 2;
  const Point refuge = to_ground(city_.ground.frame(), from + ahead * refuge_m);
  if (refuge_m < Leg::kLongestM && is_clear(city_.ground, walker.leg.level, kerb, refuge, city::kWalkable))
    return refuge;
  return std::nullopt;
}

bool Kerbs::decide(Walker& walker, const Party& party, const LocalAvoidance::Decider& decider,
                   std::vector<CrossingRequest>& requests) const {
  PARISIANS_CHECK(walker.leg.road == Leg::Road::to_kerb, "kerb_wait_ms and to_far_kerb hold only at a kerb");
  const Point kerb = walker.leg.to;
  if (walker.kerb_wait_ms == 0) walker.to_far_kerb = Offset::between(kerb, far_side(walker).value_or(kerb));
  const Point far = walker.to_far_kerb.after(kerb);
  if (far == kerb || walker.kerb_wait_ms > kLongestWaitMs) {
    walker.heading = geo::turned(walker.heading, walker.random.chance(0.5) ? geo::kQuarterTurn : -geo::kQuarterTurn);
    Wander::stand(walker, walker.activity, kGlanceAtTrafficMs);
    return far != kerb;
  }
  const bool at_zebra = ground_at(lerp(on_map(kerb), on_map(far), 0.5F), walker.leg.level) == Ground::crossing;
  const bool is_bold = walker.kerb_wait_ms >= (at_zebra ? kPoliteMs : kJaywalkerPoliteMs);
  const RoadCrossing straight = crossing(kerb, far, walker);
  const RoadCrossing::Verdict verdict = straight.judge(traffic_, is_bold, walker.leg.end());
  if (verdict == RoadCrossing::Verdict::wait && walker.kerb_wait_ms >= kThreadingMs &&
      thread_through(walker, party, decider, requests))
    return true;
  const bool may_go = verdict == RoadCrossing::Verdict::go;
  if (may_go && step_out(walker, party, decider, straight, is_bold, requests)) return true;
  const auto up_to = [&](uint32_t most_ms) { return static_cast<int>(walker.random.below(most_ms)); };
  int glance_ms = std::min(kGlanceAtTrafficMs + static_cast<int>(walker.kerb_wait_ms / 16), kSlowestGlanceMs);
  if (may_go) glance_ms = std::min(300 + 30 * decider.held_up, kSlowestGlanceMs) + up_to(300);
  if (verdict == RoadCrossing::Verdict::wait_for_light)
    glance_ms =
        static_cast<int>(straight.red_lasts_ms(traffic_, walker.leg.end()) + kDriveMs) + up_to(kSlowestToStartMs);
  Wander::stand(walker, walker.activity, glance_ms);
  walker.leg.road = Leg::Road::to_kerb;
  walker.leg.held_up = static_cast<uint8_t>(may_go ? std::min(decider.held_up + 2, UINT8_MAX) : 0);
  walker.heading = geo::heading_of(kerb.step_to(far));
  walker.kerb_wait_ms += static_cast<uint32_t>(glance_ms);
  if (verdict == RoadCrossing::Verdict::wait_for_light || (is_bold && !may_go))
    straight.request_gap(traffic_, walker.leg.start, walker.leg.end() + kDriveMs, requests);
  return true;
}

/// Tries one line, at a random slant, and takes it if that is safe.
bool Kerbs::thread_through(Walker& walker, const Party& party, const LocalAvoidance::Decider& decider,
                           std::vector<CrossingRequest>& requests) const {
  constexpr float kFurthestAsideM = 9;
  const Point kerb = walker.leg.to;
  const Point far = walker.to_far_kerb.after(kerb);
  const Vec2 aside = right_of(unit(kerb.step_to(far))) * walker.random.between(-kFurthestAsideM, kFurthestAsideM);
  const Point landing = to_ground(city_.ground.frame(), on_map(far) + aside);
  if (distance(on_map(kerb), on_map(landing)) > Leg::kLongestM ||
      !can_land_at(city_.ground, {.from = kerb, .to = far, .level = walker.leg.level}, landing))
    return false;
  const RoadCrossing slanting = crossing(kerb, landing, walker);
  Walker going = walker;
  going.to_far_kerb = Offset::between(kerb, landing);
  if (slanting.judge(traffic_, true, walker.leg.end()) != RoadCrossing::Verdict::go ||
      !step_out(going, party, decider, slanting, true, requests))
    return false;
  walker = going;
  return true;
}

/// Returns false, and changes nothing, if somebody is in the way.
bool Kerbs::step_out(Walker& walker, const Party& party, const LocalAvoidance::Decider& decider,
                     const RoadCrossing& straight, bool is_bold, std::vector<CrossingRequest>& requests) const {
  const Walker waiting = walker;
  wander_.walk_to(walker, walker.to_far_kerb.after(walker.leg.to), walker.leg.level, walker.activity);
  const auto far = avoidance_.way_to_cross(walker, decider);
  if (!far) {
    walker = waiting;
    return false;
  }
  std::optional<RoadCrossing> slanting;
  if (*far != walker.leg.to) {
    slanting.emplace(crossing(waiting.leg.to, *far, walker));
    if (slanting->judge(traffic_, is_bold, waiting.leg.end()) == RoadCrossing::Verdict::go) {
      walker = waiting;
      wander_.walk_to(walker, *far, walker.leg.level, walker.activity);
    } else if (avoidance_.is_crowded(walker.leg.to, decider)) {
      walker = waiting;
      return false;
    } else {
      slanting.reset();
    }
  }
  walker.leg.road = Leg::Road::over;
  Party closed_up = party;
  closed_up.form(city_.ground, walker);
  (slanting ? *slanting : straight).hold(closed_up.paced(walker.leg), party.size > 1, requests);
  if (waiting.kerb_wait_ms > 0 || decider.held_up > 0) straight.keep_light(requests);
  return true;
}

}  // namespace parisians::sim
