#pragma once

#include "geometry/region.hpp"

/// Rebuilds areas from the pieces of outline that a clipped extract leaves. A piece that is a closed ring repeats its
/// first point.
namespace parisians::bake::osm {

/// Joins each loose end to the nearest other. `on_holes` has a point of each hole, so that a hole which the guessed
/// outline leaves outside is dropped, and not filled.
std::vector<geo::Line> close_gaps(std::vector<geo::Line> pieces, geo::LineView on_holes);

/// Rebuilds water whose banks may run off the edge of `frame`. Of the two sides of the banks, it fills the one that
/// covers fewer of the `land` points.
Region recover_water(std::vector<geo::Line> pieces, const geo::Box& frame, geo::LineView land);

/// The sea within `frame`, which lies on the right of every coastline. It is cut into squares to keep outlines short.
/// If no coast crosses `frame`, all of it is sea when it lies offshore, unless it `has_land`.
std::vector<Region> fill_sea(std::vector<geo::Line> coasts, const geo::Box& frame, bool has_land);

}  // namespace parisians::bake::osm
