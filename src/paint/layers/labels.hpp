#pragma once

#include <memory>

#include "parisians/paint/text/label_layout.hpp"
#include "tile_context.hpp"

namespace parisians::paint {

/// Paints a tile's labels. A label that crosses a tile edge is drawn on both tiles, so it appears whole.
class LabelPainter {
 public:
  /// Paints the map's own labels and those in `more`. Returns sample points along them, in pixels of the tile, and
  /// leaves the halo of those on land in `context.spare`.
  std::vector<geo::Vec2> paint(TileContext& context, std::span<const Label> more);
  /// Starts a new layout. Call it first, and whenever the zoom or the theme changes.
  void begin_sheet(const city::City& city, const Theme& theme, float px_per_m, std::vector<Silhouette> landmarks) {
    layout_ = std::make_unique<LabelLayout>(city, theme, px_per_m, std::move(landmarks));
  }
  LabelLayout& layout() { return *layout_; }

 private:
  std::unique_ptr<LabelLayout> layout_;
};

}  // namespace parisians::paint
