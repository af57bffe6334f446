#include "parisians/sim/traffic/kerbs.hpp"

namespace parisians::sim {

using city::Ground;
using geo::Vec2;

namespace {

constexpr city::GroundSet kRoad{Ground::carriageway, Ground::crossing};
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
  return {city_.lanes, on_map(from), on_map(to), walker.leg.level, kHalfWidthM};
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
  if (walker.activity != Activity::bound) walker.activity = Activity::strolling;
  walker.patience = 0;
}

/// Of a fan of ways over the road about the walker's heading, the one that keeps best to a crossing.
std::optional<Point> Kerbs::far_side(const Walker& walker) const {
  const city::Level level = walker.leg.level;
  const Vec2 from = on_map(walker.leg.to);
  std::optional<Point> best;
  float least_cost = 1e9F;
  const auto consider = [&](Vec2 end, float cost) {
    const Point spot = to_ground(city_.ground.frame(), end);
    if (cost >= least_cost || !is_clear(city_.ground, level, walker.leg.to, spot, city::kWalkable)) return;
    least_cost = cost;
    best = spot;
  };
  for (const int degrees : {0, 12, -12, 25, -25, 42, -42}) {
    const Vec2 ahead = geo::direction(geo::turned(walker.heading, degrees * geo::kFullTurn / 360));
    float cost = static_cast<float>(std::abs(degrees)) / 12;
    bool has_left_kerb = false;
    for (int step = 1; static_cast<float>(step) * 2 * kStepM < Leg::kLongestM && cost < least_cost; ++step) {
      const float along_m = static_cast<float>(step) * 2 * kStepM;
      const Ground ground = ground_at(from + ahead * along_m, level);
      cost += ground == Ground::carriageway ? 1.2F : 0.3F;
      has_left_kerb = has_left_kerb || kRoad.has(ground);
      if (kRoad.has(ground) || (!has_left_kerb && along_m < 1.6F)) continue;
      if (has_left_kerb)
        consider(from + ahead * (along_m +
                                 (city::kFootways.has(ground_at(from + ahead * (along_m + 0.4F), level)) ? 0.4F : 0)),
                 cost);
      if (!has_left_kerb && degrees == 0) consider(from + ahead * along_m, cost);
      break;
    }
    if (degrees == 0 && least_cost < 0.3F * 2 * distance(from, on_map(best.value_or(walker.leg.to))) + 0.5F)
      return best;
  }
  if (best) return best;
  // The way leads on along a road, so it ends where the traffic does.
  const Vec2 ahead = geo::direction(walker.heading);
  const Crossing onward =
      crossing(walker.leg.to, to_ground(city_.ground.frame(), from + ahead * Leg::kLongestM), walker);
  const float refuge_m = onward.meets_traffic() ? onward.first_refuge_m() : 2;
  if (refuge_m < Leg::kLongestM) consider(from + ahead * refuge_m, 0);
  return best;
}

Decision Kerbs::decide(Walker& walker) const {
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
    manner_.walk_to(walker, far, walker.leg.level, walker.activity);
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
    if (caller.call == Call::cross) crossing(leg.from, leg.to, walker).hold(traffic_, leg);
    if (caller.call == Call::wish_to_cross)
      crossing(leg.to, walker.from_door.after(leg.to), walker).wish(traffic_, now, leg.end() + kDriveMs);
  }
}

}  // namespace parisians::sim
