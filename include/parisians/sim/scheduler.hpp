#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace parisians::sim {

/// Simulation time, in milliseconds. It neither wraps nor loses precision, however many years the program runs.
using TimeMs = int64_t;
inline constexpr TimeMs kTickMs = 50;

/// A timing wheel: wakes ids at given times, at no cost while they sleep. Each system that sleeps has its own
/// Scheduler. A wake-up cannot be cancelled, so the caller must check that a woken id is still due.
class Scheduler {
 public:
  /// `now` is the start of the first tick.
  explicit Scheduler(TimeMs now);

  /// Wakes `id` in the tick that contains `when`, or in the next tick to be taken if that tick is already past.
  void wake(uint32_t id, TimeMs when);
  /// Advances one tick and returns the ids due in it, in ascending order and without duplicates.
  std::vector<uint32_t> take_tick();

 private:
  static constexpr int64_t kWheelTicks = 2048;

  TimeMs origin_;
  int64_t tick_ = 0;
  std::vector<std::vector<uint32_t>> wheel_;
  std::multimap<int64_t, uint32_t> distant_;
};

}  // namespace parisians::sim
