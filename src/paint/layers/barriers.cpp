#include "layers.hpp"

namespace parisians::paint {

using city::BarrierKind;
using city::Feature;

namespace {

std::vector<const Feature*> barriers_of(const TileContext& context, BarrierKind kind) {
  std::vector<const Feature*> found;
  std::ranges::copy_if(context.of(city::FeatureKind::barrier), std::back_inserter(found),
                       [&](const Feature* barrier) { return barrier->rank == static_cast<uint8_t>(kind); });
  return found;
}

/// The strength of a barrier's ink. It fades as the view rises, or a suburb's fences would outweigh its houses.
float presence(const TileContext& context) { return 0.3F + 0.5F * geo::smoothstep(1, 5, context.px_per_m); }

/// A hairline, with a post every `spacing_m` at close zoom.
void paint_railings(TileContext& context, BarrierKind kind, float spacing_m) {
  const std::vector<const Feature*> railings = barriers_of(context, kind);
  if (railings.empty()) return;
  for (const Feature* railing : railings) {
    context.add_line(*railing, 0.55F * context.weight);
    if (context.px_per_m < 3) continue;
    const float radius_px = 0.85F * context.weight;
    TileContext::pace_out(context.ring_px(*railing), 0, context.px(spacing_m), radius_px,
                          [&](geo::Pose pose) { context.shapes.disc(pose.at, radius_px); });
  }
  context.ink(context.theme->wall.faded(presence(context)));
}

/// A band of `fill` between two lines of `edge`.
void paint_bands(TileContext& context, BarrierKind kind, Colour edge, Colour fill) {
  const std::vector<const Feature*> bands = barriers_of(context, kind);
  if (bands.empty()) return;
  for (const Feature* band : bands) context.add_line(*band, context.px(band->size_m) + 1.3F * context.weight);
  context.ink(edge.faded(presence(context)));
  for (const Feature* band : bands) context.add_line(*band, context.px(band->size_m));
  context.ink(fill);
  context.canvas.fill(context.mask, edge.faded(0.5F),
                      kind == BarrierKind::hedge ? Patterns::shared().stipple : Patterns::shared().hatch);
}

}  // namespace

void paint_barriers(TileContext& context) {
  const Theme& theme = *context.theme;
  paint_bands(context, BarrierKind::hedge, theme.tree_ink, theme.tree_shade);
  paint_railings(context, BarrierKind::fence, 2.5F);
  paint_bands(context, BarrierKind::wall, theme.wall, theme.land);
}

void paint_gates(TileContext& context) { paint_railings(context, BarrierKind::gate, 0.9F); }

void paint_subway_mouths(TileContext& context) {
  const auto mouths = context.of(city::FeatureKind::subway_mouth);
  if (mouths.empty()) return;
  const auto for_mouths = [&](auto&& add) {
    for (const Feature* mouth : mouths) {
      const geo::LineView line = context.ring_px(*mouth);
      add(line[0], unit(line[0] - line[1]), context.px(mouth->size_m));
    }
  };
  for (const float reach_m : {4.5F, 3.0F, 1.8F, 0.8F}) {
    for_mouths([&](geo::Vec2 at, geo::Vec2 out, float width_px) {
      context.shapes.bar(at, at + out * context.px(reach_m), width_px);
    });
    context.ink(context.theme->shadow);
  }
  for_mouths([&](geo::Vec2 at, geo::Vec2 out, float width_px) {
    const geo::Vec2 half = right_of(out) * (width_px / 2);
    const geo::Vec2 splay = right_of(out) * context.px(0.7F);
    const geo::Vec2 tip = at + out * context.px(2);
    context.shapes.stroke(std::array{tip - half - splay, at - half, at + half, tip + half + splay},
                          1.6F * context.weight);
  });
  context.ink(context.theme->wall);
}

}  // namespace parisians::paint
