#pragma once

#include "parisians/city/city.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::paint {

/// `count` points, in metres on the map, over which a theme in relief draws the landmark that stands at `at`. They are
/// scattered about `at` itself if the theme is flat, or no model stands there.
geo::Line points_on_landmark(const city::City& city, const Theme& theme, float px_per_m, geo::Vec2 at, size_t count);

}  // namespace parisians::paint
