// Journeys: adding stages and journeys, and rejecting invalid ones.
#include <algorithm>

#include "parisians/sim/journeys/journeys.hpp"

namespace parisians::sim {

Journeys::Journeys(size_t agents, Walkable walkable) : walkable_(std::move(walkable)), agents_(agents) {}

void Journeys::require_walkable(geo::Vec2 at, const std::string& what) const {
  if (!std::isfinite(at.x) || !std::isfinite(at.y) || !walkable_(at))
    throw JourneyError(what + " is on ground that cannot be walked on", stages_.size());
}

StageId Journeys::add_stage(StageKind kind, geo::LineView points, float distance_m) {
  stages_.push_back({.points = {points.begin(), points.end()}, .distance_m = distance_m, .kind = kind});
  return static_cast<StageId>(stages_.size() - 1);
}

StageId Journeys::add_waypoint(geo::Vec2 at, float distance_m) {
  if (!std::isfinite(distance_m) || distance_m < 0)
    throw JourneyError("a waypoint's distance must be a number, and not negative", stages_.size());
  require_walkable(at, "the waypoint");
  return add_stage(StageKind::waypoint, {&at, 1}, distance_m);
}

StageId Journeys::add_exit(geo::LineView polygon) {
  if (polygon.size() < 3 || geo::signed_area(polygon) == 0)
    throw JourneyError("an exit needs at least three corners that enclose an area", stages_.size());
  const geo::Vec2 centre = geo::centroid(polygon);
  if (!geo::encloses(polygon, centre))
    throw JourneyError("the exit's centre, which people aim for, lies outside it", stages_.size());
  require_walkable(centre, "the exit's centre");
  return add_stage(StageKind::exit, polygon);
}

StageId Journeys::add_slots(StageKind kind, geo::LineView slots) {
  if (slots.empty()) throw JourneyError("its list of slots is empty", stages_.size());
  for (size_t i = 0; i < slots.size(); ++i) require_walkable(slots[i], "slot " + std::to_string(i + 1));
  const StageId id = add_stage(kind, slots);
  stages_[id].holders.assign(slots.size(), kNone);
  return id;
}

StageId Journeys::add_queue(geo::LineView slots) { return add_slots(StageKind::queue, slots); }

StageId Journeys::add_waiting_set(geo::LineView slots) { return add_slots(StageKind::waiting_set, slots); }

void Journeys::check(const Transition& transition, const Journey& journey) const {
  const auto refuse = [&](const char* reason) { throw JourneyError(reason, transition.from, journeys_.size()); };
  if (!std::ranges::binary_search(journey.stages, transition.from))
    refuse("it has a transition, but is not in the journey");
  if (stages_[transition.from].kind == StageKind::exit) refuse("an exit ends a journey, so it can have no transition");
  if (transition.choices.empty()) refuse("its transition's list of stages is empty");
  if (transition.rule == Transition::Rule::fixed && transition.choices.size() > 1)
    refuse("a fixed transition leads to one stage only");
  for (const Transition::Choice& choice : transition.choices) {
    if (!std::ranges::binary_search(journey.stages, choice.stage)) refuse("its transition leads out of the journey");
    if (transition.rule == Transition::Rule::round_robin && choice.weight < 1)
      refuse("each weight of a round robin must be at least 1");
  }
}

JourneyId Journeys::add_journey(std::span<const StageId> stages, std::span<const Transition> transitions) {
  const auto id = static_cast<JourneyId>(journeys_.size());
  if (stages.empty()) throw JourneyError("its list of stages is empty", {}, id);
  Journey journey{.stages = {stages.begin(), stages.end()}};
  std::ranges::sort(journey.stages);
  if (journey.stages.back() >= stages_.size()) throw JourneyError("one of its stages does not exist", {}, id);

  journey.forks.reserve(transitions.size());
  for (const Transition& transition : transitions) {
    check(transition, journey);
    journey.forks.push_back({transition});
  }
  const auto from = [](const Fork& fork) { return fork.transition.from; };
  std::ranges::sort(journey.forks, {}, from);
  if (const auto twin = std::ranges::adjacent_find(journey.forks, {}, from); twin != journey.forks.end())
    throw JourneyError("it has two transitions", from(*twin), id);
  // Drop a transition that leads only back to its own stage: it has no effect, and would have the stage visited at
  // every tick.
  std::erase_if(journey.forks, [&](const Fork& fork) {
    return std::ranges::all_of(fork.transition.choices, [&](const auto& choice) { return choice.stage == from(fork); });
  });
  journeys_.push_back(std::move(journey));
  return id;
}

}  // namespace parisians::sim
