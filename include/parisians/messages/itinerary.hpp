#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parisians/geo/vec.hpp"

namespace parisians::messages {

enum class StageKind : uint8_t { waypoint, exit, queue, waiting_set };

/// Where an agent goes once the stage `from` is complete.
struct Transition {
  enum class Rule : uint8_t { fixed, round_robin, least_targeted };
  /// A stage that the transition may lead to.
  struct Choice {
    uint32_t stage = 0;
    int weight = 1;  ///< Round robin only: how many agents in a row are sent to `stage`.
  };

  uint32_t from = 0;
  Rule rule = Rule::fixed;
  std::vector<Choice> choices;
};

/// The user-defined journeys, validated and in map metres. A stage is identified by its index in `stages`.
struct Itinerary {
  /// A span of the day, in minutes from midnight. A span that crosses midnight ends past 24 * 60.
  struct Hours {
    int from_min = 0;
    int to_min = 0;
  };

  /// When a queue or a waiting set lets people go.
  struct Release {
    std::optional<std::vector<Hours>> hours;  ///< If set, people are released only within these spans.
    int64_t every_ms = 0;                     ///< The period. If 0, a waiting set is open all through its hours.
    int64_t for_ms = 0;                       ///< How long a waiting set is open, at the end of each period.
    int count = 1;                            ///< How many people a queue releases each period.
  };

  /// A waypoint, exit, queue or waiting set.
  struct Stage {
    std::string name;
    StageKind kind = StageKind::waypoint;
    std::vector<geo::Vec2> points;  ///< A waypoint's position, an exit's corners, or the slots.
    float distance_m = 0;           ///< A waypoint is complete within this distance.
    std::optional<Release> release;
  };

  /// A graph of stages, and the walkers who follow it.
  struct Journey {
    std::vector<uint32_t> stages;  ///< The journey begins at the first.
    std::vector<Transition> transitions;
    int64_t away_ms = 0;            ///< How long a walker stays off the map after an exit, before starting again.
    std::vector<uint32_t> walkers;  ///< The ids of the walkers on this journey. No walker is in two journeys.
  };

  std::vector<Stage> stages;
  std::vector<Journey> journeys;
};

}  // namespace parisians::messages
