#pragma once

#include <optional>

#include "parisians/paint/text/label_layout.hpp"
#include "tile_context.hpp"

namespace parisians::paint {

/// Letters a tile. A label that crosses an edge is drawn on both tiles, and so is whole.
class LabelPainter {
 public:
  /// Letters the map's own names, and `more`. Returns points strung along them, in pixels of the tile.
  std::vector<geo::Vec2> paint(TileContext& context, std::span<const Label> more);
  LabelLayout& layout(const TileContext& context);
  /// To be called when the zoom or the theme changes.
  void forget() { layout_.reset(); }

 private:
  std::optional<LabelLayout> layout_;
};

}  // namespace parisians::paint
