#pragma once

#include <deque>

#include "parisians/config/groups.hpp"
#include "parisians/sim/traffic/road_state.hpp"

namespace parisians::sim {

/// The number of vehicles that suits a city's roads.
size_t natural_traffic(const city::Lanes& map);

/// Spawns and recycles vehicles: holds the pool of those off the map, and the sources that bring them onto it at the
/// map's edge, tunnels and car parks.
class Fleet {
 public:
  /// Scatters the first vehicles over the roads.
  Fleet(RoadState& roads, const config::WorldSettings& settings, uint64_t seed, TimeMs now);

  void step(TimeMs now, int day, double hour, const config::TrafficSettings& settings);
  void take_back(const Vehicle& vehicle, TimeMs now);

  [[nodiscard]] std::span<const city::VehicleKind> kinds() const { return kinds_; }
  [[nodiscard]] size_t on_road() const { return on_road_; }
  [[nodiscard]] size_t wanted() const { return wanted_; }

 private:
  /// A lane on which vehicles spawn. `owed` is how many it has yet to release in its current burst.
  struct Source {
    uint32_t lane = 0;
    base::Random random;
    int owed = 0;
  };
  /// A vehicle that is off the map, and when it left.
  struct Resting {
    uint32_t id = 0;
    TimeMs since = 0;
  };

  void reckon_demand(int day, double hour, const config::TrafficSettings& settings);
  void scatter(TimeMs now, const config::TrafficSettings& settings);
  /// Proposes a resting vehicle that may use `lane`. The vehicle stays in `resting_` until `launch`.
  std::optional<Vehicle> offer(uint32_t lane, base::Random& random, TimeMs now,
                               const config::TrafficSettings& settings) const;
  void launch(uint32_t lane, const Vehicle& vehicle);
  bool release(Source& source, TimeMs now, const config::TrafficSettings& settings);

  RoadState& roads_;
  bool has_rush_hours_;  ///< life.routines
  size_t full_size_;
  base::Random random_;
  std::vector<city::VehicleKind> kinds_;
  std::array<std::deque<Resting>, 3> resting_;
  std::vector<Source> sources_;
  std::vector<uint32_t> owing_;
  double next_source_ = 0;
  size_t on_road_ = 0;
  size_t wanted_ = 0;
};

}  // namespace parisians::sim
