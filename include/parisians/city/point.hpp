#pragma once

#include <cstdint>

#include "parisians/city/ground.hpp"

namespace parisians::city {

/// A fixed-point position on the ground raster, in 256ths of a cell (2 mm) from the raster's origin.
struct Point {
  static constexpr int kShift = 8;
  static constexpr int kPerCell = 1 << kShift;

  int32_t x = 0;
  int32_t y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  [[nodiscard]] constexpr Cell cell() const { return {x >> kShift, y >> kShift}; }
  [[nodiscard]] constexpr geo::Vec2 step_to(Point other) const {
    return {static_cast<float>(other.x - x), static_cast<float>(other.y - y)};
  }
  /// The inverse of `step_to`, to the nearest unit.
  [[nodiscard]] Point moved(geo::Vec2 step) const { return {x + geo::round_int(step.x), y + geo::round_int(step.y)}; }
};

inline geo::Vec2 to_map(const GroundFrame& frame, Point point) {
  return frame.origin_m + Point{}.step_to(point) * (frame.cell_m / Point::kPerCell);
}

inline Point to_ground(const GroundFrame& frame, geo::Vec2 at) {
  const geo::Vec2 scaled = (at - frame.origin_m) * (Point::kPerCell / frame.cell_m);
  return {geo::floor_int(scaled.x), geo::floor_int(scaled.y)};
}

/// Whether `passable(cell)` holds for every cell that the straight line enters. It never slips between two cells that
/// touch only at a corner.
template <class Passable>
bool in_plain_sight(Point from, Point to, Passable&& passable) {
  Cell cell = from.cell();
  const int step_x = to.x > from.x ? 1 : -1;
  const int step_y = to.y > from.y ? 1 : -1;
  const int64_t run = std::abs(to.x - from.x);
  const int64_t rise = std::abs(to.y - from.y);
  // Twice the distance to the next cell edge, taking each point as the centre of its 256th of a cell.
  const auto to_edge = [](int32_t at, int step) {
    const int within = at & (Point::kPerCell - 1);
    return step > 0 ? 2 * (Point::kPerCell - within) - 1 : 2 * within + 1;
  };
  int64_t lead = to_edge(from.x, step_x) * rise - to_edge(from.y, step_y) * run;
  const int64_t after_down = -2 * int64_t{Point::kPerCell} * run;
  const int64_t more_across = 2 * int64_t{Point::kPerCell} * (rise + run);
  bool clear = true;
  for (int steps = std::abs(to.cell().x - cell.x) + std::abs(to.cell().y - cell.y); steps > 0; --steps) {
    const int64_t across = lead >> 63;  // A mask, as a branch here is mispredicted half the time.
    cell.x += step_x & static_cast<int>(across);
    cell.y += step_y & ~static_cast<int>(across);
    lead += after_down + (more_across & across);
    clear &= passable(cell);
  }
  return clear;
}

/// The ground classes of all the cells that the straight line enters.
GroundSet ground_along(const GroundMap& ground, Level level, Point from, Point to);

/// Whether the straight line enters only cells of the `allowed` classes.
inline bool is_clear(const GroundMap& ground, Level level, Point from, Point to, GroundSet allowed) {
  return ground_along(ground, level, from, to).is_within(allowed);
}

}  // namespace parisians::city
