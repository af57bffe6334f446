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
  struct Choice {
    uint32_t stage = 0;
    int weight = 1;  ///< Only round robin reads it.
  };

  uint32_t from = 0;
  Rule rule = Rule::fixed;
  std::vector<Choice> choices;
};

/// A user's own journeys, checked and in metres. Stages are known by their place in `stages`.
struct Itinerary {
  /// Minutes from midnight. One that crosses the next midnight ends past 24 * 60.
  struct Hours {
    int from_min = 0;
    int to_min = 0;
  };

  /// When a queue or a waiting set lets people go.
  struct Release {
    std::optional<std::vector<Hours>> hours;  ///< Only within these, if there are any.
    int64_t every_ms = 0;                     ///< With none, a waiting set is open all through its hours.
    int64_t for_ms = 0;                       ///< A waiting set is open for so long at the end of each period.
    int count = 1;                            ///< A queue frees so many each period.
  };

  struct Stage {
    std::string name;
    StageKind kind = StageKind::waypoint;
    std::vector<geo::Vec2> points;  ///< A waypoint's place, an exit's corners, or the slots.
    float distance_m = 0;
    std::optional<Release> release;
  };

  struct Journey {
    std::vector<uint32_t> stages;  ///< It begins at the first.
    std::vector<Transition> transitions;
    int64_t away_ms = 0;
    std::vector<uint32_t> walkers;  ///< Those who take part. Nobody is in two journeys.
  };

  std::vector<Stage> stages;
  std::vector<Journey> journeys;
};

}  // namespace parisians::messages
