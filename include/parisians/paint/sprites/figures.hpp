#pragma once

#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

/// The layers of a figure, from the bottom up. Each is tinted with a colour of its own.
enum class FigureLayer : uint8_t { halo, ink, coat, face, count };

/// One of the figures on the sheet.
struct FigurePose {
  static constexpr int kOutfits = 4;
  static constexpr int kCount = 4 * kOutfits;

  bool is_seated = false;
  bool faces_left = false;
  int outfit = 0;

  [[nodiscard]] int column() const { return 4 * outfit + (is_seated ? 2 : 0) + (faces_left ? 1 : 0); }
};

/// A sprite sheet of upright people, for walkers who wait too close together to be told apart by their prints. In
/// white, with a square cell for each FigurePose::column and each FigureLayer. The feet are kFigureFootPx above the
/// middle of the cell's lower edge.
Image draw_figures(float height_px);
inline constexpr int kFigureFootPx = 2;

}  // namespace parisians::paint
