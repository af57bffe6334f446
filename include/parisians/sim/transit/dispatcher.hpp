#pragma once

#include "parisians/city/transit.hpp"
#include "parisians/config/groups.hpp"
#include "parisians/geo/weather.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// Decides which of the timetable's departures run, by the hour, the weather and the settings, and keeps the count of
/// vehicles in service and a record of their calls.
class Dispatcher {
 public:
  /// `transit` must outlast it.
  Dispatcher(const city::Transit& transit, const config::WorldSettings& settings, const geo::Weather& weather);

  void set_weather(const geo::Weather& weather) { weather_ = weather; }
  /// Whether the settings allow any vehicle of that sort.
  [[nodiscard]] bool has_any(city::Craft craft) const { return fleet_of(craft).most > 0; }
  /// Whether departure number `departure` of a service runs, if it leaves at `hour`.
  [[nodiscard]] bool is_wanted(uint32_t service, int64_t departure, double hour) const;
  [[nodiscard]] bool has_room(city::Craft craft) const { return fleet_of(craft).count < fleet_of(craft).most; }
  /// Counts a vehicle in, and returns its id.
  uint32_t enter(uint32_t service);
  void retire(uint32_t id);

  /// Call it at each step in which a vehicle stands at a stop.
  void note_call(uint32_t stop, TimeMs now);
  [[nodiscard]] bool is_standing_at(uint32_t stop, TimeMs now) const { return now - calls_[stop].seen <= kSeenMs; }
  [[nodiscard]] TimeMs last_arrival_at(uint32_t stop) const { return calls_[stop].arrived; }

  /// Vehicles that were taken out of service because their way would not clear.
  uint64_t last_resorts = 0;

 private:
  static constexpr TimeMs kSeenMs = 1000;

  /// The boats, or the trains and trams.
  struct Fleet {
    int64_t most = 0;
    int64_t count = 0;
    float share = 1;  ///< Of the timetable, that about `most` vehicles can run.
  };
  struct LastCall {
    TimeMs arrived = INT64_MIN / 2;
    TimeMs seen = INT64_MIN / 2;
  };

  [[nodiscard]] const Fleet& fleet_of(city::Craft craft) const { return fleets_[is_boat(craft) ? 0 : 1]; }
  [[nodiscard]] float demand_for(city::Craft craft, float hour) const;

  const city::Transit& transit_;
  geo::Weather weather_;
  std::array<Fleet, 2> fleets_;
  std::vector<uint16_t> serials_;  ///< By service.
  std::vector<LastCall> calls_;    ///< By stop.
};

/// A tram's mean speed, with its stops and waits.
inline constexpr float kUsualTramSpeedMS = 4.5F;

/// The number of a service's last departure at or before `time`, and the time of a departure.
int64_t departure_before(const city::Service& service, TimeMs time);
inline TimeMs time_of_departure(const city::Service& service, int64_t departure) {
  return 1000 * (service.phase_s + departure * service.headway_s);
}

}  // namespace parisians::sim
