// Journeys: the bookkeeping of which agent is on which stage and in which slot.
#include "parisians/sim/journeys/journeys.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "parisians/base/random.hpp"

namespace parisians::sim {

void Journeys::mark_dirty(StageId id) {
  if (!stages_[id].is_dirty) dirty_.push_back(id);
  stages_[id].is_dirty = true;
}

void Journeys::list(AgentId agent) {
  Presence& presence = presence_of(agent);
  if (presence.listed != kNone) return;
  std::vector<AgentId>& reporters = stages_[agents_[agent].stage].reporters;
  presence.listed = static_cast<uint32_t>(reporters.size());
  reporters.push_back(agent);
}

void Journeys::unlist(AgentId agent) {
  Presence& presence = presence_of(agent);
  if (presence.listed == kNone) return;
  std::vector<AgentId>& reporters = stages_[agents_[agent].stage].reporters;
  reporters[presence.listed] = reporters.back();
  presence_of(reporters.back()).listed = presence.listed;
  reporters.pop_back();
  presence.listed = kNone;
}

void Journeys::unseat(AgentId agent) {
  Stage& stage = stages_[agents_[agent].stage];
  uint32_t gap = std::exchange(presence_of(agent).slot, kNone);
  --stage.held;
  if (gap < stage.popped) --stage.popped;
  for (; stage.kind == StageKind::queue && gap < stage.held; ++gap) {
    stage.holders[gap] = stage.holders[gap + 1];
    presence_of(stage.holders[gap]).slot = gap;
  }
  stage.holders[gap] = kNone;
  stage.first_free = std::min(stage.first_free, gap);
}

void Journeys::join(AgentId agent, StageId stage) {
  agents_[agent].stage = stage;
  ++stages_[stage].targeting;
  if (agents_[agent].presence == kNone) return;
  list(agent);
  mark_dirty(stage);
}

void Journeys::part(AgentId agent) {
  const StageId stage = agents_[agent].stage;
  if (stage == kNone) return;
  if (agents_[agent].presence != kNone) {
    unlist(agent);
    presence_of(agent).exiting = false;
    if (presence_of(agent).slot != kNone) {
      unseat(agent);
      mark_dirty(stage);
    }
  }
  --stages_[stage].targeting;
  agents_[agent].stage = kNone;
}

bool Journeys::tell(AgentId agent) {
  Presence& presence = presence_of(agent);
  const geo::Vec2 target = target_of(agent);
  const bool is_new = target != presence.told_target || presence.slot != presence.told_slot;
  presence.told_target = target;
  presence.told_slot = presence.slot;
  return is_new;
}

void Journeys::enter(AgentId agent, JourneyId journey, StageId stage) {
  if (journey >= journeys_.size() || !std::ranges::binary_search(journeys_[journey].stages, stage))
    throw JourneyError("the stage is not in the journey", stage, journey);
  part(agent);
  agents_[agent].journey = journey;
  join(agent, stage);
  if (agents_[agent].presence != kNone) tell(agent);
}

void Journeys::leave(AgentId agent) {
  part(agent);
  if (agents_[agent].presence != kNone) spare_presences_.push_back(agents_[agent].presence);
  agents_[agent] = {};
}

void Journeys::report(AgentId agent, geo::Vec2 at) {
  Agent& record = agents_[agent];
  if (record.presence == kNone) {
    if (spare_presences_.empty()) {
      spare_presences_.push_back(static_cast<uint32_t>(presences_.size()));
      presences_.emplace_back();
    }
    record.presence = spare_presences_.back();
    spare_presences_.pop_back();
    presence_of(agent) = {};
    if (record.stage != kNone) tell(agent);
  }
  Presence& presence = presence_of(agent);
  presence.at = at;
  if (record.stage == kNone || presence.slot != kNone || presence.exiting) return;
  list(agent);
  mark_dirty(record.stage);
}

void Journeys::pop(StageId queue, int count) {
  Stage& stage = stages_[queue];
  if (stage.kind != StageKind::queue) throw JourneyError("only a queue can be popped", queue);
  stage.popped = std::min(stage.held, stage.popped + static_cast<uint32_t>(std::max(count, 0)));
  if (stage.popped > 0) mark_dirty(queue);
}

void Journeys::set_active(StageId waiting_set, bool active) {
  Stage& stage = stages_[waiting_set];
  if (stage.kind != StageKind::waiting_set) throw JourneyError("only a waiting set can be switched", waiting_set);
  if (stage.active != active) mark_dirty(waiting_set);
  stage.active = active;
}

std::optional<StageId> Journeys::stage_of(AgentId agent) const {
  return agents_[agent].stage == kNone ? std::nullopt : std::optional(agents_[agent].stage);
}

JourneyId Journeys::journey_of(AgentId agent) const { return agents_[agent].journey; }

geo::Vec2 Journeys::target_of(AgentId agent) const {
  const Stage& stage = stages_[agents_[agent].stage];
  if (stage.kind == StageKind::exit) return geo::centroid(stage.points);
  if (const auto slot = slot_of(agent)) return stage.points[*slot];
  return stage.points[stage.active ? std::min<size_t>(stage.first_free, stage.points.size() - 1) : 0];
}

std::optional<uint32_t> Journeys::slot_of(AgentId agent) const {
  const uint32_t presence = agents_[agent].presence;
  if (presence == kNone || presences_[presence].slot == kNone) return std::nullopt;
  return presences_[presence].slot;
}

size_t Journeys::stage_count() const { return stages_.size(); }
StageKind Journeys::kind_of(StageId stage) const { return stages_[stage].kind; }
geo::LineView Journeys::points_of(StageId stage) const { return stages_[stage].points; }
float Journeys::distance_m(StageId waypoint) const { return stages_[waypoint].distance_m; }
bool Journeys::is_active(StageId stage) const { return stages_[stage].active; }
uint32_t Journeys::targeting(StageId stage) const { return stages_[stage].targeting; }
uint32_t Journeys::waiting(StageId stage) const { return stages_[stage].held; }

uint64_t Journeys::hash() const {
  uint64_t hash = stages_.size();
  const auto take = [&hash](uint32_t high, uint32_t low) { hash = base::mix(hash, uint64_t{high} << 32U | low); };
  for (const Agent& agent : agents_) {
    take(agent.stage, agent.journey);
    if (agent.presence == kNone) continue;
    const Presence& presence = presences_[agent.presence];
    take(std::bit_cast<uint32_t>(presence.at.x), std::bit_cast<uint32_t>(presence.at.y));
    take(presence.slot, presence.exiting ? 1 : 0);
  }
  for (const Stage& stage : stages_) take(stage.popped, stage.active ? 1 : 0);
  for (const Journey& journey : journeys_) {
    for (const Fork& fork : journey.forks) take(fork.choice, static_cast<uint32_t>(fork.sent));
  }
  return hash;
}

}  // namespace parisians::sim
