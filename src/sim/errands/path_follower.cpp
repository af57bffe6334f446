#include "parisians/sim/errands/path_follower.hpp"

namespace parisians::sim {

using city::Level;

namespace {

/// Nearer than this to the mark, a walker goes straight to it: a look could only overshoot.
constexpr float kLeastLookM = 3;

}  // namespace

float PathFollower::reach_m() const {
  return static_cast<float>(wander_.tables().weights.radius) * ground_.frame().cell_m;
}

bool PathFollower::sees(Point from, Point to, Level level, city::GroundSet over) const {
  return is_clear(ground_, level, from, to, over);
}

bool PathFollower::sees_over_footways(const Walker& walker, Point target, Level level) const {
  return sees(walker.leg.to, target, level, wander_.footways());
}

bool PathFollower::is_held_by(const Walker& walker, Point mark) const {
  return walker.leg.held_up > 0 && metres(walker.leg.to, mark) < kLeastLookM;
}

bool PathFollower::follow(Walker& walker, Route& route, LookScratch& scratch, int& looks) const {
  const Point here = walker.leg.to;
  if (walker.leg.road == Leg::Road::over) {
    catch_up(here, route);
    route = along_the_road(here, route);
  }
  const float behind_m = metres(here, route.mark(ways_));
  // Push the mark as far ahead as is visible: aiming past the next corners is what straightens the path.
  float push_m = std::max(14.0F, 1.8F * reach_m()) - behind_m;
  // Those who are held up try harder to see round a corner, or a whole crowd would make for one point of it.
  const auto [most_tries, least_m] = walker.leg.held_up > 0 ? std::pair(5, 0.4F) : std::pair(3, 1.0F);
  for (int tries = 0; tries < most_tries && push_m > least_m; ++tries, push_m /= 2.2F) {
    Route ahead = route;
    ahead.advance(ways_, push_m);
    ahead = off_the_road(ahead);
    const Point mark = ahead.mark(ways_);
    if (mark == here || !sees_over_footways(walker, mark, ahead.level())) continue;
    route = ahead;
    looks += look_toward(walker, mark, route.level(), scratch);
    return true;
  }
  // A link that leaves the footways or changes the level is taken from its very start.
  if (const bool is_on_mark = behind_m == 0; is_on_mark || is_held_by(walker, route.mark(ways_))) {
    Route ahead = route;
    ahead.follow_link(ways_, reach_m());
    if (is_on_mark) route = ahead;
    ahead = off_the_road(ahead);
    if (can_aim_at(here, route.level(), ahead)) route = ahead;
  }
  route = along_the_road(here, route);
  const Point mark = route.mark(ways_);
  // A walker standing on the mark needs no line-of-sight test: the bake guarantees that links are clear, to within
  // rounding.
  if (behind_m > 0 && !sees(here, mark, route.level(), city::kWalkable)) return false;
  walk_straight(walker, mark, route.level());
  return true;
}

/// Advances the mark to its nearest point to `here`. A road is crossed in one leg, which may end beyond the mark.
void PathFollower::catch_up(Point here, Route& route) const {
  for (Route ahead = route;; route = ahead) {
    ahead.advance(ways_, 1.5F);
    if (metres(here, ahead.mark(ways_)) >= metres(here, route.mark(ways_))) return;
  }
}

/// Walkers cannot stop in a road, so a mark on one is advanced to the far side, unless the route runs along the road.
Route PathFollower::off_the_road(const Route& route) const {
  Route ahead = route;
  for (int metres = 0; metres < 30 && !ahead.is_over(); ++metres, ahead.advance(ways_, 1)) {
    if (!is_on_road(ahead)) return ahead;
  }
  return ahead.is_over() ? ahead : route;
}

/// Advances a mark that is on a road until it leaves the road, or would be out of sight or out of one leg's reach. A
/// walker cannot step on such a mark, so one that is left near to them would have them cross over it again and again.
Route PathFollower::along_the_road(Point here, Route route) const {
  constexpr float kStepM = 0.5F;
  constexpr float kFurthestM = Leg::kLongestM - 5;
  for (Route ahead = route; !route.is_over() && is_on_road(route); route = ahead) {
    ahead.follow_link(ways_, kStepM);
    if (metres(here, ahead.mark(ways_)) > kFurthestM || !can_aim_at(here, route.level(), ahead)) break;
  }
  return route;
}

bool PathFollower::is_on_road(const Route& route) const {
  return kRoad.has(ground_.at(route.level(), route.mark(ways_).cell()));
}

bool PathFollower::can_aim_at(Point here, Level level, const Route& ahead) const {
  return (ahead.level() == level || ground_.is_one_level(here.cell())) &&
         sees(here, ahead.mark(ways_), ahead.level(), city::kWalkable);
}

void PathFollower::walk_for(Walker& walker, Point to, Point mark, Level level) const {
  wander_.walk_to(walker, to, level, Activity::bound);
  walker.leg.is_guided = true;
  walker.to_mark = metres(to, mark) < Leg::kLongestM ? Offset::between(to, mark) : Offset{};
}

bool PathFollower::close_in(Walker& walker, Point target, LookScratch& scratch, int& looks) const {
  if (walker.leg.level == Level::under && !ground_.is_one_level(walker.leg.to.cell())) return false;
  if (sees_over_footways(walker, target, Level::top)) {
    looks += look_toward(walker, target, Level::top, scratch);
    return true;
  }
  if (!sees(walker.leg.to, target, Level::top, city::kWalkable)) return false;
  walk_straight(walker, target, Level::top);
  return true;
}

int PathFollower::look_toward(Walker& walker, Point mark, Level level, LookScratch& scratch) const {
  const Point here = walker.leg.to;
  const float away_m = metres(here, mark);
  if (away_m < std::max(kLeastLookM, 0.75F * reach_m())) {
    walk_straight(walker, mark, level);
    return 0;
  }
  const Look request{.from = here,
                     .level = level,
                     .goal = geo::heading_of(here.step_to(mark)),
                     .reach = geo::floor_int(away_m / ground_.frame().cell_m),
                     .heat = &wander_.footway_heat(),
                     .random_bits = walker.random.next()};
  const auto spot = look(ground_, wander_.tables(), request, scratch);
  const bool helps =
      spot && away_m - metres(*spot, mark) > 0.7F * metres(here, *spot) && sees(*spot, mark, level, wander_.footways());
  if (helps) {
    walk_for(walker, *spot, mark, level);
  } else {
    walk_straight(walker, mark, level);
  }
  return 1;
}

void PathFollower::walk_straight(Walker& walker, Point mark, Level level) const {
  const Point here = walker.leg.to;
  const float away_m = metres(here, mark);
  if (away_m <= reach_m()) return walk_for(walker, mark, mark, level);
  const geo::Vec2 step = here.step_to(mark) * (std::min(reach_m(), away_m - 1) / away_m);
  walk_for(walker, here.moved(step), mark, level);
}

}  // namespace parisians::sim
