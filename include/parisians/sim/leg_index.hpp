#pragma once

#include <cstdint>
#include <vector>

#include "parisians/base/large_vector.hpp"
#include "parisians/base/prefetch.hpp"
#include "parisians/sim/leg.hpp"

namespace parisians::sim {

/// A spatial index of legs by their midpoints: a uniform grid with a linked list for each square. An entry changes only
/// when its leg does, so the index costs nothing between decisions.
class LegIndex {
 public:
  LegIndex(const city::GroundFrame& frame, size_t actors);

  /// `id` may be one past the last, to make room for another actor.
  void add(uint32_t id, Point middle);
  void remove(uint32_t id, Point middle);
  void move(uint32_t id, Point old_middle, Point new_middle);

  /// Prefetches the memory that `move` will touch.
  void prefetch(uint32_t id, Point new_middle) const {
    base::prefetch(&links_[id]);
    base::prefetch(&first_[square(new_middle)]);
  }
  [[nodiscard]] bool is_move(Point old_middle, Point new_middle) const {
    return square(old_middle) != square(new_middle);
  }

  /// Visits every actor whose leg's midpoint is between the two corners, and some a little outside.
  template <class Visit>
  void near(Point low, Point high, Visit&& visit) const {
    for (int y = row(low); y <= row(high); ++y) {
      for (int x = column(low); x <= column(high); ++x) {
        for (uint32_t id = first_[static_cast<size_t>(y) * columns_ + x]; id != kNobody; id = links_[id].next)
          visit(id);
      }
    }
  }

 private:
  static constexpr int kSquareShift = Point::kShift + 6;  // Squares of 64 cells: 33 m.
  static constexpr uint32_t kNobody = UINT32_MAX;

  /// An actor's node in its square's doubly linked list.
  struct Link {
    uint32_t previous = kNobody;
    uint32_t next = kNobody;
  };

  [[nodiscard]] int column(Point p) const { return std::clamp(p.x >> kSquareShift, 0, columns_ - 1); }
  [[nodiscard]] int row(Point p) const { return std::clamp(p.y >> kSquareShift, 0, rows_ - 1); }
  [[nodiscard]] size_t square(Point p) const { return static_cast<size_t>(row(p)) * columns_ + column(p); }

  int columns_;
  int rows_;
  std::vector<uint32_t> first_;
  base::LargeVector<Link> links_;
};

}  // namespace parisians::sim
