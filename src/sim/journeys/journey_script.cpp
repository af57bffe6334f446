#include "parisians/sim/journeys/journey_script.hpp"

#include <algorithm>
#include <utility>

#include "parisians/config/hours.hpp"

namespace parisians::sim {
namespace {

using messages::Itinerary;

StageId add_stage(const Itinerary::Stage& stage, Journeys& journeys) {
  if (stage.kind == StageKind::waypoint) return journeys.add_waypoint(stage.points.at(0), stage.distance_m);
  if (stage.kind == StageKind::exit) return journeys.add_exit(stage.points);
  return stage.kind == StageKind::queue ? journeys.add_queue(stage.points) : journeys.add_waiting_set(stage.points);
}

bool is_within_hours(const Itinerary::Release& release, int minute) {
  return !release.hours || std::ranges::any_of(*release.hours, [minute](Itinerary::Hours span) {
    return (minute < span.from_min ? minute + config::kMinutesPerDay : minute) < span.to_min;
  });
}

/// A non-negative remainder, because the clock is negative while a world warms up.
TimeMs phase_of(TimeMs now, TimeMs period) { return (now % period + period) % period; }

}  // namespace

JourneyScript::JourneyScript(const Itinerary& itinerary, Journeys& journeys)
    : first_stage_(static_cast<StageId>(journeys.stage_count())) {
  names_.reserve(itinerary.stages.size());
  for (const Itinerary::Stage& stage : itinerary.stages) {
    const StageId id = add_stage(stage, journeys);
    names_.push_back(stage.name);
    if (stage.release) timers_.push_back({id, *stage.release});
  }
  for (const Itinerary::Journey& plan : itinerary.journeys) add_journey(plan, journeys);
}

void JourneyScript::add_journey(const Itinerary::Journey& plan, Journeys& journeys) {
  std::vector<StageId> stages = plan.stages;
  std::vector<Transition> transitions = plan.transitions;
  for (StageId& stage : stages) stage += first_stage_;
  for (Transition& transition : transitions) {
    transition.from += first_stage_;
    for (Transition::Choice& choice : transition.choices) choice.stage += first_stage_;
  }
  const JourneyId id = journeys.add_journey(stages, transitions);
  for (const AgentId agent : plan.walkers) assign(agent, {id, stages.front(), plan.away_ms});
}

void JourneyScript::assign(AgentId agent, const Part& part) {
  if (agent >= parts_.size()) parts_.resize(size_t{agent} + 1);
  parts_[agent] = part;
}

void JourneyScript::renumber(const people::Renumbering& ids) {
  AgentId agent = 0;
  for (const std::optional<Part>& part : std::exchange(parts_, {})) {
    if (const auto id = ids(agent++); id && part) assign(*id, *part);
  }
}

void JourneyScript::step(TimeMs now, double hour, Journeys& journeys) const {
  const auto minute = static_cast<int>(phase_of(geo::floor_int(hour * 60), config::kMinutesPerDay));
  for (const auto& [stage, release] : timers_) {
    const bool in_hours = is_within_hours(release, minute);
    const TimeMs phase = release.every_ms > 0 ? phase_of(now, release.every_ms) : 0;
    if (journeys.kind_of(stage) == StageKind::waiting_set) {
      journeys.set_active(stage, !in_hours || phase < release.every_ms - release.for_ms);
    } else if (in_hours && phase < kTickMs) {
      journeys.pop(stage, release.count);
    }
  }
}

std::optional<JourneyScript::Part> JourneyScript::part_of(AgentId agent) const {
  return agent < parts_.size() ? parts_[agent] : std::nullopt;
}

std::string_view JourneyScript::name_of(StageId stage) const {
  if (stage < first_stage_ || stage - first_stage_ >= names_.size()) return {};
  return names_[stage - first_stage_];
}

}  // namespace parisians::sim
