#pragma once

#include <vector>

#include "parisians/geo/line.hpp"

namespace parisians::bake {

/// A set of polygons. Outer rings run clockwise and holes anticlockwise. Overlapping outer rings form a union.
using Region = std::vector<geo::Line>;

geo::Line clockwise(geo::Line ring);
float area_m2(const Region& region);
bool covers(const Region& region, geo::Vec2 point);
geo::Box bounds(const Region& region);
void append(Region& region, const Region& more);

Region merged(const Region& region);
/// The even-odd fill of `rings`, which may have any winding and may self-intersect.
Region alternated(const std::vector<geo::Line>& rings);
Region without(const Region& region, const Region& cut);
Region common(const Region& a, const Region& b);
/// Buffers `region` by `by_m`, with mitred corners. A negative distance shrinks it.
Region grown(const Region& region, float by_m);
/// Buffers `line` to a total width of `width_m`, with butt ends.
Region stroked(geo::LineView line, float width_m);
/// Splits `region` into polygons, each an outer ring followed by its holes.
std::vector<Region> pieces(const Region& region);

}  // namespace parisians::bake
