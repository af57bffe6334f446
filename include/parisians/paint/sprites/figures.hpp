#pragma once

#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

inline constexpr int kFigureHeadings = 32;
enum class FigureRow : uint8_t { halo, standing, seated, hat, count };

/// A sprite sheet of people seen from above, for walkers who wait too close together to be told apart by their prints.
/// In white, to be tinted: a column for each heading, clockwise from north, and a row for each `FigureRow`.
Image draw_figures(float shoulders_px);

}  // namespace parisians::paint
