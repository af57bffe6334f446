#include "layers.hpp"
#include "parisians/base/random.hpp"
#include "raster/pen.hpp"

namespace parisians::paint {

using city::FeatureKind;
using geo::Vec2;

namespace {

/// A tree's crown as an engraver draws it: a scalloped edge, plain on the lit side and shaded with curls on the other.
Image draw_tree(const Theme& theme, float radius, uint64_t variety) {
  base::Random random(variety, 7);
  const int side = 2 * geo::ceil_int(radius * 1.45F + 2);
  const Pen pen(side, side);
  const Vec2 centre = Vec2{1, 1} * (static_cast<float>(side) / 2);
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

  crown(centre + kShadowward * (radius * 0.36F), 0.98F);
  pen.fill(theme.shadow);
  crown(centre, 1);
  pen.fill(theme.tree_shade);
  cairo_save(pen.context());
  crown(centre, 1);
  cairo_clip(pen.context());
  crown(centre - kShadowward * (radius * 0.24F), 0.9F);
  pen.fill(theme.tree);
  for (int i = 0; radius > 6 && i < geo::round_int(radius * 1.3F); ++i) {
    const Vec2 outward = geo::polar(random.between(0, 2 * geo::kPi));
    const float out = std::sqrt(random.unit()) * 0.74F;
    const Vec2 at = centre + outward * (radius * out);
    const Vec2 half = right_of(outward) * (std::sqrt(radius) * random.between(0.35F, 0.6F));
    if (random.unit() > 0.3F + dot(outward, kShadowward) * out * 1.3F) continue;
    pen.move(at - half);
    lobe(at - half, at + half);
    pen.stroke(theme.tree_ink.faded(0.75F), line_px * 0.7F);
  }
  cairo_restore(pen.context());
  crown(centre, 1);
  pen.stroke(theme.tree_ink, line_px);
  return pen.image();
}

/// Car parks and airfields, in the colours of the roads.
void paint_hardstandings(TileContext& context) {
  const Theme& theme = *context.theme;
  for (const auto& [kind, colour] :
       {std::pair{FeatureKind::car_park, theme.carriageway}, {FeatureKind::airfield, theme.motorway}}) {
    if (context.of(kind).empty()) continue;
    for (const city::Feature* area : context.of(kind)) context.add_outline(*area, 1.4F * context.weight);
    context.ink(theme.kerb);
    context.add_areas(kind);
    context.ink(colour);
    if (kind == FeatureKind::car_park)
      context.canvas.fill(context.mask, theme.kerb.faded(0.5F), Patterns::shared().hatch);
  }
  if (context.of(FeatureKind::runway_axis).empty()) return;
  const float dash_px = context.px(18);
  for (const city::Feature* axis : context.of(FeatureKind::runway_axis)) {
    TileContext::pace_out(context.ring_px(*axis), dash_px, 2 * dash_px, dash_px, [&](geo::Pose pose) {
      const Vec2 half = pose.forward * (dash_px / 2);
      context.shapes.bar(pose.at - half, pose.at + half, std::max(context.px(0.9F), 1.0F));
    });
  }
  context.ink(theme.kerb);
}

}  // namespace

void paint_greens(TileContext& context) {
  const Theme& theme = *context.theme;
  const Patterns& patterns = Patterns::shared();
  const bool close = context.px_per_m > 2.5F;
  const auto lay = [&](FeatureKind kind, Colour colour, const Pattern& marks, float strength) {
    if (context.of(kind).empty()) return;
    context.add_areas(kind);
    context.ink(colour);
    context.canvas.fill(context.mask, theme.green_ink.faded(0.16F), patterns.wash);
    context.canvas.fill(context.mask, theme.green_ink.faded(strength), marks);
  };
  const auto pave = [&](uint8_t rank) {
    for (const city::Feature* square : context.of(FeatureKind::square)) {
      if (square->rank == rank) context.add_area(*square);
    }
    context.ink(theme.square);
    if (context.px_per_m > 1.5F) context.canvas.fill(context.mask, theme.kerb.faded(0.55F), patterns.setts);
  };
  if (close) {
    context.shapes.bar({0, kSidePx / 2.0F}, {kSidePx, kSidePx / 2.0F}, kSidePx);
    context.canvas.fill(context.take(), theme.kerb.faded(0.4F), patterns.stipple);
  }
  lay(FeatureKind::rail_yard, theme.land, patterns.stipple, 0.5F);
  lay(FeatureKind::farmland, theme.lawn.faded(0.3F), patterns.furrows, 0.45F);
  pave(1);
  lay(FeatureKind::park, theme.park, patterns.stipple, 0.5F);
  lay(FeatureKind::cemetery, theme.park, context.px_per_m > 0.2F ? patterns.crosses : patterns.stipple, 0.8F);
  pave(0);
  lay(FeatureKind::forest, theme.forest, patterns.stipple, 1);
  lay(FeatureKind::lawn, theme.lawn, close ? patterns.tufts : patterns.stipple, close ? 0.85F : 0.4F);
  lay(FeatureKind::pitch, theme.lawn, patterns.rules, 0.25F);
  lay(FeatureKind::sand, theme.sand, patterns.stipple, 0.6F);
  if (!context.of(FeatureKind::wetland).empty()) {
    context.add_areas(FeatureKind::wetland);
    context.ink(theme.lawn.faded(0.5F));
    context.canvas.fill(context.mask, theme.water.faded(0.55F));
    context.canvas.fill(context.mask, theme.ripple.faded(0.8F),
                        context.px_per_m > 0.2F ? patterns.reeds : patterns.rules);
  }
  paint_hardstandings(context);

  if (context.px_per_m < 0.2F) return;
  for (const auto kind : {FeatureKind::park, FeatureKind::cemetery, FeatureKind::lawn, FeatureKind::pitch,
                          FeatureKind::sand, FeatureKind::farmland}) {
    for (const city::Feature* green : context.of(kind)) {
      if (context.px(length(green->box.size())) > 14) context.add_outline(*green, context.weight * 0.7F);
    }
  }
  context.ink(theme.green_ink);
}

void TreePainter::paint(TileContext& context) {
  constexpr uint64_t kVarieties = 7;
  if (context.theme->tree.a == 0) return;
  for (const city::Feature* tree : context.of(FeatureKind::tree)) {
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
    const int size = geo::round_int(std::log2(radius) * 5);
    const auto [sprite, is_new] = sprites_.try_emplace({size, (mark >> 20U) % (radius > 60 ? 2 : kVarieties)});
    if (is_new)
      sprite->second = draw_tree(*context.theme, std::exp2(static_cast<float>(size) / 5), sprite->first.second);
    context.canvas.stamp(sprite->second, context.to_px(tree->box.centre()));
  }
}

}  // namespace parisians::paint
