#pragma once

#include <map>

#include "shopfronts.hpp"
#include "tile_context.hpp"

namespace parisians::paint {

/// Paints the street furniture at venues' doors, at close zoom: tables, awnings, stairs and signs.
class FixturePainter {
 public:
  /// Tables, chairs, benches and the Métro's stairs.
  void paint_furniture(TileContext& context);
  void paint_awnings(TileContext& context);
  void paint_signs(TileContext& context, const LabelLayout& map_labels);
  /// The names that go with the signs just painted.
  [[nodiscard]] std::vector<Label> names(const TileContext& context, LabelLayout& map_labels) const;
  /// Drops the cached sprites. Call it when the zoom or the theme changes.
  void forget() { sprites_.clear(); }

 private:
  std::vector<const Shopfront*> fronts_on(const TileContext& context);

  std::optional<Shopfronts> fronts_;
  std::map<city::PlaceKind, Image> sprites_;
};

}  // namespace parisians::paint
