#pragma once

#include "raster/canvas.hpp"

namespace parisians::paint {

/// The depth of a flat face at each pixel. Depth is rise: how many pixels up the sheet a point is drawn from its place
/// in plan. Of two points in one pixel, the one with more rise is nearer the viewer.
struct DepthPlane {
  geo::Vec2 origin;
  float rise = 0;  ///< At `origin`.
  geo::Vec2 slope;
  /// The face's own range, which bounds the depth in pixels that it covers only in part.
  float least = 0;
  float most = 0;
};

/// Paints anti-aliased faces on a Canvas through a depth buffer. Each call consumes the shapes in the rasteriser.
class DepthCanvas {
 public:
  enum class Mode : uint8_t {
    solid,
    sealed,  ///< Solid, and grown by a fraction of a pixel, so that no hairline shows between facets.
    decal,   ///< Tested against the depth buffer, but not written to it.
  };

  DepthCanvas(Canvas& canvas, Rasteriser& shapes) : canvas_(canvas), shapes_(shapes) {}

  void clear();
  void fill(const DepthPlane& plane, Colour colour, Mode mode, const Pattern* pattern = nullptr);
  /// Keeps whatever is deeper than `plane` from being drawn within the shapes, while `obeys_ceiling` is set.
  void lower_ceiling(const DepthPlane& plane);
  /// Stamps an upright sprite whose top left pixel is `corner`, and which stands on the canvas's row `foot_y`.
  void stand(const Image& sprite, SheetPx corner, float foot_y);

  /// Blends every pixel toward `colour`: by `low` on the ground, and by up to `high` at a rise of `top_px`.
  void veil(Colour colour, float low, float high, float top_px);

  /// For each Image::kCoverPx square of the tile, the share of it that has more rise than `least_px`.
  [[nodiscard]] std::vector<uint8_t> cover(float least_px) const;

  bool obeys_ceiling = false;

 private:
  Canvas& canvas_;
  Rasteriser& shapes_;
  std::vector<float> rise_;
  std::vector<uint16_t> ceiling_;  ///< In whole pixels of rise.
  std::vector<uint8_t> ceiled_;    ///< How much of each pixel the ceiling covers.
};

}  // namespace parisians::paint
