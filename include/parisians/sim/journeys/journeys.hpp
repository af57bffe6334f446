#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "parisians/geo/line.hpp"
#include "parisians/messages/itinerary.hpp"

/// Stages, and journeys through them. This module knows nothing of cities, walking or drawing.
namespace parisians::sim {

using AgentId = uint32_t;
using StageId = uint32_t;
using JourneyId = uint32_t;

using messages::StageKind;
using messages::Transition;

/// Thrown for an invalid stage or journey. The message gives the reason.
struct JourneyError : std::runtime_error {
  explicit JourneyError(const std::string& reason, std::optional<StageId> at_stage = {},
                        std::optional<JourneyId> in_journey = {})
      : std::runtime_error(reason), stage(at_stage), journey(in_journey) {}

  /// The stage or journey at fault. If it was being added, this is the id that it would have had.
  std::optional<StageId> stage;
  std::optional<JourneyId> journey;
};

/// A change that Journeys::tick made to one agent.
struct JourneyEvent {
  enum class What : uint8_t {
    moved_on,    ///< The agent completed `stage` and is now on another.
    retargeted,  ///< The agent is still on `stage`, but its slot or target has changed.
    removed,     ///< The agent left its journey through the exit `stage`.
  };

  AgentId agent = 0;
  What what = What::moved_on;
  StageId stage = 0;
};

/// Moves agents through journeys, which are graphs of stages. A stage is a waypoint, an exit, a queue (ordered standing
/// places, or slots, released by `pop`) or a waiting set (slots that hold agents while it is active). Agents `report`
/// their position when near their target; an agent that has not, or a stage where nothing happens, costs nothing.
class Journeys {
 public:
  using Walkable = std::function<bool(geo::Vec2)>;
  /// An agent can take a slot from within this distance.
  static constexpr float kSlotReachM = 2;
  /// An agent completes an inactive waiting set within this distance of its first slot.
  static constexpr float kPassingReachM = 1;

  /// Agent ids are below `agents`. A stage on ground where `walkable` returns false is refused.
  Journeys(size_t agents, Walkable walkable);

  /// Makes the next agent id valid.
  void add_agent() { agents_.emplace_back(); }

  /// These throw JourneyError.
  StageId add_waypoint(geo::Vec2 at, float distance_m);
  StageId add_exit(geo::LineView polygon);
  StageId add_queue(geo::LineView slots);
  StageId add_waiting_set(geo::LineView slots);
  /// A stage with no transition leads back to itself, without a `moved_on` event.
  JourneyId add_journey(std::span<const StageId> stages, std::span<const Transition> transitions);

  /// Puts an agent on a stage of a journey, taking it off any other.
  void enter(AgentId agent, JourneyId journey, StageId stage);
  /// Takes the agent off its journey, if any, frees its slot and forgets its position.
  void leave(AgentId agent);
  /// Records an agent's position. The position holds until the next report, even across changes of stage.
  void report(AgentId agent, geo::Vec2 at);

  /// Releases up to `count` agents from the head of a queue at the next tick.
  void pop(StageId queue, int count);
  void set_active(StageId waiting_set, bool active);

  /// Moves each agent on by at most one stage. The returned events are valid until the next tick, and their order
  /// depends only on the calls made. `retargeted` is raised only for agents that have reported.
  std::span<const JourneyEvent> tick();

  [[nodiscard]] std::optional<StageId> stage_of(AgentId agent) const;
  [[nodiscard]] JourneyId journey_of(AgentId agent) const;
  /// The point that the agent should walk to. The agent must be on a journey.
  [[nodiscard]] geo::Vec2 target_of(AgentId agent) const;
  /// The index of the slot that the agent holds, if any.
  [[nodiscard]] std::optional<uint32_t> slot_of(AgentId agent) const;

  [[nodiscard]] size_t stage_count() const;
  [[nodiscard]] StageKind kind_of(StageId stage) const;
  /// A waypoint's position, an exit's corners, or the slots.
  [[nodiscard]] geo::LineView points_of(StageId stage) const;
  [[nodiscard]] float distance_m(StageId waypoint) const;
  [[nodiscard]] bool is_active(StageId stage) const;
  /// How many agents are on a stage, over all journeys.
  [[nodiscard]] uint32_t targeting(StageId stage) const;
  /// How many of the stage's slots are occupied.
  [[nodiscard]] uint32_t waiting(StageId stage) const;

  [[nodiscard]] uint64_t hash() const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  /// The state kept for every agent. `presence` indexes `presences_`.
  struct Agent {
    StageId stage = kNone;
    JourneyId journey = 0;
    uint32_t presence = kNone;
  };

  /// The extra state kept only for an agent that has reported its position.
  struct Presence {
    geo::Vec2 at;
    geo::Vec2 told_target;  ///< The target when `tell` last ran, to detect a change.
    uint32_t told_slot = kNone;
    uint32_t slot = kNone;
    uint32_t listed = kNone;  ///< The agent's index in its stage's `reporters`.
    bool exiting = false;
  };

  /// A stage's geometry and occupancy.
  struct Stage {
    geo::Line points;
    std::vector<AgentId> holders;  ///< The agent in each slot, or kNone.
    /// The agents that have reported and hold no slot. A waypoint or an exit drops them once it has checked their
    /// positions.
    std::vector<AgentId> reporters;
    float distance_m = 0;
    uint32_t targeting = 0;
    uint32_t held = 0;
    uint32_t first_free = 0;
    uint32_t popped = 0;
    StageKind kind = StageKind::waypoint;
    bool active = true;
    bool is_dirty = false;
  };

  /// A transition and its round-robin state.
  struct Fork {
    Transition transition;
    uint32_t choice = 0;  ///< The index of the choice that gets the next agent.
    int sent = 0;         ///< How many agents that choice has had in this round.
  };

  /// The stages of one journey and the transitions between them.
  struct Journey {
    std::vector<StageId> stages;  ///< Sorted.
    std::vector<Fork> forks;      ///< Sorted by the stage that they leave.
  };

  StageId add_stage(StageKind kind, geo::LineView points, float distance_m = 0);
  StageId add_slots(StageKind kind, geo::LineView slots);
  void require_walkable(geo::Vec2 at, const std::string& what) const;
  void check(const Transition& transition, const Journey& journey) const;

  Presence& presence_of(AgentId agent) { return presences_[agents_[agent].presence]; }
  void mark_dirty(StageId id);
  void list(AgentId agent);
  void unlist(AgentId agent);
  void unseat(AgentId agent);
  void join(AgentId agent, StageId stage);
  void part(AgentId agent);
  /// Records the agent's current target and slot as announced, and returns whether either has changed.
  bool tell(AgentId agent);

  void remove_exiting();
  void visit(Stage& stage);
  void check_reporters(Stage& stage);
  void serve(Stage& queue);
  void open(Stage& waiting_set);
  void fill(Stage& stage);
  void move_on(AgentId agent);
  StageId choose(Fork& fork);
  void announce_targets(StageId id);

  Walkable walkable_;
  std::vector<Agent> agents_;
  std::vector<Presence> presences_;
  std::vector<uint32_t> spare_presences_;
  std::vector<Stage> stages_;
  std::vector<Journey> journeys_;
  std::vector<StageId> dirty_;
  std::vector<StageId> visiting_;
  std::vector<AgentId> complete_;
  std::vector<AgentId> exiting_;
  std::vector<JourneyEvent> events_;
};

}  // namespace parisians::sim
