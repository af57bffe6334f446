#pragma once

#include <algorithm>
#include <cstdint>

#include "parisians/city/point.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// Leg::held_up counts the tries to come out onto a crowded doorstep, up to this many.
inline constexpr int kMostExitTries = 4;

using city::in_plain_sight;
using city::Point;
using city::to_ground;
using city::to_map;

inline constexpr city::GroundSet kRoad{city::Ground::carriageway, city::Ground::crossing};

/// A straight walk at constant speed, or a stand if `from == to`. A leg costs nothing while it lasts: positions along
/// it are interpolated on demand.
struct Leg {
  static constexpr int kLongestMs = 60000;
  /// The longest leg, unless the look's radius is longer.
  static constexpr float kLongestM = 40;
  /// How the leg relates to traffic: it meets none, it ends or waits at a kerb, or it crosses the road.
  enum class Road : uint8_t { clear, to_kerb, over };

  /// The bits of `barred`. A party that may go neither abreast nor in file closes up on its leader.
  static constexpr uint8_t kToRight = 1, kToLeft = 2, kAbreast = kToRight | kToLeft, kInFile = 4;

  Point from;
  Point to;
  TimeMs start = 0;
  uint16_t duration_ms = 0;
  city::Level level = city::Level::top;
  Road road = Road::clear;
  bool is_guided = false;  ///< The leg follows an errand's route or closes in on its target.
  uint8_t barred = 0;      ///< The ways in which a party may not spread out on this leg, as bits.
  /// How long the walker has been held up by the crowd, counted in decisions. It falls again as they get on.
  uint8_t held_up = 0;

  [[nodiscard]] TimeMs end() const { return start + duration_ms; }
  [[nodiscard]] Point middle() const { return {(from.x + to.x) / 2, (from.y + to.y) / 2}; }
  /// Cuts the leg short, at the point reached at `time`.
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
