#pragma once

#include <string>

#include "parisians/paint/theme.hpp"

namespace parisians::paint {

/// What a poster's margin says.
struct PosterLegend {
  std::string title;
  std::string subtitle;
  std::string credit;
  float px_per_m = 1;
  int dpi = 300;
};

/// The part of a poster of this size that the map fills, on whole pixels.
geo::Box poster_map_box(geo::Vec2 size_px);

/// Paints all of `poster` outside `poster_map_box`: the border and, under the map, the cartouche, the scale, the
/// compass and the credit. They lie beside the map so that they hide nobody.
void paint_poster_margin(Image& poster, const Theme& theme, const PosterLegend& legend);

}  // namespace parisians::paint
