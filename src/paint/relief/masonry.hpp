#pragma once

#include <span>

#include "oblique.hpp"

/// Walls that hang down the sheet, from the edge of a quay or a bridge to the water.
namespace parisians::paint {

/// A straight stretch of wall that hangs from the line `from`-`to`, in canvas pixels.
struct Hanging {
  geo::Vec2 from;
  geo::Vec2 to;
  geo::Vec2 drop;
  geo::Vec2 outward;

  [[nodiscard]] geo::Vec2 at(float along, float down) const { return lerp(from, to, along) + drop * down; }
};

/// Adds a ring's area, whichever way round it runs.
void add_either_way(Rasteriser& shapes, geo::LineView ring);
void paint_masonry(Oblique& oblique, std::span<const Hanging> walls, Colour stone, float flood);

}  // namespace parisians::paint
