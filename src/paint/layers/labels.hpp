#pragma once

#include <optional>

#include "parisians/paint/text/label_layout.hpp"
#include "tile_context.hpp"

namespace parisians::paint {

/// Paints a tile's labels. A label that crosses a tile edge is drawn on both tiles, so it appears whole.
class LabelPainter {
 public:
  /// Paints the map's own labels and those in `more`. Returns sample points along them, in pixels of the tile.
  std::vector<geo::Vec2> paint(TileContext& context, std::span<const Label> more);
  LabelLayout& layout(const TileContext& context);
  /// Drops the cached layout. Call it when the zoom or the theme changes.
  void forget() { layout_.reset(); }

 private:
  std::optional<LabelLayout> layout_;
};

}  // namespace parisians::paint
