#include "relief_layers.hpp"

namespace parisians::paint {

using city::PierKind;
using geo::Vec2;

namespace {

constexpr geo::Vec3 kDeckNormal{{}, 1};

/// The sides between the deck's edge and the water, which is `drop_px` further down the sheet.
void add_freeboard(Rasteriser& shapes, geo::LineView ring, float drop_px) {
  for (size_t i = 0; i < ring.size(); ++i) {
    const auto [left, right] =
        std::minmax(ring[i], ring[(i + 1) % ring.size()], [](Vec2 a, Vec2 b) { return a.x < b.x; });
    shapes.polygon(std::array{left, right, right + Vec2{0, drop_px}, left + Vec2{0, drop_px}});
  }
}

/// The seams between planks that run `along`, over all of `ring`.
void add_seams(TileContext& context, geo::LineView ring, Vec2 along) {
  const geo::Box box = geo::bounds(ring);
  const float reach_px = length(box.size()) / 2;
  const Vec2 across = right_of(along) * reach_px;
  TileContext::pace_out(std::array{box.centre() - across, box.centre() + across}, 0, std::max(context.px(0.5F), 3.0F),
                        reach_px, [&](geo::Pose seam) {
                          context.shapes.bar(seam.at - along * reach_px, seam.at + along * reach_px,
                                             0.5F * context.weight);
                        });
}

}  // namespace

void paint_moorings(Oblique& oblique) {
  TileContext& context = oblique.context;
  const Theme& theme = *context.theme;
  const Theme::Relief& made_of = theme.relief;
  const Colour timber = mixed_colour(mixed_colour(made_of.stone, made_of.brick, 0.16F), made_of.dark, 0.08F);
  const std::array hull_paints{made_of.dark, made_of.slate, mixed_colour(made_of.copper, made_of.dark, 0.45F),
                               mixed_colour(made_of.tile, made_of.dark, 0.4F)};
  for (const city::Feature* pier : context.of(city::FeatureKind::pier)) {
    if (pier->rank == static_cast<uint8_t>(PierKind::masonry)) continue;
    const bool is_hull = pier->rank == static_cast<uint8_t>(PierKind::hull);
    const Colour paint = is_hull ? hull_paints[mark_of(*pier) % hull_paints.size()] : made_of.iron;
    add_freeboard(context.shapes, context.ring_px(*pier), context.px(is_hull ? 1.0F : 0.45F));
    context.ink(oblique.lit(paint, {{0, 1}, 0}));

    context.add_area(*pier);
    context.shapes.take(context.spare);
    context.canvas.fill(context.spare,
                        mixed_colour(oblique.lit(timber, kDeckNormal), theme.snow, theme.sky.snow_cover));
    context.clip = &context.spare;
    if (!oblique.is_coarse()) {
      const geo::LineView ring = context.ring_px(*pier);
      const Vec2 lengthwise = geo::long_axis(ring);
      add_seams(context, ring, is_hull ? lengthwise : right_of(lengthwise));
      context.ink(theme.bank.faded(0.3F));
    }
    context.add_outline(*pier, context.px(is_hull ? 0.8F : 0.3F));
    context.ink(oblique.lit(paint, kDeckNormal));
    context.clip = nullptr;
  }
}

}  // namespace parisians::paint
