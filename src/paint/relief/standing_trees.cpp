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
  pen.fill(mixed_colour(theme.tree_ink, theme.kerb, 0.4F).faded(1));
  draw_crown(pen, theme, foot - Vec2{0, kCrownRise * radius}, radius, variety, shadowward, false);
  return pen.image();
}

}  // namespace

void add_tree_shadows(Oblique& oblique) {
  constexpr float kFarthestM = 9;
  TileContext& context = oblique.context;
  for_trees(context, [&](Vec2 foot, float radius, uint64_t) {
    radius *= kCrownShare;
    const Vec2 cast = oblique.cast(kCrownRise * radius);
    const float reach = std::min(length(cast), context.px(kFarthestM));
    // The shadow of a ball is longer than it is wide, the more so as the sun sinks.
    const Vec2 half = unit(cast) * (0.3F * reach);
    const Vec2 middle = foot + unit(cast) * (0.85F * reach);
    if (radius < 4) return context.shapes.disc(middle, 0.85F * radius);
    context.shapes.stroke(std::array{middle - half, middle + half}, 1.6F * radius);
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
