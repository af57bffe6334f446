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

/// Stages, and journeys through them. It knows nothing of cities, of walking or of drawing.
namespace parisians::sim {

using AgentId = uint32_t;
using StageId = uint32_t;
using JourneyId = uint32_t;

using messages::StageKind;
using messages::Transition;

/// A stage or a journey that cannot be. The message is the reason.
struct JourneyError : std::runtime_error {
  explicit JourneyError(const std::string& reason, std::optional<StageId> at_stage = {},
                        std::optional<JourneyId> in_journey = {})
      : std::runtime_error(reason), stage(at_stage), journey(in_journey) {}

  /// What is at fault. One that was being added has the number that it would have had.
  std::optional<StageId> stage;
  std::optional<JourneyId> journey;
};

/// What a tick did to an agent.
struct JourneyEvent {
  enum class What : uint8_t {
    moved_on,    ///< To another stage, having completed `stage`.
    retargeted,  ///< It is on `stage` still, but has a slot, or has another target.
    removed,     ///< By the exit `stage`.
  };

  AgentId agent = 0;
  What what = What::moved_on;
  StageId stage = 0;
};

/// A tick costs nothing for a stage where nothing happens, nor for an agent that has not reported: agents say where
/// they are when they come near their target, and the rest are taken to be far off.
class Journeys {
 public:
  using Walkable = std::function<bool(geo::Vec2)>;
  /// An agent takes a slot from this near.
  static constexpr float kSlotReachM = 2;
  /// An inactive waiting set is complete from this near to its first slot.
  static constexpr float kPassingReachM = 1;

  /// Agents are numbered below `agents`. Stages on ground that `walkable` denies are refused.
  Journeys(size_t agents, Walkable walkable);

  /// These throw JourneyError.
  StageId add_waypoint(geo::Vec2 at, float distance_m);
  StageId add_exit(geo::LineView polygon);
  StageId add_queue(geo::LineView slots);
  StageId add_waiting_set(geo::LineView slots);
  /// A stage with no transition leads to itself, which makes no news.
  JourneyId add_journey(std::span<const StageId> stages, std::span<const Transition> transitions);

  /// Puts an agent on a stage of a journey, taking it off any other.
  void enter(AgentId agent, JourneyId journey, StageId stage);
  /// Takes it off its journey, if it is on one, frees its slot and forgets where it is.
  void leave(AgentId agent);
  /// Says where an agent is. That holds until it says otherwise, through changes of stage too.
  void report(AgentId agent, geo::Vec2 at);

  /// Frees up to `count` from the head of a queue at the next tick.
  void pop(StageId queue, int count);
  void set_active(StageId waiting_set, bool active);

  /// Moves each agent on by at most one stage. The news holds until the next tick, and its order depends on nothing but
  /// the calls made. It has `retargeted` only for agents that have reported.
  std::span<const JourneyEvent> tick();

  [[nodiscard]] std::optional<StageId> stage_of(AgentId agent) const;
  [[nodiscard]] JourneyId journey_of(AgentId agent) const;
  /// Where an agent on a journey is to go.
  [[nodiscard]] geo::Vec2 target_of(AgentId agent) const;
  /// The slot that it holds.
  [[nodiscard]] std::optional<uint32_t> slot_of(AgentId agent) const;

  [[nodiscard]] size_t stage_count() const;
  [[nodiscard]] StageKind kind_of(StageId stage) const;
  /// A waypoint's place, an exit's corners, or the slots.
  [[nodiscard]] geo::LineView points_of(StageId stage) const;
  [[nodiscard]] float distance_m(StageId waypoint) const;
  [[nodiscard]] bool is_active(StageId stage) const;
  /// How many agents are on a stage, over all journeys.
  [[nodiscard]] uint32_t targeting(StageId stage) const;
  /// How many of its slots are held.
  [[nodiscard]] uint32_t waiting(StageId stage) const;

  [[nodiscard]] uint64_t hash() const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Agent {
    StageId stage = kNone;
    JourneyId journey = 0;
    uint32_t presence = kNone;
  };

  /// What is kept only for an agent that has reported.
  struct Presence {
    geo::Vec2 at;
    geo::Vec2 told_target;  ///< As of its last news.
    uint32_t told_slot = kNone;
    uint32_t slot = kNone;
    uint32_t listed = kNone;  ///< Its place among its stage's `reporters`.
    bool exiting = false;
  };

  struct Stage {
    geo::Line points;
    std::vector<AgentId> holders;  ///< One for each slot.
    /// Those who have reported and hold no slot. A waypoint or an exit keeps them only until it has looked at them.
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

  struct Fork {
    Transition transition;
    uint32_t choice = 0;  ///< Whose turn it is in a round robin,
    int sent = 0;         ///< and how many it has had.
  };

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
  /// Notes that an agent knows its target and slot, and returns whether either is new to it.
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
