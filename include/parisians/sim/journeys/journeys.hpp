#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "parisians/geo/line.hpp"

/// Stages, and journeys through them. It knows nothing of cities, of walking or of drawing.
namespace parisians::sim {

using AgentId = uint32_t;
using StageId = uint32_t;
using JourneyId = uint32_t;

enum class StageKind : uint8_t { waypoint, exit, queue, waiting_set };

/// Where an agent goes once `from` is complete.
struct Transition {
  enum class Rule : uint8_t { fixed, round_robin, least_targeted };
  struct Choice {
    StageId stage = 0;
    int weight = 1;  ///< Only round robin reads it.
  };

  StageId from = 0;
  Rule rule = Rule::fixed;
  std::vector<Choice> choices;
};

/// A stage or a journey that cannot be. The message is the reason.
struct JourneyError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What a tick did to an agent.
struct JourneyNews {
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

  /// Agents are numbered below `agents`. Stages on ground that `walkable` denies are refused.
  Journeys(size_t agents, Walkable walkable);

  /// These throw JourneyError.
  StageId add_waypoint(geo::Vec2 at, float distance_m);
  StageId add_exit(geo::LineView polygon);
  StageId add_queue(geo::LineView slots);
  StageId add_waiting_set(geo::LineView slots);
  /// A stage with no transition leads to itself.
  JourneyId add_journey(std::span<const StageId> stages, std::span<const Transition> transitions);

  /// Puts an agent on a stage of a journey, taking it off any other.
  void enter(AgentId agent, JourneyId journey, StageId stage);
  /// Takes it off its journey, if it is on one, and frees its slot.
  void leave(AgentId agent);
  /// Says where an agent is. That holds until it says otherwise, through changes of stage too.
  void report(AgentId agent, geo::Vec2 at);

  /// Frees up to `count` from the head of a queue at the next tick.
  void pop(StageId queue, int count);
  void set_active(StageId waiting_set, bool active);

  /// Moves each agent on by at most one stage. The news holds until the next tick, and its order depends on nothing but
  /// the calls made. It has `retargeted` only for agents that have reported.
  std::span<const JourneyNews> tick();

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
};

}  // namespace parisians::sim
