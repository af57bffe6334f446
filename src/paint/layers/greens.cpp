#include "layers.hpp"

namespace parisians::paint {

using city::FeatureKind;
using geo::Vec2;

namespace {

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
    const geo::LineView line = context.ring_px(*axis);
    TileContext::pace_out(geo::slice(line, 0, std::max(geo::length(line) - dash_px, 1.0F)), dash_px, 2 * dash_px,
                          dash_px, [&](geo::Pose pose) {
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

}  // namespace parisians::paint
