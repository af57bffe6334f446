#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/sim/journeys/journeys.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// Plays a user's own journeys: it adds them to the engine, works their timers, and knows who takes part.
class JourneyScript {
 public:
  struct Part {
    JourneyId journey = 0;
    StageId first = 0;
    TimeMs away_ms = 0;  ///< After an exit, how long they stay off the map before they come back there and begin again.
  };

  /// Throws JourneyError.
  JourneyScript(const messages::Itinerary& itinerary, Journeys& journeys);

  /// Pops queues and switches waiting sets. It is called at each tick, before the engine's. `hour` is from 0 to 24.
  void step(TimeMs now, double hour, Journeys& journeys) const;

  [[nodiscard]] std::optional<Part> part_of(AgentId agent) const;
  /// Empty for a stage that is not the user's.
  [[nodiscard]] std::string_view name_of(StageId stage) const;

 private:
  struct Timer {
    StageId stage = 0;
    messages::Itinerary::Release release;
  };

  void add_journey(const messages::Itinerary::Journey& plan, Journeys& journeys);

  StageId first_stage_;
  std::vector<std::string> names_;
  std::vector<Timer> timers_;
  std::vector<std::optional<Part>> parts_;  ///< By agent.
};

}  // namespace parisians::sim
