#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "parisians/geo/box_index.hpp"

namespace parisians::sim {

/// A uniform grid for neighbour queries. Points are sorted by cell, row by row, so all the points within reach of a
/// position lie in three contiguous runs.
class NeighbourGrid {
 public:
  /// A half-open range of indices into `order`.
  struct Run {
    uint32_t first = 0;
    uint32_t end = 0;
  };

  void sort(std::span<const geo::Vec2> points, float reach_m);
  /// The points' original indices, in sorted order.
  [[nodiscard]] std::span<const uint32_t> order() const { return order_; }
  /// The runs of `order` that hold every point within reach of `at`, and some further away.
  [[nodiscard]] std::array<Run, 3> runs_near(geo::Vec2 at) const {
    const int column = grid_.column(at.x);
    const int row = grid_.row(at.y);
    std::array<Run, 3> runs{};
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, grid_.rows - 1); ++y) {
      const uint32_t* starts = &starts_[static_cast<size_t>(y) * grid_.columns];
      runs[y - row + 1] = {starts[std::max(column - 1, 0)], starts[std::min(column + 2, grid_.columns)]};
    }
    return runs;
  }

 private:
  geo::Grid grid_;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> cells_;
  std::vector<uint32_t> order_;
};

}  // namespace parisians::sim
