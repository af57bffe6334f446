#include "tile_grid.hpp"

#include "parisians/paint/tiles.hpp"

namespace parisians::view {

using geo::Box;

namespace {

double side_px(const Sheet& sheet, const Viewport& viewport) { return paint::kTilePx * (viewport.zoom / sheet.zoom); }

double octave_below(double zoom) { return std::exp2(std::floor(std::log2(zoom))); }

}  // namespace

double octave_above(double zoom) { return std::exp2(std::ceil(std::log2(zoom))); }

Box tile_box(const TileKey& key, const Viewport& viewport) {
  const double side = side_px(key.sheet, viewport);
  const auto at = [&](int column, int row) {
    // Rounded to a 64th, so that a snapped view gives exactly whole pixels.
    const auto fine = [](double px) { return static_cast<float>(std::round(px * 64) / 64); };
    return geo::Vec2{fine(column * side - viewport.left_px()), fine(row * side - viewport.top_px())};
  };
  return {at(key.column, key.row), at(key.column + 1, key.row + 1)};
}

std::vector<TileKey> tiles_under(const Sheet& sheet, const Viewport& viewport, const Box& part) {
  const double side = side_px(sheet, viewport);
  std::vector<TileKey> keys;
  if (side < paint::kTilePx / 6.0) return keys;
  const Box inner = part.grown(-0.01F);
  for (int row = geo::floor_int((viewport.top_px() + inner.min.y) / side); row * side < viewport.top_px() + inner.max.y;
       ++row) {
    for (int column = geo::floor_int((viewport.left_px() + inner.min.x) / side);
         column * side < viewport.left_px() + inner.max.x; ++column) {
      keys.push_back({sheet, column, row});
    }
  }
  const auto off_middle = [&](const TileKey& key) { return distance(tile_box(key, viewport).centre(), part.centre()); };
  std::stable_sort(keys.begin(), keys.end(),
                   [&](const TileKey& a, const TileKey& b) { return off_middle(a) < off_middle(b); });
  return keys;
}

std::vector<TileKey> base_tiles(const ThemeHandle& theme, const city::Extent& extent) {
  constexpr double kWithRim = 1.1;
  const double half_m = kWithRim * std::max(extent.half_m.x, extent.half_m.y);
  const Sheet base{theme, octave_below(paint::kTilePx * geo::kMapPixelM / half_m)};
  return {{base, -1, -1}, {base, 0, -1}, {base, -1, 0}, {base, 0, 0}};
}

/// At rest, tiles are drawn 1:1. While zooming, tiles are enlarged from the power of two below, because shrunken tiles
/// would shimmer.
double sheet_zoom(const Camera& camera, double zoom) {
  const double resting = camera.resting_zoom();
  const bool nearly_there = zoom >= resting / 1.45 && zoom <= resting * 1.45;
  if (!camera.is_zooming() || (nearly_there && !camera.is_flying() && camera.viewport().zoom != resting))
    return resting;
  return zoom >= resting * 0.97 && octave_below(zoom) < resting ? resting : octave_below(zoom * 1.03);
}

}  // namespace parisians::view
