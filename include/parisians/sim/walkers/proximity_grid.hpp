#pragma once

#include <array>
#include <optional>
#include <span>

#include "parisians/base/large_vector.hpp"
#include "parisians/sim/leg.hpp"

namespace parisians::sim {

/// The walkers who may come near one leg, as found by ProximityGrid::gather. Positions are in Point units from the
/// leg's start, and times in milliseconds from its start.
class Neighbours {
 public:
  /// The closest that `leg` comes to any neighbour, in Point units. `leg` must start at the same time as the gathered
  /// leg, and stay near it.
  [[nodiscard]] float clearance(const Leg& leg) const;

 private:
  friend class ProximityGrid;
  /// Further neighbours are ignored, however dense the crowd.
  static constexpr size_t kMost = 24;
  using Column = std::array<float, kMost + 4>;

  Point origin_;
  size_t count_ = 0;
  Column x_, y_, east_, south_, lasts_ms_;
};

/// A spatial hash of the current legs of everyone outdoors, in squares of 17 m, for local avoidance. A square stores
/// the few legs that last longest contiguously, so a query reads a dozen cache lines whatever the crowd, where LegIndex
/// would cost two for each neighbour. A leg that has ended is ignored, and later overwritten.
class ProximityGrid {
 public:
  /// One leg, compressed for storage in a square.
  struct Entry {
    uint32_t square = 0;
    uint32_t ends = 0;  ///< The end time in milliseconds, wrapping. The lowest bit holds the level.
    int16_t x = 0;      ///< The leg's end point, in steps of 8 mm, wrapping.
    int16_t y = 0;
    int16_t east = 0;  ///< The velocity, in Point units per second.
    int16_t south = 0;
  };

  ProximityGrid(const city::GroundFrame& frame, size_t leaders, TimeMs start);

  [[nodiscard]] Entry of(const Leg& leg) const;
  void post(std::span<const Entry> entries, TimeMs now);
  /// Removes stands that were cut short. Otherwise the stale stands of a moving queue would soon fill their square.
  void withdraw(std::span<const Entry> stands, TimeMs now);

  /// Whether there are so many leaders (over 500,000) that local avoidance must use its cheaper, rougher mode.
  [[nodiscard]] bool is_throng() const { return is_throng_; }

  /// Prefetches the squares that `gather` reads for a leg whose midpoint is near `middle`.
  void prefetch(Point middle) const;
  /// Fills `neighbours` with the walkers who will come within `within` Point units of `leg`.
  void gather(const Leg& leg, float within, Neighbours& neighbours) const;
  /// The position of a moving walker within `within` Point units of `at`. `within` may be up to 5 m.
  [[nodiscard]] std::optional<Point> walking_near(Point at, float within, TimeMs now) const;

 private:
  static constexpr size_t kPlaces = 16;
  /// The legs of one square, as a structure of arrays for SIMD.
  struct alignas(64) Square {
    std::array<uint32_t, kPlaces> ends;
    std::array<int16_t, kPlaces> x, y, east, south;
  };

  [[nodiscard]] uint32_t square_of(int32_t x, int32_t y) const;
  /// The four squares that meet at the corner nearest to `at`.
  [[nodiscard]] std::array<const Square*, 4> about(Point at) const;
  /// Visits the four squares of `about`, or if `is_throng` only the square that contains `at`.
  template <class Visit>
  void for_heeded(Point at, Visit&& visit) const;
  [[nodiscard]] uint32_t clock(TimeMs time) const { return static_cast<uint32_t>(time - start_); }

  uint32_t columns_;
  TimeMs start_;
  bool is_throng_;
  /// Distant squares hash to the same element, so that memory scales with the population and not with the map.
  base::LargeVector<Square> squares_;
};

}  // namespace parisians::sim
