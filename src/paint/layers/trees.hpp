#pragma once

#include <functional>
#include <map>

#include "raster/pen.hpp"
#include "tile_context.hpp"

namespace parisians::paint {

/// Calls `visit(foot_px, radius_px, variety)` for each tree that shows, from north to south.
void for_trees(const TileContext& context, const std::function<void(geo::Vec2, float, uint64_t)>& visit);

/// Sprites are drawn in steps of size, five to an octave.
inline int tree_size_of(float radius_px) { return geo::round_int(std::log2(radius_px) * 5); }
inline float tree_radius_of(int size) { return std::exp2(static_cast<float>(size) / 5); }

/// A tree's crown as an engraver draws it: a scalloped edge, plain on the lit side and shaded with curls on the other.
void draw_crown(const Pen& pen, const Theme& theme, geo::Vec2 centre, float radius, uint64_t variety,
                geo::Vec2 shadowward, bool casts_shadow);

/// Paints trees from above, by drawing one sprite for each size and variety and stamping it wherever such a tree
/// stands.
class TreePainter {
 public:
  void paint(TileContext& context);
  void forget() { sprites_.clear(); }

 private:
  std::map<std::pair<int, uint64_t>, Image> sprites_;
};

}  // namespace parisians::paint
