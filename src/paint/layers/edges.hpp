#pragma once

#include <functional>
#include <vector>

#include "tile_context.hpp"

namespace parisians::paint {

/// Follows a line at `right_m` to its right, and returns the runs, in canvas pixels, along which `holds(at, outward)`.
/// `at` is in metres, and `outward` points away from the line. Runs shorter than `least_m` are left out.
std::vector<geo::Line> runs_beside(const TileContext& context, geo::LineView line, float right_m, float least_m,
                                   const std::function<bool(geo::Vec2, geo::Vec2)>& holds);

/// The tile's other features of these `kinds` that are on `feature`'s layer, and whose bounds come within `within_m` of
/// its own.
std::vector<const city::Feature*> neighbours_of(const TileContext& context, const city::Feature& feature,
                                                std::initializer_list<city::FeatureKind> kinds, float within_m);

/// Whether `at` is more than `inset_m` inside the width of any of the `lines`.
bool is_within(const TileContext& context, std::span<const city::Feature* const> lines, geo::Vec2 at,
               float inset_m = 0);

}  // namespace parisians::paint
