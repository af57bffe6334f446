#include "trees.hpp"

#include "parisians/base/random.hpp"

namespace parisians::paint {

using geo::Vec2;

void draw_crown(const Pen& pen, const Theme& theme, Vec2 centre, float radius, uint64_t variety, Vec2 shadowward,
                bool casts_shadow) {
  base::Random random(variety, 7);
  const int lobes = std::clamp(geo::round_int(4 + std::sqrt(radius) * 1.7F), 5, 15);
  const float start = random.between(0, geo::kPi);
  geo::Line notches;
  for (int i = 0; i < lobes; ++i) {
    const float angle =
        start + 2 * geo::kPi * (static_cast<float>(i) + random.between(-0.22F, 0.22F)) / static_cast<float>(lobes);
    notches.push_back(geo::polar(angle) * (radius * random.between(0.76F, 0.9F)));
  }
  const auto lobe = [&](Vec2 a, Vec2 b) {
    const Vec2 out = -right_of(b - a) * 0.48F;
    pen.curve(a + out, b + out, b);
  };
  const auto crown = [&](Vec2 middle, float scale) {
    pen.move(middle + notches.back() * scale);
    for (size_t i = 0, j = notches.size() - 1; i < notches.size(); j = i++)
      lobe(middle + notches[j] * scale, middle + notches[i] * scale);
  };
  const float line_px = std::clamp(0.2F * std::sqrt(radius) + 0.1F, 0.4F, 1.5F);

  if (casts_shadow) {
    crown(centre + shadowward * (radius * 0.36F), 0.98F);
    pen.fill(theme.shadow);
  }
  crown(centre, 1);
  pen.fill(theme.tree_shade);
  cairo_save(pen.context());
  crown(centre, 1);
  cairo_clip(pen.context());
  crown(centre - shadowward * (radius * 0.24F), 0.9F);
  pen.fill(theme.tree);
  for (int i = 0; radius > 6 && i < geo::round_int(radius * 1.3F); ++i) {
    const Vec2 outward = geo::polar(random.between(0, 2 * geo::kPi));
    const float out = std::sqrt(random.unit()) * 0.74F;
    const Vec2 at = centre + outward * (radius * out);
    const Vec2 half = right_of(outward) * (std::sqrt(radius) * random.between(0.35F, 0.6F));
    if (random.unit() > 0.3F + dot(outward, shadowward) * out * 1.3F) continue;
    pen.move(at - half);
    lobe(at - half, at + half);
    pen.stroke(theme.tree_ink.faded(0.75F), line_px * 0.7F);
  }
  cairo_restore(pen.context());
  crown(centre, 1);
  pen.stroke(theme.tree_ink, line_px);
}

void for_trees(const TileContext& context, const std::function<void(Vec2, float, uint64_t)>& visit) {
  constexpr uint64_t kVarieties = 7;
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
    visit(context.to_px(tree->box.centre()), radius, (mark >> 20U) % (radius > 60 ? 2 : kVarieties));
  }
}

void TreePainter::paint(TileContext& context) {
  for_trees(context, [&](Vec2 centre, float radius, uint64_t variety) {
    const int size = tree_size_of(radius);
    const auto [sprite, is_new] = sprites_.try_emplace({size, variety});
    if (is_new) {
      const int side = 2 * geo::ceil_int(tree_radius_of(size) * 1.45F + 2);
      const Pen pen(side, side);
      draw_crown(pen, *context.theme, Vec2{1, 1} * (static_cast<float>(side) / 2), tree_radius_of(size), variety,
                 kShadowward, true);
      sprite->second = pen.image();
    }
    context.canvas.stamp(sprite->second, centre);
  });
}

}  // namespace parisians::paint
