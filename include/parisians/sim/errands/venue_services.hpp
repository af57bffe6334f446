#pragma once

#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/config/groups.hpp"
#include "parisians/sim/errands/venue_profiles.hpp"
#include "parisians/sim/journeys/journeys.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// Serves each venue's queue, or opens its doors, on a timer. When a venue's first visitor sets out, it adds to
/// Journeys the stages that a visitor passes through there: the wait, and then the door.
class VenueServices {
 public:
  /// The journey and stages of one venue.
  struct Service {
    static constexpr JourneyId kNotYet = UINT32_MAX;

    JourneyId journey = kNotYet;
    StageId first = 0;
    std::array<StageId, 2> waits{};  ///< For each door: the stage of its slots, or else its exit.
    std::array<StageId, 2> exits{};
    Wait wait = Wait::none;
  };

  VenueServices(const city::City& city, Journeys& journeys, TimeMs now);

  const Service& open(uint32_t venue, TimeMs now);  ///< Creates the venue's journey on its first use.
  [[nodiscard]] const Service& operator[](uint32_t venue) const { return all_[venue]; }
  /// The parties at the venue or on their way, divided by its number of slots, or by what its door can take.
  [[nodiscard]] float pressure(uint32_t venue) const;

  void step(TimeMs now, const config::ErrandSettings& settings);
  /// The longest that anyone at the head of a queue has waited so far.
  [[nodiscard]] TimeMs longest_service_ms() const { return longest_service_ms_; }

 private:
  /// The timer that serves one queue, or opens one waiting set.
  struct Counter {
    uint32_t venue = 0;
    StageId stage = 0;
    TimeMs since = 0;
  };

  void serve(Counter& counter, TimeMs now, double serve_s);

  const city::City& city_;
  Journeys& journeys_;
  std::vector<Service> all_;
  std::vector<Counter> counters_;
  Scheduler scheduler_;
  TimeMs origin_;
  TimeMs longest_service_ms_ = 0;
};

}  // namespace parisians::sim
