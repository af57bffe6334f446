#pragma once

#include <algorithm>
#include <cstdint>

#include "parisians/city/point.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

using city::in_plain_sight;
using city::Point;
using city::to_ground;
using city::to_map;

inline constexpr city::GroundSet kRoad{city::Ground::carriageway, city::Ground::crossing};

/// A straight walk at an even speed, or a stand. Nothing is computed while it lasts unless someone asks.
struct Leg {
  static constexpr int kLongestMs = 60000;
  /// No leg is longer than this, unless a look can see further.
  static constexpr float kLongestM = 40;
  enum class Road : uint8_t { clear, to_kerb, over };

  Point from;
  Point to;
  TimeMs start = 0;
  uint16_t duration_ms = 0;
  city::Level level = city::Level::top;
  Road road = Road::clear;
  bool is_guided = false;  ///< It follows a route.
  bool in_file = false;    ///< A party makes itself narrow for it.

  [[nodiscard]] TimeMs end() const { return start + duration_ms; }
  [[nodiscard]] Point middle() const { return {(from.x + to.x) / 2, (from.y + to.y) / 2}; }
  /// Cuts it short.
  void end_at(TimeMs time) {
    to = at(time);
    duration_ms = static_cast<uint16_t>(std::clamp<TimeMs>(time - start, 0, duration_ms));
  }
  [[nodiscard]] Point at(TimeMs time) const {
    if (time >= end()) return to;
    const int64_t gone = std::max<TimeMs>(time - start, 0);
    return {from.x + static_cast<int32_t>((to.x - from.x) * gone / duration_ms),
            from.y + static_cast<int32_t>((to.y - from.y) * gone / duration_ms)};
  }
};

}  // namespace parisians::sim
