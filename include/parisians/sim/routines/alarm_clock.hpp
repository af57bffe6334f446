#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "parisians/geo/calendar.hpp"

namespace parisians::sim {

/// A timing wheel on the city's clocks, in seconds. Each id has at most one alarm, so its lists are intrusive and an
/// alarm takes four bytes, where Scheduler would take a node of a tree for one that is hours off.
class AlarmClock {
 public:
  AlarmClock(size_t ids, geo::ClockS now) : first_(kSeconds, kNobody), next_(ids), second_(now) {}

  /// `id` must have no alarm. One that is over a day and a half off rings early.
  void set(uint32_t id, geo::ClockS when) {
    next_[id] = std::exchange(list_at(std::clamp(when, second_, second_ + kSeconds - 1)), id);
  }

  /// Takes one of the ids whose alarm is at or before `now`.
  std::optional<uint32_t> take_due(geo::ClockS now) {
    while (second_ < now && list_at(second_) == kNobody) ++second_;
    uint32_t& first = list_at(second_);
    if (first == kNobody || second_ > now) return std::nullopt;
    return std::exchange(first, next_[first]);
  }

  /// Moves each alarm to `new_ids[id]`, which is below `ids`. Any other value drops it.
  void renumber(std::span<const uint32_t> new_ids, size_t ids) {
    const std::vector<uint32_t> old_next = std::exchange(next_, std::vector<uint32_t>(ids));
    for (uint32_t& first : first_) {
      uint32_t* link = &first;
      for (uint32_t id = first; id != kNobody; id = old_next[id]) {
        if (new_ids[id] < ids) link = &next_[*link = new_ids[id]];
      }
      *link = kNobody;
    }
  }

 private:
  static constexpr geo::ClockS kSeconds = 1 << 17;
  static constexpr uint32_t kNobody = UINT32_MAX;

  uint32_t& list_at(geo::ClockS when) { return first_[static_cast<uint64_t>(when) % kSeconds]; }

  std::vector<uint32_t> first_;
  std::vector<uint32_t> next_;
  geo::ClockS second_;  ///< Every earlier alarm has been taken.
};

}  // namespace parisians::sim
