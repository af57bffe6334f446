// Errands: the parties that follow a plan, and are given each Goal in turn.

#include "parisians/sim/errands/errands.hpp"

namespace parisians::sim {

using Phase = Errand::Phase;
using Stay = Goal::Stay;

namespace {

/// After this many lost routes, a party goes in at any door, and is next seen where its plan has it.
constexpr int kMostFailures = 3;
constexpr int kAdriftS = 25;
constexpr int kLongestSearchForDoorS = 180;
constexpr float kTalkingM = 1.5F;

bool goes_indoors(Stay stay) { return stay == Stay::go_in || stay == Stay::go_down; }

}  // namespace

Decision Errands::decide_for_goal(uint32_t leader, Walker& walker, LookScratch& scratch) {
  const Goal& goal = goals_[leader];
  const Errand& errand = errands_[leader];
  const int overdue_s = goal.is_adrift ? WholeSeconds::of(walker.leg.end()).since(goal.due) : -1;
  const bool seeks_door = overdue_s >= 0 && goal.failures >= kMostFailures && goes_indoors(goal.stay);
  if (errand.phase == Phase::inside ||
      (seeks_door && (walker.activity == Activity::going_in || overdue_s > kLongestSearchForDoorS))) {
    Wander::stand(walker, Activity::away, Leg::kLongestMs);
    return {0, WalkerEventKind::gone_in};
  }
  if (errand.phase != Phase::none) {
    walker.activity = Activity::bound;
    return pursue(leader, walker, scratch);
  }
  if (overdue_s >= 0 && goal.failures < kMostFailures) {
    Wander::stand(walker, Activity::pausing, 600);
    return {0, WalkerEventKind::set_out};
  }
  if (!seeks_door) return linger(goal, walker, scratch);
  if (walker.activity != Activity::seeking_door) walkers_.wander().begin_search_for_door(walker);
  return {walkers_.wander().decide(walker, scratch)};
}

/// Wanders, turning back at the edge of the goal's ground. The smaller that is, the more often they stand and look.
Decision Errands::linger(const Goal& goal, Walker& walker, LookScratch& scratch) const {
  constexpr float kLeastRoamM = 6;
  constexpr float kRouteChance = 0.08F;
  const float roam_m = std::max<float>(goal.roam_m, kLeastRoamM);
  const float away_m = follower_.metres(walker.leg.to, goal.door.step);
  const city::Ground underfoot = city_.ground.at(walker.leg.level, walker.leg.to.cell());
  if (away_m > 0.8F * roam_m) {
    // Wandering seldom finds the way out of a courtyard, so someone who is behind a wall soon asks for a route.
    if (!goal.is_adrift && !kRoad.has(underfoot) && walker.random.chance(kRouteChance) &&
        ground_along(city_.ground, walker.leg.level, walker.leg.to, goal.door.step)
            .meets({city::Ground::building, city::Ground::wall})) {
      Wander::stand(walker, Activity::pausing, 600);
      return {0, WalkerEventKind::set_out};
    }
    const int aside = static_cast<int>(walker.random.below(geo::kQuarterTurn)) - geo::kQuarterTurn / 2;
    const geo::Heading back = geo::heading_of(walker.leg.to.step_to(goal.door.step));
    if (std::abs(geo::turn_between(walker.heading, back)) > geo::kQuarterTurn || away_m > 1.3F * roam_m)
      walker.heading = geo::turned(back, aside);
    walker.turning_side = 0;
  }
  if (!goal.is_adrift && !kRoad.has(underfoot) && walker.random.chance(std::min(0.7F, 220 / (roam_m * roam_m)))) {
    Wander::stand(walker, Activity::pausing, 4000 + static_cast<int>(walker.random.below(14000)));
    return {};
  }
  const int looks = walkers_.wander().decide(walker, scratch);
  if (walker.activity == Activity::seeking_door) walker.activity = Activity::strolling;
  return {looks};
}

Decision Errands::approach_goal(uint32_t leader, Walker& walker, LookScratch& scratch) {
  Errand& errand = errands_[leader];
  const Goal& goal = goals_[leader];
  const Point here = walker.leg.to;
  const float away_m = follower_.metres(here, goal.door.step);
  const bool stops_short = goal.stay == Stay::stand_by && !kRoad.has(city_.ground.at(walker.leg.level, here.cell()));
  if (away_m < (stops_short ? kTalkingM + 0.2F : 0.02F)) {
    if (goes_indoors(goal.stay)) {
      enter(leader, walker);
    } else if (goal.stay == Stay::linger) {
      errand.phase = Phase::none;
      Wander::stand(walker, Activity::pausing, 1000);
    } else {
      Wander::stand(walker, Activity::bound, 15000);
    }
    return {0, WalkerEventKind::arrive};
  }
  Decision decision;
  if (!follower_.close_in(walker, goal.door.step, scratch, decision.looks))
    return stray(errand, walker, goal.door.step, scratch);
  if (stops_short && walker.leg.to == goal.door.step)
    walker.leg.end_at(walker.leg.start +
                      std::max(kTickMs, static_cast<TimeMs>(walker.leg.duration_ms * (1 - kTalkingM / away_m))));
  decision.reaches_door = walker.leg.to == goal.door.step && goes_indoors(goal.stay);
  errand.strays = 0;
  return decision;
}

void Errands::take_goal(uint32_t leader, const Goal& goal) {
  while (errands_.size() <= leader) {
    errands_.emplace_back();
    journeys_.add_agent();
  }
  goals_.resize(errands_.size());
  journeys_.leave(leader);
  goals_[leader] = goal;
  errands_[leader] = {.venue = Errand::kDirect};
}

void Errands::send_to(uint32_t leader, const Goal& goal, std::optional<uint32_t> venue, bool is_urgent) {
  take_goal(leader, goal);
  Walker& walker = walkers_[leader];
  const Activity activity = walker.activity;
  if (venue) {
    // Most of those who are bound for a venue are still on their way, so it can accept more than it has slots.
    const Wait wait = services_.open(*venue, now_).wait;
    if (wait != Wait::none && services_.pressure(*venue) < (wait == Wait::queue ? 3.5F : 1.2F)) send(leader, *venue);
  }
  walker.activity = is_outdoors(activity) ? Activity::bound : activity;
  // `pursue` takes the party on from here, with no route at all in a city that has no walking network.
  if (city_.walkways.nodes.empty()) {
    goals_[leader].failures = kMostFailures;
    goals_[leader].is_adrift = true;
    if (is_outdoors(activity)) walker.activity = Activity::strolling;
    return;
  }
  ask_for_route(leader, is_urgent);
}

bool Errands::has_free_slot(uint32_t venue) {
  const VenueServices::Service& service = services_.open(venue, now_);
  return service.wait != Wait::none && services_.pressure(venue) < 1;
}

bool Errands::start_at(uint32_t leader, const Goal& goal, std::optional<uint32_t> venue) {
  take_goal(leader, goal);
  if (venue && has_free_slot(*venue) && begin_in_slot(leader, *venue, 4)) return true;
  goals_[leader].is_reached = true;
  errands_[leader].began = WholeSeconds::of(now_);
  if (goal.stay == Stay::stand || goal.stay == Stay::stand_by) errands_[leader].phase = Phase::closing;
  return !goes_indoors(goal.stay);
}

void Errands::call_in(uint32_t leader) {
  if (errands_[leader].venue == Errand::kDirect && goals_[leader].stay == Stay::go_in) return;
  send_to(leader, {goals_[leader].door, WholeSeconds::of(now_)}, std::nullopt, true);
  if (errands_[leader].phase == Phase::asking)
    errands_[leader] = {.venue = Errand::kDirect, .began = WholeSeconds::of(now_), .phase = Phase::closing};
  walkers_.rouse(leader, now_);
}

void Errands::forget(uint32_t leader) { take_goal(leader, {}); }

/// A party that found no free slot does as its Goal says. One that has lost its way wanders, and then tries again.
void Errands::recover(uint32_t leader) {
  Goal goal = goals_[leader];
  goal.is_adrift = errands_[leader].arrived == 0;
  if (goal.is_adrift) {
    stats_.abandoned += ++goal.failures == kMostFailures ? 1 : 0;
    goal.due = WholeSeconds::of(now_ + TimeMs{1000} * kAdriftS);
  }
  take_goal(leader, goal);
  errands_[leader].began = WholeSeconds::of(now_);
  errands_[leader].phase = goal.is_adrift ? Phase::none : Phase::closing;
  if (Activity& activity = walkers_[leader].activity; is_outdoors(activity)) activity = Activity::strolling;
}

void Errands::resume(uint32_t leader) {
  Goal goal = goals_[leader];
  goal.is_adrift = false;
  send_to(leader, goal, std::nullopt, true);
}

}  // namespace parisians::sim
