#pragma once

#include "geometry/region.hpp"

/// Areas made whole from the pieces of outline that a cut extract leaves. A piece that is a ring repeats its first
/// point.
namespace parisians::bake::osm {

/// Joins each loose end to the nearest other.
std::vector<geo::Line> close_gaps(std::vector<geo::Line> pieces);

/// Water whose banks may run off the edge of `frame`. Of the two ways to fill between them, it takes the one that
/// drowns fewer of the points of `land`.
Region recover_water(std::vector<geo::Line> pieces, const geo::Box& frame, geo::LineView land);

/// The sea within `frame`, on the right of every piece of coast, in squares so that no one outline is long.
std::vector<Region> fill_sea(std::vector<geo::Line> coasts, const geo::Box& frame);

}  // namespace parisians::bake::osm
