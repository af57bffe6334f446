#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parisians/people/renumbering.hpp"
#include "parisians/sim/journeys/journeys.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// Runs the user-defined journeys of an Itinerary: adds them to Journeys, drives their release timers, and records
/// which agents take part.
class JourneyScript {
 public:
  /// One agent's assignment to a user-defined journey.
  struct Part {
    JourneyId journey = 0;
    StageId first = 0;
    /// How long the agent stays off the map after an exit, before reappearing there to start again.
    TimeMs away_ms = 0;
  };

  /// Throws JourneyError.
  JourneyScript(const messages::Itinerary& itinerary, Journeys& journeys);

  /// Releases waiting agents on schedule. Call it every tick, before Journeys::tick. `hour` is from 0 to 24.
  void step(TimeMs now, double hour, Journeys& journeys) const;

  void renumber(const people::Renumbering& ids);

  [[nodiscard]] std::optional<Part> part_of(AgentId agent) const;
  /// Empty for a stage that is not user-defined.
  [[nodiscard]] std::string_view name_of(StageId stage) const;

 private:
  /// The release schedule of one queue or waiting set.
  struct Timer {
    StageId stage = 0;
    messages::Itinerary::Release release;
  };

  void add_journey(const messages::Itinerary::Journey& plan, Journeys& journeys);
  void assign(AgentId agent, const Part& part);

  StageId first_stage_;
  std::vector<std::string> names_;
  std::vector<Timer> timers_;
  std::vector<std::optional<Part>> parts_;  ///< Indexed by agent.
};

}  // namespace parisians::sim
