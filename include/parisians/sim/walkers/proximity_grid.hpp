#pragma once

#include <array>
#include <optional>
#include <span>

#include "parisians/base/large_vector.hpp"
#include "parisians/sim/leg.hpp"

namespace parisians::sim {

/// Those who may come near one leg. Places are in Point's units from where it starts, and times from when it does.
class Neighbours {
 public:
  /// The least distance to any of them from another leg that starts then, or from one that is as near.
  [[nodiscard]] float clearance(const Leg& leg) const;

 private:
  friend class ProximityGrid;
  /// No more are heeded, however dense the crowd.
  static constexpr size_t kMost = 24;
  using Column = std::array<float, kMost + 4>;

  Point origin_;
  size_t count_ = 0;
  Column x_, y_, east_, south_, lasts_ms_;
};

/// What everyone out of doors is about to do, by squares of 17 m. A square keeps the few legs that last longest, side
/// by side, so that a look reads a dozen cache lines whatever the crowd, where the index of legs would lead to two for
/// each neighbour. A leg that has ended is ignored, and then overwritten.
class ProximityGrid {
 public:
  struct Entry {
    uint32_t square = 0;
    uint32_t ends = 0;  ///< In milliseconds, wrapping. Its lowest bit is the level.
    int16_t x = 0;      ///< Of its end, in steps of 8 mm, wrapping.
    int16_t y = 0;
    int16_t east = 0;  ///< In Point's units a second.
    int16_t south = 0;
  };

  ProximityGrid(const city::GroundFrame& frame, size_t leaders, TimeMs start);

  [[nodiscard]] Entry of(const Leg& leg) const;
  void post(std::span<const Entry> entries, TimeMs now);
  /// Ends stands that were cut short. In a queue they would soon fill the square.
  void withdraw(std::span<const Entry> stands, TimeMs now);

  /// Whether there are so many leaders that each can afford only a little courtesy.
  [[nodiscard]] bool is_throng() const { return is_throng_; }

  /// Prefetches what is needed for a leg with about that middle.
  void prefetch(Point middle) const;
  /// Those who will come within so many of Point's units.
  void gather(const Leg& leg, float within, Neighbours& neighbours) const;
  /// Someone who is walking within that distance, of up to 5 m.
  [[nodiscard]] std::optional<Point> walking_near(Point at, float within, TimeMs now) const;

 private:
  static constexpr size_t kPlaces = 16;
  struct alignas(64) Square {
    std::array<uint32_t, kPlaces> ends;
    std::array<int16_t, kPlaces> x, y, east, south;
  };

  [[nodiscard]] uint32_t square_of(int32_t x, int32_t y) const;
  /// The four that meet at the corner nearest to a point.
  [[nodiscard]] std::array<const Square*, 4> about(Point at) const;
  /// Those, or in a throng only the one that holds the point.
  template <class Visit>
  void for_heeded(Point at, Visit&& visit) const;
  [[nodiscard]] uint32_t clock(TimeMs time) const { return static_cast<uint32_t>(time - start_); }

  uint32_t columns_;
  TimeMs start_;
  bool is_throng_;
  /// Far squares share their places, so that the memory follows the crowd and not the map.
  base::LargeVector<Square> squares_;
};

}  // namespace parisians::sim
