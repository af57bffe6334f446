#pragma once

#include <nlohmann/json.hpp>

#include "parisians/sim/walkers/crowding.hpp"
#include "parisians/sim/world.hpp"

namespace parisians::cli {

/// Measures the part of a run that follows its ramp-up: the speed, and beside it how well the crowd behaved.
class SteadyState {
 public:
  /// `stepping_s` is the real time that has gone into ticks so far.
  SteadyState(const sim::World& world, double stepping_s);

  /// Call it after each tick. It samples the crowd every 30 simulated seconds.
  void watch(const sim::World& world);
  [[nodiscard]] nlohmann::ordered_json finish(const sim::World& world, double stepping_s,
                                              const geo::Projection& projection);

 private:
  void sample(const sim::World& world);

  sim::TimeMs began_;
  sim::TimeMs sampled_;
  double stepping_before_s_;
  sim::ErrandStats errands_before_;
  uint64_t looks_before_;
  sim::Crowding total_;  ///< The sums of the samples, but the greatest `fullest`.
  size_t samples_ = 0;
};

}  // namespace parisians::cli
