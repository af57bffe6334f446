#pragma once

#include "parisians/geo/vec.hpp"

namespace parisians::city {

/// The outline of a city about its centre: a disc, or a rectangle.
struct Extent {
  geo::Vec2 half_m;
  bool round = true;

  static Extent disc(float radius_m) { return {{radius_m, radius_m}, true}; }

  [[nodiscard]] geo::Box box() const { return geo::Box::around({}, half_m); }
  /// How far outside the outline a point is; negative inside.
  [[nodiscard]] float beyond_m(geo::Vec2 p) const {
    return round ? length(p) - half_m.x : std::max(std::abs(p.x) - half_m.x, std::abs(p.y) - half_m.y);
  }
  [[nodiscard]] bool contains(geo::Vec2 p) const { return beyond_m(p) <= 0; }
  /// The nearest point to `p` that is inside the outline.
  [[nodiscard]] geo::Vec2 clamp(geo::Vec2 p) const {
    if (round) return contains(p) ? p : unit(p) * half_m.x;
    return {std::clamp(p.x, -half_m.x, half_m.x), std::clamp(p.y, -half_m.y, half_m.y)};
  }
};

}  // namespace parisians::city
