// RightOfWay: how people get off the track. Safe in parallel: it writes only to the walker and the requests.

#include "parisians/sim/traffic/road_crossing.hpp"
#include "parisians/sim/transit/right_of_way.hpp"

namespace parisians::sim {

using geo::Vec2;

std::optional<Walker> RightOfWay::moved_clear(const Walker& walker, const Party& party, const Leg& last, Point to,
                                              bool may_straggle) const {
  // To close into a file, a party that stands on both sides of a tram's nose would have to cut across it.
  for (const bool in_file : {true, false}) {
    Walker moved = walker;
    moved.leg = last;
    walkers_.wander().walk_to(moved, to, last.level, walker.activity);
    moved.leg.barred = in_file ? Leg::kAbreast : 0;
    Party arrived = may_straggle ? Party{} : party;
    if (arrived.size > 1) arrived.form(city_.ground, moved);
    arrived.begin_leg();
    Walker standing = moved;
    Wander::stand(standing, walker.activity, kTickMs);
    moved.heading = walker.heading;
    if (!is_in_way(moved, party, Berth::tight) && !is_in_way(standing, arrived, Berth::wide)) return moved;
    if (party.size == 1) break;
  }
  return std::nullopt;
}

/// Walks to the nearest place that is out of the way and has room. Only from an island with no such place does that
/// mean crossing a lane, in front of drivers who can stop, or failing that a closer search that takes in the grass.
bool RightOfWay::step_aside(Walker& walker, const Party& party, const Leg& last, std::vector<CrossingRequest>& requests,
                            const IsCrowded& is_crowded) const {
  constexpr float kWalkerHalfWidthM = 0.4F;
  const Vec2 here = to_map(city_.ground.frame(), last.to);
  enum Way : uint8_t { by_footway, over_lane, anyhow };
  for (const Way way : {by_footway, over_lane, anyhow}) {
    const city::GroundSet passable = way == by_footway ? walkers_.wander().allowed() : city::kWalkable;
    const bool may_cross = way == over_lane;
    const int directions = way == anyhow ? 64 : 16;
    for (const float far_m : {0.7F, 1.3F, 2.6F, 4.5F, 6.5F, 9.0F, 13.0F, 18.0F, 25.0F}) {
      for (int turn = 0; turn < directions; ++turn) {
        const int points = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
        const Vec2 there =
            here + geo::direction(geo::turned(walker.heading, points * geo::kFullTurn / directions)) * far_m;
        const Point to = to_ground(city_.ground.frame(), there);
        const city::GroundSet under = ground_along(city_.ground, last.level, last.to, to);
        if (!under.is_within(passable) || under.meets(kRoad) != may_cross || under.has(city::Ground::threshold) ||
            kRoad.has(city_.ground.at(last.level, to.cell())))
          continue;
        std::optional<Walker> moved = moved_clear(walker, party, last, to, way == anyhow);
        if (!moved || (may_cross && moved->leg.barred == 0) || (way != anyhow && is_crowded(to))) continue;
        if (may_cross && traffic_.exists()) {
          const RoadCrossing crossing(city_, traffic_.stretches, here, there, last.level, kWalkerHalfWidthM);
          if (!crossing.can_drivers_stop(traffic_, last.end())) continue;
          moved->leg.road = Leg::Road::over;
          crossing.hold(moved->leg, party.size > 1, requests);
        }
        walker = *moved;
        return true;
      }
    }
  }
  return false;
}

/// Walks a little way in any direction that is open, though still on wanted track. Someone who is hemmed in between two
/// trams may find a way off from there.
bool RightOfWay::shift_along(Walker& walker, const Party& party, const Leg& last) const {
  constexpr int kTries = 8;
  const Vec2 here = to_map(city_.ground.frame(), last.to);
  for (int tries = 0; tries < kTries; ++tries) {
    const Vec2 way = geo::direction(geo::turned(0, static_cast<int>(walker.random.below(geo::kFullTurn))));
    const Point to = to_ground(city_.ground.frame(), here + way * walker.random.between(0.5F, 8));
    if (!is_clear(city_.ground, last.level, last.to, to, kPaved)) continue;
    Walker moved = walker;
    moved.leg = last;
    walkers_.wander().walk_to(moved, to, last.level, walker.activity);
    if (is_in_way(moved, party, Berth::safe)) continue;
    walker = moved;
    return true;
  }
  return false;
}

void RightOfWay::heed(Walker& walker, const Party& party, const Leg& last, std::vector<CrossingRequest>& requests,
                      const IsCrowded& is_crowded) const {
  constexpr int kWaitMs = 1200;
  if (walker.activity == Activity::coming_out && bars(walker.leg.to)) {
    walker.leg = last;
    return Wander::stand(walker, Activity::staying, kWaitMs);
  }
  if (!is_outdoors(walker.activity) || !is_in_way(walker, party, Berth::wide)) return;
  Walker waiting = walker;
  waiting.leg = last;
  Wander::stand(waiting, walker.activity, kWaitMs);
  if (is_in_way(waiting, party, Berth::wide)) {
    // Someone who is on the track and cannot step off it goes on, or else turns back.
    if (step_aside(walker, party, last, requests, is_crowded) || !is_in_way(walker, party, Berth::safe)) return;
    if (shift_along(walker, party, last)) return;
    waiting.random = walker.random;  // Or the next search would try the same directions.
    waiting.heading = geo::turned(walker.heading, geo::kHalfTurn);
  }
  walker = waiting;
}

}  // namespace parisians::sim
