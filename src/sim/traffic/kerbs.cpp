#include "parisians/sim/traffic/kerbs.hpp"

namespace parisians::sim {

using city::Ground;
using geo::Vec2;

namespace {

constexpr float kStepM = 0.25F;
constexpr int kGlanceMs = 700;
constexpr int kGlanceAtLightMs = 1500;
/// After this long, someone at a zebra steps forward so that drivers stop, and someone elsewhere takes a smaller gap.
constexpr uint32_t kPoliteMs = 1400;
constexpr uint32_t kJaywalkerPoliteMs = 9000;
constexpr uint32_t kLongestWaitMs = 100000;

}  // namespace

Crossing Kerbs::crossing(Point from, Point to, const Walker& walker) const {
  constexpr float kHalfWidthM = 0.4F;
  return {city_, on_map(from), on_map(to), walker.leg.level, kHalfWidthM};
}

bool Kerbs::touches(const Leg& leg, city::GroundSet ground) const {
  return !in_plain_sight(leg.from, leg.to, [&](city::Cell cell) {
    return !ground.has(city_.ground.at(leg.level, cell));
  }) || ground.has(city_.ground.at(leg.level, leg.from.cell()));
}

int Kerbs::check(Walker& walker, LookScratch& scratch) const {
  Leg& leg = walker.leg;
  if (leg.from == leg.to || walker.activity >= Activity::going_in) return 0;
  for (int looks = 0;; ++looks) {
    if (leg.from == leg.to || !touches(leg, kRoad)) return looks;
    const Crossing ahead = crossing(leg.from, leg.to, walker);
    if (!ahead.meets_traffic()) return looks;
    if (looks > 0 || !touches(leg, {Ground::carriageway}) || !manner_.thinks_better_of_jaywalking(walker, scratch)) {
      stop_at_kerb(walker, ahead.first_m());
      return looks;
    }
  }
}

void Kerbs::stop_at_kerb(Walker& walker, float danger_m) const {
  constexpr float kFurthestBackM = 5;
  Leg& leg = walker.leg;
  const Point mark = walker.from_door.after(leg.to);
  const Vec2 from = on_map(leg.from);
  const Vec2 step = on_map(leg.to) - from;
  const auto is_road = [&](float along_m) { return kRoad.has(ground_at(from + unit(step) * along_m, leg.level)); };
  // The last of the pavement; or on a road with no traffic of its own, just short of the one that has.
  float road_m = 0;
  while (road_m < length(step) && !(road_m > danger_m - kFurthestBackM && is_road(road_m))) road_m += kStepM;
  const float kerb_m =
      road_m > 0 && road_m < length(step) && !is_road(road_m - kStepM) ? road_m - 2 * kStepM : danger_m - 2 * kStepM;
  const auto walk_ms = static_cast<TimeMs>(std::max(0.0F, kerb_m) / length(step) * static_cast<float>(leg.duration_ms));
  leg.end_at(leg.start + walk_ms);
  // Rounding may put a point of the line in the cell next to it.
  if (walk_ms < kTickMs || !city::kWalkable.has(city_.ground.at(leg.level, leg.to.cell())) ||
      touches(leg, kRoad) != kRoad.has(city_.ground.at(leg.level, leg.from.cell())))
    leg.to = leg.from;
  leg.duration_ms = std::max<uint16_t>(leg.duration_ms, kTickMs);
  leg.road = Leg::Road::to_kerb;
  walker.from_door = Offset::between(leg.to, mark);
  if (walker.activity != Activity::bound) walker.activity = Activity::strolling;
  walker.patience = 0;
}

/// Along a line as far as the first spot beyond the road that has `firm_m` more of pavement after it.
std::optional<Kerbs::Way> Kerbs::way_over(const Walker& walker, Vec2 ahead, float most_m, float firm_m) const {
  constexpr float kStrideM = 0.4F;
  constexpr float kRoadWithinM = 1.6F;
  const Vec2 from = on_map(walker.leg.to);
  float cost = 0;
  float road_ends_m = 0;
  float along_m = 0;
  while (along_m < (road_ends_m > 0 ? road_ends_m + firm_m : std::max(firm_m, kRoadWithinM))) {
    along_m += kStrideM;
    const Ground ground = ground_at(from + ahead * along_m, walker.leg.level);
    if (along_m > most_m || !city::kWalkable.has(ground)) break;
    if (kRoad.has(ground)) road_ends_m = along_m + kStrideM;
    cost += ground == Ground::carriageway ? 1 : 0.25F;
  }
  const float end_m = road_ends_m > 0 ? std::min(along_m - kStrideM, road_ends_m + kStrideM) : along_m - kStrideM;
  const Point end = to_ground(city_.ground.frame(), from + ahead * std::max(end_m, road_ends_m));
  if (end == walker.leg.to || kRoad.has(city_.ground.at(walker.leg.level, end.cell())) ||
      !is_clear(city_.ground, walker.leg.level, walker.leg.to, end, city::kWalkable))
    return std::nullopt;
  return Way{end, cost, road_ends_m > 0};
}

std::optional<Point> Kerbs::far_side(const Walker& walker) const {
  const Point kerb = walker.leg.to;
  const Vec2 from = on_map(kerb);
  if (const Point mark = walker.from_door.after(kerb); walker.leg.is_guided && mark != kerb) {
    const float mark_m = distance(from, on_map(mark));
    const auto way = way_over(walker, unit(on_map(mark) - from), std::min(mark_m, Leg::kLongestM), 3);
    const bool can_reach = mark_m < Leg::kLongestM && !kRoad.has(city_.ground.at(walker.leg.level, mark.cell())) &&
                           is_clear(city_.ground, walker.leg.level, kerb, mark, city::kWalkable);
    if (can_reach && (!way || distance(on_map(way->end), on_map(mark)) < 3)) return mark;
    if (way) return way->end;
  }
  // Of a fan of ways about their heading, the one that keeps best to a crossing.
  std::optional<Way> best;
  for (const int degrees : {0, 12, -12, 25, -25, 42, -42}) {
    auto way = way_over(walker, geo::direction(geo::turned(walker.heading, degrees * geo::kFullTurn / 360)),
                        Leg::kLongestM, 0.8F);
    if (!way || (!way->crosses && degrees != 0)) continue;
    way->cost += static_cast<float>(std::abs(degrees)) / 12;
    if (!best || way->cost < best->cost) best = way;
  }
  if (best) return best->end;
  // The way leads on along a road, so it ends where the traffic does.
  const Vec2 ahead = geo::direction(walker.heading);
  const Crossing onward = crossing(kerb, to_ground(city_.ground.frame(), from + ahead * Leg::kLongestM), walker);
  const float refuge_m = onward.meets_traffic() ? onward.first_refuge_m() : 2;
  const Point refuge = to_ground(city_.ground.frame(), from + ahead * refuge_m);
  if (refuge_m < Leg::kLongestM && is_clear(city_.ground, walker.leg.level, kerb, refuge, city::kWalkable))
    return refuge;
  return std::nullopt;
}

Decision Kerbs::decide(Walker& walker, const std::function<std::optional<Point>(const Walker&)>& better_side) const {
  const Point kerb = walker.leg.to;
  if (walker.patience == 0) walker.from_door = Offset::between(kerb, far_side(walker).value_or(kerb));
  const Point far = walker.from_door.after(kerb);
  if (far == kerb || walker.patience > kLongestWaitMs) {
    walker.heading = geo::turned(walker.heading, walker.random.chance(0.5) ? geo::kQuarterTurn : -geo::kQuarterTurn);
    Manner::stand(walker, walker.activity, kGlanceMs);
    return {};
  }
  const bool at_zebra = ground_at(lerp(on_map(kerb), on_map(far), 0.5F), walker.leg.level) == Ground::crossing;
  const bool is_bold = walker.patience >= (at_zebra ? kPoliteMs : kJaywalkerPoliteMs);
  const Crossing::Verdict verdict = crossing(kerb, far, walker).judge(traffic_, is_bold, walker.leg.end());
  if (verdict == Crossing::Verdict::go) {
    Walker going = walker;
    manner_.walk_to(going, far, walker.leg.level, walker.activity);
    const Point aside = better_side(going).value_or(far);
    const bool can_go_aside =
        aside != far && crossing(kerb, aside, walker).judge(traffic_, is_bold, walker.leg.end()) == verdict;
    manner_.walk_to(walker, can_go_aside ? aside : far, walker.leg.level, walker.activity);
    walker.leg.road = Leg::Road::over;
    return {0, Call::cross};
  }
  const int glance_ms = verdict == Crossing::Verdict::wait ? kGlanceMs : kGlanceAtLightMs;
  Manner::stand(walker, walker.activity, glance_ms);
  walker.leg.road = Leg::Road::to_kerb;
  walker.heading = geo::heading_of(kerb.step_to(far));
  walker.patience += static_cast<uint32_t>(glance_ms);
  return {0, is_bold ? Call::wish_to_cross : Call::none};
}

void Kerbs::answer(std::span<const Caller> callers, std::span<const Walker> walkers, TimeMs now) {
  for (const Caller& caller : callers) {
    const Walker& walker = walkers[caller.id];
    const Leg& leg = walker.leg;
    if (caller.call == Call::cross) crossing(leg.from, leg.to, walker).hold(traffic_, leg, walker.party_size > 1);
    if (caller.call == Call::wish_to_cross)
      crossing(leg.to, walker.from_door.after(leg.to), walker).wish(traffic_, now, leg.end() + kDriveMs);
  }
}

}  // namespace parisians::sim
