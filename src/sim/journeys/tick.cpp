// Journeys::tick: each dirty stage finds the agents that have completed it, those agents move on, and the rest are told
// of new targets.
#include <algorithm>

#include "parisians/sim/journeys/journeys.hpp"

namespace parisians::sim {
namespace {

bool is_within(geo::LineView polygon, geo::Vec2 point) {
  constexpr float kOnEdgeM = 1e-3F;
  for (size_t i = 0, last = polygon.size() - 1; i < polygon.size(); last = i++) {
    if (geo::distance(point, geo::nearest_on_segment(polygon[last], polygon[i], point)) <= kOnEdgeM) return true;
  }
  return geo::encloses(polygon, point);
}

}  // namespace

std::span<const JourneyEvent> Journeys::tick() {
  events_.clear();
  remove_exiting();
  visiting_.swap(dirty_);
  dirty_.clear();
  // No agent moves until every stage has been visited, which limits each agent to one stage a tick.
  complete_.clear();
  for (const StageId id : visiting_) visit(stages_[id]);
  for (const AgentId agent : complete_) move_on(agent);
  for (const StageId id : visiting_) announce_targets(id);
  return events_;
}

void Journeys::remove_exiting() {
  for (const AgentId agent : exiting_) {
    if (agents_[agent].presence == kNone || !presence_of(agent).exiting) continue;
    events_.push_back({agent, JourneyEvent::What::removed, agents_[agent].stage});
    leave(agent);
  }
  exiting_.clear();
}

void Journeys::visit(Stage& stage) {
  stage.is_dirty = false;
  if (stage.holders.empty()) {
    check_reporters(stage);
  } else if (stage.active) {
    serve(stage);
    fill(stage);
  } else {
    open(stage);
  }
}

void Journeys::check_reporters(Stage& stage) {
  for (const AgentId agent : stage.reporters) {
    Presence& presence = presence_of(agent);
    presence.listed = kNone;
    if (stage.kind == StageKind::waypoint) {
      if (geo::distance(presence.at, stage.points[0]) <= stage.distance_m) complete_.push_back(agent);
    } else if (is_within(stage.points, presence.at)) {
      presence.exiting = true;
      exiting_.push_back(agent);
    }
  }
  stage.reporters.clear();
}

void Journeys::serve(Stage& queue) {
  while (queue.popped > 0) {
    complete_.push_back(queue.holders[0]);
    unseat(complete_.back());
  }
}

void Journeys::open(Stage& waiting_set) {
  for (const AgentId agent : waiting_set.holders) {
    if (agent == kNone) continue;
    complete_.push_back(agent);
    unseat(agent);
  }
  for (const AgentId agent : waiting_set.reporters) {
    if (geo::distance(presence_of(agent).at, waiting_set.points[0]) <= kPassingReachM) complete_.push_back(agent);
  }
}

void Journeys::fill(Stage& stage) {
  while (stage.first_free < stage.holders.size()) {
    std::pair<float, AgentId> nearest{kSlotReachM, kNone};
    for (const AgentId agent : stage.reporters)
      nearest = std::min(nearest, {geo::distance(presence_of(agent).at, stage.points[stage.first_free]), agent});
    const AgentId taker = nearest.second;
    if (taker == kNone) return;
    unlist(taker);
    presence_of(taker).slot = stage.first_free;
    stage.holders[stage.first_free] = taker;
    ++stage.held;
    while (stage.first_free < stage.holders.size() && stage.holders[stage.first_free] != kNone) ++stage.first_free;
  }
}

void Journeys::move_on(AgentId agent) {
  const StageId from = agents_[agent].stage;
  std::vector<Fork>& forks = journeys_[agents_[agent].journey].forks;
  const auto fork = std::ranges::lower_bound(forks, from, {}, [](const Fork& each) { return each.transition.from; });
  if (fork == forks.end() || fork->transition.from != from) {
    // With no transition, the agent stays on the stage. It may take a slot again: at once in a queue, and in a waiting
    // set when the set is next active.
    if (!stages_[from].holders.empty()) list(agent);
    if (stages_[from].kind == StageKind::queue) mark_dirty(from);
    return;
  }
  const StageId next = choose(*fork);
  part(agent);
  join(agent, next);
  if (next == from) return;
  tell(agent);
  events_.push_back({agent, JourneyEvent::What::moved_on, from});
}

StageId Journeys::choose(Fork& fork) {
  const std::vector<Transition::Choice>& choices = fork.transition.choices;
  if (fork.transition.rule == Transition::Rule::least_targeted)
    return std::ranges::min_element(choices, {}, [this](const auto& each) { return targeting(each.stage); })->stage;
  const Transition::Choice& choice = choices[fork.choice];
  if (++fork.sent >= choice.weight) {
    fork.sent = 0;
    fork.choice = (fork.choice + 1) % static_cast<uint32_t>(choices.size());
  }
  return choice.stage;
}

void Journeys::announce_targets(StageId id) {
  const Stage& stage = stages_[id];
  for (const std::vector<AgentId>* agents : {&stage.holders, &stage.reporters}) {
    for (const AgentId agent : *agents) {
      if (agent != kNone && tell(agent)) events_.push_back({agent, JourneyEvent::What::retargeted, id});
    }
  }
}

}  // namespace parisians::sim
