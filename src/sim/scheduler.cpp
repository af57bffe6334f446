#include "parisians/sim/scheduler.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace parisians::sim {

namespace {

/// A radix sort. A whole city has some 15,000 ids due in a tick, and a comparison sort would hold up every other
/// thread.
void sort(std::vector<uint32_t>& ids) {
  constexpr unsigned kBits = 11;
  constexpr uint32_t kDigits = 1U << kBits;
  if (ids.size() < kDigits / 4) return std::sort(ids.begin(), ids.end());
  std::vector<uint32_t> sorted(ids.size());
  const uint64_t highest = std::ranges::max(ids);
  for (unsigned shift = 0; (highest >> shift) != 0; shift += kBits, ids.swap(sorted)) {
    std::array<uint32_t, kDigits> starts{};
    for (const uint32_t id : ids) ++starts[(id >> shift) % kDigits];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const uint32_t id : ids) sorted[starts[(id >> shift) % kDigits]++] = id;
  }
}

}  // namespace

Scheduler::Scheduler(TimeMs now) : origin_(now), wheel_(kWheelTicks) {}

void Scheduler::wake(uint32_t id, TimeMs when) {
  const int64_t tick = std::max(tick_, (when - origin_) / kTickMs);
  if (tick - tick_ < kWheelTicks) {
    wheel_[static_cast<size_t>(tick % kWheelTicks)].push_back(id);
  } else {
    distant_.emplace(tick, id);
  }
}

std::vector<uint32_t> Scheduler::take_tick() {
  // The wheel's slot gives up its memory, or every slot would in time keep capacity for a whole tick's ids.
  std::vector<uint32_t> due;
  due.swap(wheel_[static_cast<size_t>(tick_ % kWheelTicks)]);
  for (; !distant_.empty() && distant_.begin()->first == tick_; distant_.erase(distant_.begin())) {
    due.push_back(distant_.begin()->second);
  }
  ++tick_;
  sort(due);
  due.erase(std::unique(due.begin(), due.end()), due.end());
  return due;
}

}  // namespace parisians::sim
