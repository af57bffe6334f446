#pragma once

#include <vector>

#include "parisians/geo/line.hpp"

namespace parisians::bake {

/// Outer rings run clockwise and holes the other way. Where outer rings overlap, both count.
using Region = std::vector<geo::Line>;

geo::Line clockwise(geo::Line ring);
geo::Line convex_hull(geo::Line points);
float area_m2(const Region& region);
bool covers(const Region& region, geo::Vec2 point);
geo::Box bounds(const Region& region);
void append(Region& region, const Region& more);

Region merged(const Region& region);
/// What an odd number of the rings enclose, whichever way they run and even where they cross themselves.
Region alternated(const std::vector<geo::Line>& rings);
Region without(const Region& region, const Region& cut);
Region common(const Region& a, const Region& b);
/// Grown by `by_m`, or shrunk if that is negative, with sharp corners.
Region grown(const Region& region, float by_m);
/// What a pen `width_m` wide covers, with square ends.
Region stroked(geo::LineView line, float width_m);
/// Each outer ring, followed by its holes.
std::vector<Region> pieces(const Region& region);

}  // namespace parisians::bake
