#include "layers/trees.hpp"
#include "relief_layers.hpp"

namespace parisians::paint {

using geo::Vec2;

namespace {

/// From the foot of a tree to the middle of its crown, in radii of the crown.
constexpr float kCrownRise = 1.5F;
/// A standing tree hides the ground behind it, so its crown is drawn smaller than on a flat map.
constexpr float kCrownShare = 0.82F;

Image draw_standing_tree(const Theme& theme, float radius, uint64_t variety, Vec2 shadowward) {
  const int width = 2 * geo::ceil_int(radius * 1.2F + 2);
  const int height = width / 2 + geo::ceil_int(kCrownRise * radius) + 2;
  const Pen pen(width, height);
  const Vec2 foot{static_cast<float>(width) / 2, static_cast<float>(height - 2)};
  const float half = std::max(0.1F * radius, 0.45F);
  const Vec2 fork = foot - Vec2{0, radius};
  pen.ring(std::array{foot - Vec2{1.5F * half, 0}, foot - Vec2{half, 0.15F * radius}, fork - Vec2{0.8F * half, 0},
                      fork + Vec2{0.8F * half, 0}, foot + Vec2{half, -0.15F * radius}, foot + Vec2{1.5F * half, 0}});
  pen.fill(mixed_colour(theme.tree_ink, theme.kerb, 0.4F));
  Theme tinted = theme;
  for (Colour* leaves : {&tinted.tree, &tinted.tree_shade})
    *leaves = mixed_colour(*leaves, theme.filtered(brightened(theme.relief.dusk, 0.72F)), 0.3F * theme.light.warmth);
  draw_crown(pen, tinted, foot - Vec2{0, kCrownRise * radius}, radius, variety, shadowward, false);
  return pen.image();
}

}  // namespace

void add_tree_shadows(Oblique& oblique) {
  constexpr float kFarthestM = 9;
  TileContext& context = oblique.context;
  geo::Line outline;
  for_trees(context, [&](Vec2 foot, float radius, uint64_t variety) {
    radius *= kCrownShare;
    const Vec2 cast = oblique.cast(kCrownRise * radius);
    const float reach = std::min(length(cast), context.px(kFarthestM));
    // The shadow of a ball is longer than it is wide, the more so as the sun sinks.
    const Vec2 along = unit(cast);
    const Vec2 middle = foot + along * (0.85F * reach);
    const int points = radius < 7 ? 8 : 36;
    outline.clear();
    for (int i = 0; i < points; ++i) {
      const Vec2 turn = geo::polar(2 * geo::kPi * static_cast<float>(i) / static_cast<float>(points));
      const float lobe = i % 3 == 0 && points > 8 ? 0.8F + 0.12F * speckle(i, 0, static_cast<uint32_t>(variety)) : 1;
      outline.push_back(
          middle +
          (along * (turn.x * (0.85F * radius + 0.28F * reach)) + right_of(along) * (turn.y * 0.85F * radius)) * lobe);
    }
    context.shapes.polygon(outline);
    context.shapes.bar(foot, middle, 0.18F * radius);
  });
}

void StandingTrees::paint(Oblique& oblique) {
  TileContext& context = oblique.context;
  // The crown is lit from above as well as from the sun's side.
  const Vec2 shadowward = unit(Vec2{unit(oblique.cast(1)).x * context.theme->light.strength, 0.9F});
  for_trees(context, [&](Vec2 foot, float radius, uint64_t variety) {
    const int size = tree_size_of(radius * kCrownShare);
    const auto [sprite, is_new] = sprites_.try_emplace({size, variety});
    if (is_new) sprite->second = draw_standing_tree(*context.theme, tree_radius_of(size), variety, shadowward);
    const Image& image = sprite->second;
    oblique.depths.stand(image, {geo::round_int(foot.x) - image.width / 2, geo::round_int(foot.y) - image.height + 2},
                         foot.y + 0.5F * radius);
  });
}

}  // namespace parisians::paint
