// What a walker on an errand does when a leg ends. Any thread may run it: it writes only to that walker and its errand.

#include "parisians/sim/errands/errands.hpp"

namespace parisians::sim {

using Phase = Errand::Phase;

namespace {

constexpr float kInSightM = 18;
constexpr int kMostStrays = 3;
/// Whoever finds every slot taken waits this long for one.
constexpr int kHopeS = 40;

}  // namespace

Decision Errands::decide(uint32_t looker, Walker& walker, LookScratch& scratch) {
  if (walker.activity == Activity::bound) return pursue(looker, walker, scratch);
  if (walker.activity == Activity::away) {
    const bool is_back = walker.patience == 0;
    Manner::pass_time(walker, Activity::away);
    return {0, is_back ? Call::come_back : Call::none};
  }
  if (walker.activity == Activity::going_down) {
    Manner::pass_time(walker, Activity::away);
    return {};
  }
  const int looks = walkers_.manner().decide(walker, scratch);
  const bool is_free = walker.activity == Activity::strolling && !is_flaneur(looker);
  return {looks, is_free && walker.random.chance(eagerness_) ? Call::set_out : Call::none};
}

Decision Errands::pursue(uint32_t looker, Walker& walker, LookScratch& scratch) {
  Errand& errand = errands_[looker];
  if (errand.phase == Phase::entering) return enter(looker, walker);
  if (errand.phase == Phase::asking) return {walkers_.manner().stroll(walker, scratch)};
  if (has_had_enough(looker, walker.leg.end())) {
    Manner::stand(walker, Activity::pausing, 800);
    return {0, Call::give_up};
  }
  return errand.phase == Phase::routed ? travel(looker, walker, scratch) : approach(looker, walker, scratch);
}

bool Errands::has_had_enough(uint32_t looker, TimeMs now) const {
  const Errand& errand = errands_[looker];
  const int spent_s = Second::of(now).since(errand.began);
  if (errand.arrived == 0) return spent_s > 3 * errand.planned_s + 120;
  if (errand.venue == Errand::kOwnJourney) return false;
  const Wait wait = wait_of(looker);
  if (!journeys_.slot_of(looker)) return spent_s > (wait == Wait::seat || wait == Wait::gaze ? kHopeS : 6 * kHopeS);
  return (wait == Wait::seat || wait == Wait::gaze) && spent_s > errand.planned_s;
}

Decision Errands::travel(uint32_t looker, Walker& walker, LookScratch& scratch) {
  constexpr float kNearM = 45;
  Errand& errand = errands_[looker];
  Route& route = errand.route;
  // A user's waypoint may be of any size, so those on their own journeys always say where they are.
  const bool is_near = (route.left_m() < kNearM && !route.was_cut()) || errand.venue == Errand::kOwnJourney;
  // A route may end on a crossing, where nobody can stop. Then it is over for whoever has just crossed by it.
  const auto has_crossed_by = [&](Point mark) {
    return walker.leg.road == Leg::Road::over && kRoad.has(city_.ground.at(route.level(), mark.cell())) &&
           guide_.metres(walker.leg.middle(), mark) < 3 + guide_.metres(walker.leg.middle(), walker.leg.to);
  };
  const bool at_end =
      route.is_over() && (walker.leg.to == route.mark(city_.walkways) || has_crossed_by(route.mark(city_.walkways)));
  if (at_end && route.was_cut()) {
    Manner::stand(walker, Activity::bound, 200);
    return {0, Call::go_on};
  }
  if (is_near) {
    const Point target = target_of(looker);
    if (at_end || (walker.leg.level == city::Level::top && guide_.metres(walker.leg.to, target) < kInSightM &&
                   guide_.sees_over_footways(walker, target, city::Level::top))) {
      errand.phase = Phase::closing;
      return approach(looker, walker, scratch);
    }
  }
  Decision decision{0, is_near ? Call::report : Call::none};
  if (!guide_.follow(walker, route, scratch, decision.looks))
    return stray(errand, walker, route.mark(city_.walkways), scratch);
  errand.strays = 0;
  return decision;
}

Decision Errands::approach(uint32_t looker, Walker& walker, LookScratch& scratch) {
  Errand& errand = errands_[looker];
  const Point target = target_of(looker);
  const auto slot = journeys_.slot_of(looker);
  const StageId stage = journeys_.stage_of(looker).value_or(0);
  const bool overflows = !slot && journeys_.kind_of(stage) >= StageKind::queue && journeys_.is_active(stage) &&
                         journeys_.waiting(stage) == journeys_.points_of(stage).size();
  // Those for whom there is no slot stop short, or they would stand on the last one's toes.
  if (guide_.metres(walker.leg.to, target) < (overflows ? 0.9F * Journeys::kSlotReachM : 0.02F)) {
    if (slot && errand.venue != Errand::kOwnJourney) {
      walker.heading = city_.venues.slots_of(door_of(errand))[*slot * spots_to_a_slot(wait_of(looker))].facing;
    } else if (slot && *slot > 0 && journeys_.kind_of(stage) == StageKind::queue) {
      walker.heading = geo::heading_of(journeys_.points_of(stage)[*slot - 1] - journeys_.points_of(stage)[*slot]);
    }
    Manner::stand(walker, Activity::bound, 15000 + static_cast<int>(walker.random.below(10000)));
    return {0, Call::arrive};
  }
  const Point here = walker.leg.to;
  Decision decision{0, Call::report};
  if (!guide_.close_in(walker, target, scratch, decision.looks)) return stray(errand, walker, target, scratch);
  if (overflows && walker.leg.to == target) {
    const float short_m = walker.random.between(0.9F, 0.85F * Journeys::kSlotReachM);
    const auto keep_ms = static_cast<int>(walker.leg.duration_ms * (1 - short_m / guide_.metres(here, target)));
    walker.leg.end_at(walker.leg.start + std::max<TimeMs>(keep_ms, kTickMs));
  }
  errand.strays = 0;
  return decision;
}

Decision Errands::stray(Errand& errand, Walker& walker, Point toward, LookScratch& scratch) const {
  if (++errand.strays > kMostStrays) {
    Manner::stand(walker, Activity::bound, 600);
    return {0, Call::lost};
  }
  walker.heading = geo::heading_of(walker.leg.to.step_to(toward));
  return {walkers_.manner().sidestep(walker, scratch), Call::report};
}

Decision Errands::enter(uint32_t looker, Walker& walker) {
  Errand& errand = errands_[looker];
  const Manner& manner = walkers_.manner();
  if (errand.venue == Errand::kOwnJourney) {
    errand.phase = Phase::inside;
    walker.patience = static_cast<uint32_t>(script_.part_of(looker).value_or(Script::Part{}).away_ms);
    Manner::pass_time(walker, Activity::away);
    return {};
  }
  const city::Door& door = door_of(errand);
  if (walker.leg.to != door.step) {
    manner.walk_to(walker, door.step, city::Level::top, Activity::bound);
    return {};
  }
  const Custom& custom = custom_of(directory_.kind_of(errand.venue));
  errand.phase = Phase::inside;
  if (custom.rides) {
    walker.patience = static_cast<uint32_t>(walker.random.between(40000, 200000));
    manner.walk_to(walker, door.inside, city::Level::top, Activity::going_down);
  } else if (door.inside == door.step) {
    Manner::stand(walker, Activity::pausing, 20000);
  } else {
    walker.from_door = Offset::between(door.step, door.inside);
    walker.patience = static_cast<uint32_t>(custom.indoors_s * walker.random.between(400, 1600));
    manner.walk_to(walker, door.inside, city::Level::top, Activity::going_in);
  }
  return {};
}

}  // namespace parisians::sim
