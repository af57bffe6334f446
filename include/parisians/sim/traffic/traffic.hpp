#pragma once

#include "parisians/city/city.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/sim/actor_system.hpp"
#include "parisians/sim/traffic/fleet.hpp"
#include "parisians/sim/traffic/stretch_finder.hpp"
#include "parisians/sim/traffic/traffic_lights.hpp"

namespace parisians::sim {

/// Running totals over all vehicles since the world began.
struct TrafficStats {
  uint64_t updates = 0;
  uint64_t trips = 0;
  uint64_t last_resorts = 0;  ///< Vehicles taken off the road because nothing else would free them.
  uint64_t junctions_passed = 0;
  uint64_t lane_changes = 0;
  double driven_m = 0;
  double delay_s = 0;  ///< Time lost against driving at the speed that the road allows.
};

/// The ActorSystem for cars, buses and bicycles. Each step, every kDriveMs, works out where the vehicles will be at the
/// step's end, and observation interpolates in between.
class Traffic : public ActorSystem {
 public:
  /// A vehicle that has waited this long at a stop line is taken off the road, to break a gridlock.
  static constexpr float kLastResortS = 230;

  Traffic(const city::City& city, const config::WorldSettings& settings, uint64_t seed, TimeMs now);

  void step(const TickContext& tick) override;
  void take_requests(std::span<const CrossingRequest> requests, TimeMs now);
  /// Whether drivers decide in this tick.
  [[nodiscard]] bool is_due(TimeMs now) const { return now >= stepped_ + kDriveMs && exists(); }
  void configure(const config::WorldSettings& settings) override { settings_ = settings.traffic; }

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const override;
  [[nodiscard]] std::vector<messages::TraceRow> trace(TimeMs time) const override;
  /// The front of a moving vehicle within the circle, or near enough outside it for its engine to be heard.
  [[nodiscard]] std::optional<geo::Vec2> moving_near(geo::Vec2 at, float within_m) const override;
  /// Every vehicle, indexed by id, including those off the map.
  [[nodiscard]] std::vector<messages::VehicleView> view_all(TimeMs time) const;

  /// Whether no vehicle is in any of `zones`, which lie within `box`, or too near one to stop gently.
  [[nodiscard]] bool can_all_stop_for(std::span<const Blockage> zones, const geo::Box& box) const;

  [[nodiscard]] bool exists() const { return !fleet.kinds().empty(); }
  [[nodiscard]] const TrafficStats& stats() const { return stats_; }
  [[nodiscard]] uint64_t hash() const override;

  RoadState roads;
  TrafficLights lights;
  Fleet fleet;
  StretchFinder stretches;
  std::vector<Blockage> closures;  ///< Where trams and trains have the right of way, from the next step on.
  /// Where a tram waits for the road to empty, sorted by track. Those who are there drive on, and others keep out.
  std::vector<Blockage> give_ways;

 private:
  struct DrivingLimits;
  /// A change to the lanes' queues that a vehicle needs, held until the start of the next step.
  struct DeferredAction {
    enum class What : uint8_t { pass_on, leave, change_lane, end_change };

    What what;
    uint32_t lane;
    uint32_t id;
  };

  void drive(uint32_t lane, size_t place);
  void look_at_junction(uint32_t lane, size_t place, DrivingLimits& limits);
  void look_for_walkers(uint32_t lane, const Vehicle& vehicle, DrivingLimits& limits);
  void move(uint32_t lane, Vehicle& vehicle, const DrivingLimits& limits);
  void defer_actions(uint32_t lane, Vehicle& vehicle, const DrivingLimits& limits);
  void run_deferred(const DeferredAction& action);
  void change_lane(uint32_t lane, size_t place);
  [[nodiscard]] std::vector<uint32_t> lanes_near(const geo::Box& box) const;
  [[nodiscard]] messages::VehicleView view_of(uint32_t lane, const Vehicle& vehicle, TimeMs time) const;

  const city::City& city_;
  config::TrafficSettings settings_;
  TimeMs began_;
  TimeMs stepped_;
  std::vector<DeferredAction> deferred_;
  std::vector<uint32_t> in_use_;  ///< The lanes that have vehicles in the present step.
  TrafficStats stats_;
};

}  // namespace parisians::sim
