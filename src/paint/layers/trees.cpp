#include "trees.hpp"

namespace parisians::paint {

using geo::Vec2;

void for_trees(const TileContext& context, const std::function<void(Vec2, float, TreeSort)>& visit) {
  if (context.theme->tree.a == 0) return;
  for (const city::Feature* tree : context.of(city::FeatureKind::tree)) {
    const uint64_t mark = mark_of(*tree);
    float radius = context.px(tree->size_m / 2);
    // Trees too small to draw are thinned out, and a few at `kLeastRadius` stand for the rest.
    constexpr float kLeastRadius = 2.6F;
    if (radius < kLeastRadius) {
      if (tree->rank == 1 && radius < 1.6F) continue;
      if (tree->rank == 0 && static_cast<float>(mark % 1000) > 1000 * radius * radius / (kLeastRadius * kLeastRadius))
        continue;
      radius = tree->rank == 0 ? kLeastRadius : radius;
    }
    visit(context.to_px(tree->box.centre()), radius,
          {static_cast<uint8_t>((mark >> 20U) % (radius > 60 ? 2 : kTreeVarieties)), tree->is(city::Traits::kEvergreen),
           tree->is(city::Traits::kConifer)});
  }
}

void TreePainter::paint(TileContext& context) {
  for_trees(context, [&](Vec2 centre, float radius, TreeSort sort) {
    const int size = tree_size_of(radius);
    const auto [sprite, is_new] = sprites_.try_emplace({size, sort});
    if (is_new) {
      const int side = 2 * geo::ceil_int(tree_radius_of(size) * 1.45F + 2);
      const Pen pen(side, side);
      TreeDrawing(pen, *context.theme, sort, tree_radius_of(size), kShadowward)
          .draw_from_above(Vec2{1, 1} * (static_cast<float>(side) / 2));
      sprite->second = pen.image();
    }
    context.canvas.stamp(sprite->second, centre);
  });
}

}  // namespace parisians::paint
