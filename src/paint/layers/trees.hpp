#pragma once

#include <functional>
#include <map>

#include "tile_context.hpp"
#include "tree_drawing.hpp"

namespace parisians::paint {

/// Calls `visit(foot_px, radius_px, sort)` for each tree that shows, from north to south.
void for_trees(const TileContext& context, const std::function<void(geo::Vec2, float, TreeSort)>& visit);

/// Sprites are drawn in steps of size, five to an octave.
inline int tree_size_of(float radius_px) { return geo::round_int(std::log2(radius_px) * 5); }
inline float tree_radius_of(int size) { return std::exp2(static_cast<float>(size) / 5); }

/// Paints trees from above, by drawing one sprite for each size and sort and stamping it wherever such a tree
/// stands.
class TreePainter {
 public:
  void paint(TileContext& context);
  void forget() { sprites_.clear(); }

 private:
  std::map<std::pair<int, TreeSort>, Image> sprites_;
};

}  // namespace parisians::paint
