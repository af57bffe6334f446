// Errands: what a walker on an errand does when a leg ends. Safe in parallel: it writes only to that walker and its
// errand.

#include "parisians/sim/errands/errands.hpp"

namespace parisians::sim {

using Phase = Errand::Phase;

namespace {

constexpr float kInSightM = 18;
constexpr int kMostStrays = 3;
constexpr double kBearingsChance = 0.12;
/// How long a flâneur follows the route out of a place that they have been circling.
constexpr int kWayOutS = 150;
/// How long a walker waits for a seat or viewing spot when every slot is taken. Other waits allow six times as long.
constexpr int kHopeS = 40;

}  // namespace

Decision Errands::decide(uint32_t leader, Walker& walker, LookScratch& scratch) {
  if (has_goal(leader)) return decide_for_goal(leader, walker, scratch);
  return keeps_near_home(leader) ? decide_near_home(leader, walker, scratch) : decide_freely(leader, walker, scratch);
}

/// The way to a venue near home may lead far from it, so a leg that would leave `walk.roam_m` ends the errand.
Decision Errands::decide_near_home(uint32_t leader, Walker& walker, LookScratch& scratch) {
  // A road is crossed with no decision here, and they start on a street only near to their home.
  constexpr float kSpareM = 25;
  const auto from_home_m = [&](Point at) { return follower_.metres(at, walker.home.point()); };
  const geo::Heading homeward = geo::heading_of(walker.leg.to.step_to(walker.home.point()));
  if (walker.activity == Activity::strolling && from_home_m(walker.leg.to) > home_range_m()) walker.heading = homeward;
  const Walker before = walker;
  const Decision decision = decide_freely(leader, walker, scratch);
  if (!is_outdoors(before.activity) || !is_outdoors(walker.activity) ||
      from_home_m(walker.leg.to) <=
          std::max({static_cast<float>(roam_m_) - kSpareM, home_range_m(), from_home_m(before.leg.to)}))
    return decision;
  walker.leg = before.leg;
  walker.heading = geo::turned(walker.heading, geo::kHalfTurn);
  Wander::stand(walker, Activity::pausing, 800);
  return {decision.looks, before.activity == Activity::bound ? WalkerEventKind::give_up : WalkerEventKind::none};
}

/// Whether a crowd has long kept the walker from coming up at a station. They then ride on to another, or the wait
/// below would grow without end.
bool Errands::is_kept_underground(uint32_t leader, const Walker& walker) const {
  if (walker.activity != Activity::staying || walker.leg.held_up < kMostExitTries - 1 || has_goal(leader)) return false;
  const Errand& errand = errands_[leader];
  return errand.phase == Phase::inside && errand.arrived == 0 && errand.venue < Errand::kDirect &&
         profile_of(venue_index_.kind_of(errand.venue)).rides;
}

Decision Errands::decide_freely(uint32_t leader, Walker& walker, LookScratch& scratch) {
  if (walker.activity == Activity::bound) return pursue(leader, walker, scratch);
  if (walker.activity == Activity::away) {
    const bool is_back = walker.stay_left_ms == 0;
    Wander::pass_time(walker, Activity::away);
    return {0, is_back ? WalkerEventKind::come_back : WalkerEventKind::none};
  }
  if (walker.activity == Activity::going_down || is_kept_underground(leader, walker)) {
    Wander::pass_time(walker, Activity::away);
    return {};
  }
  const int looks = walkers_.wander().decide(walker, scratch);
  if (walker.activity != Activity::strolling) return {looks};
  if (!is_flaneur(leader))
    return {looks, walker.random.chance(eagerness_) ? WalkerEventKind::set_out : WalkerEventKind::none};
  const bool wonders = !city_.venues.all.empty() && walker.random.chance(kBearingsChance);
  return {looks, wonders ? WalkerEventKind::take_bearings : WalkerEventKind::none};
}

Decision Errands::pursue(uint32_t leader, Walker& walker, LookScratch& scratch) {
  Errand& errand = errands_[leader];
  if (errand.phase == Phase::entering) return enter(leader, walker);
  if (errand.phase == Phase::asking) return {walkers_.wander().stroll(walker, scratch)};
  if (has_timed_out(leader, walker.leg.end())) {
    Wander::stand(walker, Activity::pausing, 800);
    return {0, WalkerEventKind::give_up};
  }
  return errand.phase == Phase::routed ? travel(leader, walker, scratch) : approach(leader, walker, scratch);
}

bool Errands::has_timed_out(uint32_t leader, TimeMs now) const {
  const Errand& errand = errands_[leader];
  const int spent_s = WholeSeconds::of(now).since(errand.began);
  if (errand.arrived == 0) return spent_s > 3 * errand.planned_s + 120;
  if (errand.venue >= Errand::kDirect) return false;
  const Wait wait = wait_of(leader);
  if (!journeys_.slot_of(leader)) return spent_s > (wait == Wait::seat || wait == Wait::gaze ? kHopeS : 6 * kHopeS);
  return (wait == Wait::seat || wait == Wait::gaze) && spent_s > errand.planned_s;
}

Decision Errands::travel(uint32_t leader, Walker& walker, LookScratch& scratch) {
  constexpr float kNearM = 45;
  Errand& errand = errands_[leader];
  Route& route = errand.route;
  // A user-defined waypoint may have any radius, so walkers on user-defined journeys always report their position.
  const bool is_near = (route.left_m() < kNearM && !route.was_cut()) || errand.venue == Errand::kOwnJourney;
  if (errand.is_way_out != 0 && (is_near || WholeSeconds::of(walker.leg.end()).since(errand.began) > kWayOutS)) {
    walker.activity = Activity::strolling;
    return {walkers_.wander().stroll(walker, scratch), WalkerEventKind::give_up};
  }
  // A route may end on a crossing, where nobody can stop. Such a route is over once the walker has crossed near its
  // end.
  const bool has_crossed = walker.leg.road == Leg::Road::over;
  const auto has_crossed_by = [&](Point mark) {
    return has_crossed && follower_.is_on_road(route) &&
           follower_.metres(walker.leg.middle(), mark) < 3 + follower_.metres(walker.leg.middle(), walker.leg.to);
  };
  const auto end = route.is_over() ? std::optional(route.mark(city_.walkways)) : std::nullopt;
  const bool at_end = end && (walker.leg.to == *end || has_crossed_by(*end));
  const bool is_held_by_end = end && follower_.is_held_by(walker, *end);
  if ((at_end || is_held_by_end) && route.was_cut()) {
    Wander::stand(walker, Activity::bound, 200);
    return {0, WalkerEventKind::go_on};
  }
  if (is_near) {
    const Point target = target_of(leader);
    const auto is_in_sight = [&] {
      if (is_held_by_end) return is_clear(city_.ground, city::Level::top, walker.leg.to, target, city::kWalkable);
      return follower_.metres(walker.leg.to, target) < kInSightM &&
             follower_.sees_over_footways(walker, target, city::Level::top);
    };
    if (at_end || (walker.leg.level == city::Level::top && is_in_sight())) {
      errand.phase = Phase::closing;
      return approach(leader, walker, scratch);
    }
  }
  Decision decision{0, is_near ? WalkerEventKind::report : WalkerEventKind::none};
  const float left_m = route.left_m();
  if (!follower_.follow(walker, route, scratch, decision.looks))
    return stray(errand, walker, route.mark(city_.walkways), scratch);
  // Crossing has not moved the mark on, and crossing back would not either.
  if (has_crossed && route.left_m() == left_m && follower_.is_on_road(route)) decision.event = WalkerEventKind::blocked;
  errand.strays = 0;
  return decision;
}

Decision Errands::approach(uint32_t leader, Walker& walker, LookScratch& scratch) {
  Errand& errand = errands_[leader];
  if (errand.venue == Errand::kDirect) return approach_goal(leader, walker, scratch);
  const Point target = target_of(leader);
  const auto slot = journeys_.slot_of(leader);
  const StageId stage = journeys_.stage_of(leader).value_or(0);
  const bool overflows = !slot && journeys_.kind_of(stage) >= StageKind::queue && journeys_.is_active(stage) &&
                         journeys_.waiting(stage) == journeys_.points_of(stage).size();
  // A walker with no free slot stops short, so as not to stand on the walker in the last slot.
  if (follower_.metres(walker.leg.to, target) < (overflows ? 0.9F * Journeys::kSlotReachM : 0.02F)) {
    if (slot && errand.venue != Errand::kOwnJourney) {
      walker.heading = city_.venues.slots_of(door_of(leader))[*slot * spots_to_a_slot(wait_of(leader))].facing;
    } else if (slot && *slot > 0 && journeys_.kind_of(stage) == StageKind::queue) {
      walker.heading = geo::heading_of(journeys_.points_of(stage)[*slot - 1] - journeys_.points_of(stage)[*slot]);
    }
    Wander::stand(walker, Activity::bound, 15000 + static_cast<int>(walker.random.below(10000)));
    return {0, WalkerEventKind::arrive};
  }
  const Point here = walker.leg.to;
  Decision decision{0, WalkerEventKind::report};
  if (!follower_.close_in(walker, target, scratch, decision.looks)) return stray(errand, walker, target, scratch);
  if (overflows && walker.leg.to == target) {
    const float short_m = walker.random.between(0.9F, 0.85F * Journeys::kSlotReachM);
    const auto keep_ms = static_cast<int>(walker.leg.duration_ms * (1 - short_m / follower_.metres(here, target)));
    walker.leg.end_at(walker.leg.start + std::max<TimeMs>(keep_ms, kTickMs));
  }
  decision.reaches_door = walker.leg.to == target && journeys_.kind_of(stage) == StageKind::exit;
  errand.strays = 0;
  return decision;
}

Decision Errands::stray(Errand& errand, Walker& walker, Point toward, LookScratch& scratch) const {
  if (errand.strays == kMostStrays) {
    Wander::stand(walker, Activity::bound, 600);
    return {0, WalkerEventKind::lost};
  }
  ++errand.strays;
  walker.heading = geo::heading_of(walker.leg.to.step_to(toward));
  return {walkers_.wander().sidestep(walker, scratch), WalkerEventKind::report};
}

Decision Errands::enter(uint32_t leader, Walker& walker) {
  Errand& errand = errands_[leader];
  const Wander& wander = walkers_.wander();
  if (errand.venue == Errand::kOwnJourney) {
    errand.phase = Phase::inside;
    walker.stay_left_ms = static_cast<uint32_t>(part_of(leader).value_or(JourneyScript::Part{}).away_ms);
    Wander::pass_time(walker, Activity::away);
    return {};
  }
  const city::Door& door = door_of(leader);
  const bool is_stall = !door.leads_in();
  if (walker.leg.to != door.step && !is_stall) {
    wander.walk_to(walker, door.step, city::Level::top, Activity::bound);
    return {.reaches_door = true};
  }
  errand.phase = Phase::inside;
  const Point inside = is_stall ? walker.leg.to : door.inside;
  if (has_goal(leader)) {
    wander.walk_to(walker, inside, city::Level::top,
                   goals_[leader].stay == Goal::Stay::go_down ? Activity::going_down : Activity::going_in);
    return {};
  }
  const VenueProfile& profile = profile_of(venue_index_.kind_of(errand.venue));
  if (profile.rides) {
    walker.stay_left_ms = static_cast<uint32_t>(walker.random.between(40000, 200000));
    wander.walk_to(walker, inside, city::Level::top, Activity::going_down);
  } else if (is_stall) {
    Wander::stand(walker, Activity::pausing, 20000);
  } else {
    walker.from_threshold = Offset::between(door.step, door.inside);
    walker.stay_left_ms = static_cast<uint32_t>(profile.indoors_s * walker.random.between(400, 1600));
    wander.walk_to(walker, inside, city::Level::top, Activity::going_in);
  }
  return {};
}

}  // namespace parisians::sim
