#pragma once

#include <optional>
#include <span>
#include <vector>

#include "parisians/base/large_vector.hpp"
#include "parisians/sim/leg.hpp"
#include "parisians/sim/walkers/neighbours.hpp"

namespace parisians::sim {

/// The current legs of everyone outdoors, by squares of 17 m, for local avoidance. A square's legs lie together, so a
/// query reads a few runs of memory, where LegIndex would cost two cache lines for each neighbour. A leg that has ended
/// is ignored, and later overwritten.
class ProximityGrid {
 public:
  /// A leg, or a part of a long one, compressed for storage in the square of its middle.
  struct Entry {
    uint32_t square = 0;
    uint32_t ends = 0;         ///< In milliseconds, wrapping. Bit 0 hides it from the top level, and bit 1 from below.
    uint16_t duration_ms = 0;  ///< It is odd if another part follows.
    uint16_t owner = 0;        ///< The low bits of the leader's index.
    std::array<int16_t, 4> line{};  ///< The x and y of both ends, in steps of 8 mm, wrapping.
  };

  /// A leader who is choosing `leg`, in the tick that starts at `now`.
  struct Viewer {
    const Leg& leg;
    uint32_t leader = 0;
    TimeMs now = 0;
  };

  ProximityGrid(const city::GroundMap& ground, size_t leaders, TimeMs start);

  /// Appends the entries for a leg of `leader` or of one of their companions. It is seen from both levels, unless
  /// it ends on a bridge or under one.
  void encode(const Leg& leg, uint32_t leader, std::vector<Entry>& entries) const;
  /// Call these after the decisions of the tick that starts at `now`.
  void post(std::span<const Entry> entries, TimeMs now);
  /// Removes what the owners of `stands` have in those squares. It is for stands that were cut short.
  void withdraw(std::span<const Entry> stands, TimeMs now);
  /// Gives back the memory of a few squares that have emptied. Call it once a tick.
  void sweep(TimeMs now);

  /// Two stages of prefetching for a `gather` about `middle`.
  void prefetch_squares(Point middle) const;
  void prefetch_legs(Point middle) const;
  /// Finds the strangers whose legs come within about `within_m` of the box that `from` and `to` span. Returns false if
  /// there are more than Neighbours holds.
  bool gather(const Viewer& viewer, Point from, Point to, float within_m, Neighbours& neighbours) const;
  /// The position of a moving walker within `within_m` of `at`.
  [[nodiscard]] std::optional<Point> walking_near(Point at, float within_m, TimeMs now) const;

 private:
  static constexpr size_t kPlaces = 8;
  /// Eight entries, as a structure of arrays for SIMD.
  struct alignas(64) Block {
    std::array<uint32_t, kPlaces> ends;
    std::array<std::array<int16_t, kPlaces>, 4> line;
    std::array<uint16_t, kPlaces> duration_ms, owner;
  };
  /// A run of `blocks_`. The longest holds seven people to the square metre.
  struct Square {
    uint32_t first : 24 = 0;
    uint32_t count : 8 = 0;
  };
  static constexpr uint32_t kMostBlocks = 255;

  template <class Visit>
  void for_squares(Point min, Point max, Visit&& visit) const;
  template <class Visit>
  void for_legs(Point min, Point max, TimeMs now, const Viewer* viewer, Visit&& visit) const;
  void prefetch(Square square) const;
  [[nodiscard]] std::span<Block> blocks_of(Square square) { return {blocks_.data() + square.first, square.count}; }
  /// Moves a square's legs that last until `from` to a run of `count` blocks.
  void resize(Square& square, uint32_t count, uint32_t from);
  [[nodiscard]] uint32_t clock(TimeMs time) const { return static_cast<uint32_t>(time - start_); }

  const city::GroundMap& ground_;
  int32_t columns_;
  int32_t rows_;
  float points_per_m_;
  TimeMs start_;
  base::LargeVector<Square> squares_;
  base::LargeVector<Block> blocks_;
  std::array<std::vector<uint32_t>, kMostBlocks + 1> free_runs_;  ///< By their length.
  size_t swept_ = 0;
};

}  // namespace parisians::sim
