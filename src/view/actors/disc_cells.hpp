#pragma once

#include <algorithm>

#include "parisians/geo/vec.hpp"

namespace parisians::view {

/// Calls `visit(index, distance)` for each cell of a row-major grid in the square round a disc. Lengths are in cells.
template <class Visit>
void for_cells_round(geo::Vec2 middle, float radius, int columns, int rows, Visit&& visit) {
  const int right = std::min(geo::ceil_int(middle.x + radius), columns - 1);
  const int bottom = std::min(geo::ceil_int(middle.y + radius), rows - 1);
  for (int y = std::max(geo::floor_int(middle.y - radius), 0); y <= bottom; ++y) {
    for (int x = std::max(geo::floor_int(middle.x - radius), 0); x <= right; ++x)
      visit(static_cast<size_t>(y) * columns + x, distance(middle, {static_cast<float>(x), static_cast<float>(y)}));
  }
}

}  // namespace parisians::view
