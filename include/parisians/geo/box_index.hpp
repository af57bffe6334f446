#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "parisians/geo/vec.hpp"

namespace parisians::geo {

/// A uniform grid of square cells over a box. A point outside the box belongs to the nearest cell.
struct Grid {
  Vec2 origin;
  float cell_m = 1;
  int32_t columns = 1;
  int32_t rows = 1;

  static Grid over(const Box& box, float cell_m);
  [[nodiscard]] int column(float x) const { return clamped((x - origin.x) / cell_m, columns); }
  [[nodiscard]] int row(float y) const { return clamped((y - origin.y) / cell_m, rows); }
  [[nodiscard]] size_t cell(Vec2 p) const { return static_cast<size_t>(row(p.y)) * columns + column(p.x); }
  [[nodiscard]] size_t cells() const { return static_cast<size_t>(columns) * rows; }

  template <class Visit>
  void for_cells(const Box& box, Visit&& visit) const {
    const int left = column(box.min.x);
    const int right = column(box.max.x);
    for (int y = row(box.min.y), bottom = row(box.max.y); y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) visit(static_cast<size_t>(y) * columns + x);
    }
  }

 private:
  static int clamped(float index, int count) {
    return static_cast<int>(std::clamp(index, 0.0F, static_cast<float>(count - 1)));
  }
};

/// A spatial index that finds numbered boxes by grid cell. It owns nothing, so it can point into a mapped file.
struct BoxIndexView {
  Grid grid;
  std::span<const uint32_t> starts;  ///< Each cell's offset into `items`, plus a final end offset.
  std::span<const uint32_t> items;

  /// Visits every item that may touch `box`, some more than once.
  template <class Visit>
  void near(const Box& box, Visit&& visit) const {
    grid.for_cells(box, [&](size_t cell) {
      for (uint32_t i = starts[cell]; i < starts[cell + 1]; ++i) visit(items[i]);
    });
  }

  /// Every item that may touch `box`, once each, in ascending order.
  [[nodiscard]] std::vector<uint32_t> find(const Box& box) const;
};

/// Builds and owns the arrays behind a `BoxIndexView`. An item's number is its position in `boxes`.
class BoxIndex {
 public:
  BoxIndex() : BoxIndex({}, Box::around({}, 1), 1) {}
  BoxIndex(std::span<const Box> boxes, const Box& area, float cell_m);

  [[nodiscard]] BoxIndexView view() const { return {grid_, starts_, items_}; }

 private:
  Grid grid_;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> items_;
};

}  // namespace parisians::geo
