#include "layers/layers.hpp"
#include "relief_layers.hpp"

namespace parisians::paint {

using city::Feature;
using geo::Vec2;

void paint_far_blocks(Oblique& oblique, const Landmarks& landmarks) {
  TileContext& context = oblique.context;
  const Theme& theme = *context.theme;
  const Vernacular vernacular = vernacular_of(context.city.about.centre);
  const auto add_buildings = [&](auto&& wanted) {
    for (const Feature* building : context.of(city::FeatureKind::building)) {
      if (wanted(*building) && !landmarks.replaces(*building)) context.add_area(*building);
    }
  };
  // Streets are drawn wider than life, and the blocks give way to them.
  Mask& blocks = context.spare;
  add_buildings([](const Feature&) { return true; });
  context.shapes.take(blocks);
  add_far_streets(context);
  blocks.cut_out(context.take());

  const auto within_margin = [](float px) { return std::clamp(geo::round_int(px), -kMarginPx, kMarginPx); };
  const float rise_px = std::max(context.px(6), 0.9F);
  const Vec2 cast = oblique.cast(rise_px);
  const Vec2 shift = cast * (std::clamp(length(cast), 1.0F, float{kMarginPx}) / std::max(length(cast), 0.01F));
  context.mask.shift_of(blocks, within_margin(shift.x), within_margin(shift.y));
  const float closeness = geo::smoothstep(0.06F, 0.45F, context.px_per_m);
  context.canvas.fill(context.mask, theme.shadow.faded(theme.light.strength * (0.3F + 0.7F * closeness)));

  const auto [first, second, third] = usual_roofs(theme, vernacular);
  // Under a low sun the roofs are tilted toward it, as half their slopes are. At night they are darker than the
  // streets.
  const geo::Vec3 up{Vec2{0, 0.3F} + theme.mirrored(theme.light.toward.plan) *
                                         (0.45F * theme.light.warmth - 0.55F * static_cast<float>(theme.lamps.a) / 255),
                     1};
  context.canvas.fill(blocks, oblique.lit(mixed_colour(first, theme.relief.slate, 0.3F - 0.18F * closeness), up));
  context.clip = &blocks;
  if (context.px_per_m > 0.2F) {
    add_buildings([](const Feature& building) { return mark_of(building) % 10 < 3; });
    context.ink(oblique.lit(second, up).faded(0.8F));
    add_buildings([](const Feature& building) { return mark_of(building) % 10 > 7; });
    context.ink(oblique.lit(third, up).faded(0.8F));
  }
  context.clip = nullptr;
  context.canvas.fill(blocks, theme.roof_shade.faded(0.25F), Patterns::shared().wash);

  // Along the foot of each block runs a band of wall, under the darker line of its eaves.
  const int wall_px = std::clamp(geo::round_int(rise_px), 1, kMarginPx - 1);
  const geo::Vec3 south{{0, 1}, 0};
  context.mask.edge_of(blocks, 0, wall_px + 1);
  context.canvas.fill(context.mask, oblique.lit(brightened(third, 0.72F), south).faded(0.75F * closeness));
  context.mask.edge_of(blocks, 0, wall_px);
  context.canvas.fill(
      context.mask,
      oblique.lit(mixed_colour(theme.relief.stone, theme.relief.brick, 0.2F), south).faded(0.35F + 0.65F * closeness));
  context.canvas.fill(context.mask, theme.wall.faded(0.8F * closeness), Patterns::shared().stipple);
  context.canvas.fill(context.mask, theme.windows.faded(std::min(1.0F, 2 * theme.light.awake)),
                      Patterns::shared().stipple);
  for (const auto& [right, down, strength] : {std::tuple{0, 1, 0.5F}, {0, -1, 0.42F}, {1, 0, 0.42F}, {-1, 0, 0.3F}}) {
    context.mask.edge_of(blocks, right, down);
    context.canvas.fill(context.mask, theme.wall.faded(strength * (0.25F + 0.75F * closeness)));
  }
}

}  // namespace parisians::paint
