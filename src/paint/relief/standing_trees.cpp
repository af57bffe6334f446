#include "layers/trees.hpp"
#include "relief_layers.hpp"

namespace parisians::paint {

using geo::Vec2;

namespace {

constexpr float kCrownRise = TreeDrawing::kCrownRise;
/// A standing tree hides the ground behind it, so its crown is drawn smaller than on a flat map.
constexpr float kCrownShare = 0.82F;

Image draw_standing_tree(const Theme& theme, float radius, TreeSort sort, Vec2 shadowward) {
  const int width = 2 * geo::ceil_int(radius * 1.2F + 2);
  const int height = width / 2 + geo::ceil_int(kCrownRise * radius) + 2;
  const Pen pen(width, height);
  TreeDrawing(pen, theme, sort, radius, shadowward)
      .draw_standing({static_cast<float>(width) / 2, static_cast<float>(height - 2)});
  return pen.image();
}

}  // namespace

void clear_trees_for_names(TileContext& context, LabelLayout& layout) {
  // Every tile that has a tree must know of every name that touches its crown.
  constexpr float kReachM = 60;
  std::vector<const Label*> names = layout.shown_in(context.sheet_box().grown(context.px(kReachM)));
  // A street's name would leave a gap in its avenue.
  std::erase_if(names, [](const Label* name) { return name->feature->kind == city::FeatureKind::street_name; });
  context.drop(city::FeatureKind::tree, [&](const city::Feature& tree) {
    const float radius = kCrownShare * context.px(tree.size_m / 2);
    const Vec2 crown = context.sheet_box().min + context.to_px(tree.box.centre()) - Vec2{0, kCrownRise * radius};
    return std::ranges::any_of(names, [&](const Label* name) {
      const auto is_touched = [&](Vec2 bead) { return distance(bead, crown) < radius + 0.4F * name->size_px; };
      return name->box.grown(radius).contains(crown) && std::ranges::any_of(name->beads, is_touched);
    });
  });
}

void add_tree_shadows(Oblique& oblique) {
  constexpr float kFarthestM = 9;
  TileContext& context = oblique.context;
  geo::Line outline;
  for_trees(context, [&](Vec2 foot, float radius, TreeSort sort) {
    radius *= kCrownShare;
    const Vec2 cast = oblique.cast(kCrownRise * radius);
    const float reach = std::min(length(cast), context.px(kFarthestM));
    // The shadow of a ball is longer than it is wide, the more so as the sun sinks.
    const Vec2 along = unit(cast);
    const Vec2 middle = foot + along * (0.85F * reach);
    context.shapes.bar(foot, middle, 0.18F * radius);
    if (sort.foliage_in(*context.theme).leaf < 0.5F) {
      for (const float aside : {-0.8F, -0.35F, 0.0F, 0.35F, 0.8F}) {
        const Vec2 tip = along * ((0.9F - 0.6F * aside * aside) * radius) + right_of(along) * (aside * radius);
        context.shapes.bar(lerp(foot, middle, 0.6F), middle + tip, 0.09F * radius);
      }
      return;
    }
    if (sort.is_conifer) radius *= 0.65F;
    const int points = radius < 7 ? 8 : 36;
    outline.clear();
    for (int i = 0; i < points; ++i) {
      const Vec2 turn = geo::polar(2 * geo::kPi * static_cast<float>(i) / static_cast<float>(points));
      const float lobe = i % 3 == 0 && points > 8 ? 0.8F + 0.12F * geo::speckle(i, 0, sort.variety) : 1;
      outline.push_back(
          middle +
          (along * (turn.x * (0.85F * radius + 0.28F * reach)) + right_of(along) * (turn.y * 0.85F * radius)) * lobe);
    }
    context.shapes.polygon(outline);
  });
}

void StandingTrees::paint(Oblique& oblique) {
  TileContext& context = oblique.context;
  // The crown is lit from above as well as from the sun's side.
  const Vec2 shadowward = unit(Vec2{unit(oblique.cast(1)).x * context.theme->light.strength, 0.9F});
  for_trees(context, [&](Vec2 foot, float radius, TreeSort sort) {
    const int size = tree_size_of(radius * kCrownShare);
    const auto [sprite, is_new] = sprites_.try_emplace({size, sort});
    if (is_new) sprite->second = draw_standing_tree(*context.theme, tree_radius_of(size), sort, shadowward);
    const Image& image = sprite->second;
    oblique.depths.stand(image, {geo::round_int(foot.x) - image.width / 2, geo::round_int(foot.y) - image.height + 2},
                         foot.y + 0.5F * radius);
  });
}

}  // namespace parisians::paint
