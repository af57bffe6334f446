#include "bridge_sides.hpp"
#include "layers/edges.hpp"
#include "relief_layers.hpp"

namespace parisians::paint {

using city::Feature;
using city::FeatureKind;
using city::Ground;
using geo::Vec2;

namespace {

constexpr float kQuayDropM = 2.6F;

void paint_quays(Oblique& oblique) {
  constexpr city::GroundSet kWild{Ground::park, Ground::forest, Ground::outside};
  TileContext& context = oblique.context;
  std::vector<Hanging> walls;
  for (const Feature* bank : context.of(FeatureKind::bank)) {
    const geo::LineView line = context.features->ring(*bank);
    for (size_t i = 1; i < line.size(); ++i) {
      const Vec2 waterward = right_of(unit(line[i] - line[i - 1]));
      const Vec2 outward = context.theme->mirrored(waterward);
      const bool is_wild = kWild.has(context.city.ground.at(lerp(line[i - 1], line[i], 0.5F) - waterward * 2));
      const float drop_m = bank->rank == 1 || is_wild ? 0.45F : kQuayDropM;
      if (outward.y > 0)
        walls.push_back({context.to_px(line[i - 1]), context.to_px(line[i]), {0, context.px(drop_m)}, outward});
    }
  }
  for (const Hanging& wall : walls)
    add_either_way(context.shapes, std::array{wall.from, wall.to, wall.at(1, 1.6F), wall.at(0, 1.6F)});
  context.ink(context.theme->ripple.faded(0.22F));
  paint_masonry(oblique, walls, brightened(context.theme->relief.stone, 0.9F), 0.18F);
  for (const Hanging& wall : walls) {
    const int courses = wall.drop.y > 14 ? 4 : 0;
    for (int course = 0; course < courses; ++course) {
      const float top = static_cast<float>(course) / static_cast<float>(courses);
      context.shapes.bar(wall.at(0, top), wall.at(1, top), 0.5F * context.weight);
      TileContext::pace_out(std::array{wall.at(0, top), wall.at(1, top)}, context.px(course % 2 == 0 ? 0.4F : 1.3F),
                            context.px(1.8F), wall.drop.y, [&](geo::Pose pose) {
                              context.shapes.bar(pose.at, pose.at + wall.drop / static_cast<float>(courses),
                                                 0.5F * context.weight);
                            });
    }
  }
  context.ink(context.theme->bank.faded(0.28F));
  for (const Hanging& wall : walls) context.shapes.bar(wall.at(0, 1), wall.at(1, 1), context.weight);
  context.ink(context.theme->bank.faded(0.7F));
}

/// Each lamp by the water lays a column of broken light down the sheet.
void paint_reflections(TileContext& context, std::span<const Hanging> bridge_sides) {
  constexpr float kApartM = 19;
  constexpr float kLongestM = 18;
  const float step_px = std::max(context.px(0.55F), 2.0F);
  const SheetPx corner = context.canvas.corner();
  const auto add_column = [&](Vec2 top, float share) {
    const auto salt = static_cast<uint32_t>(geo::floor_int((top.x + static_cast<float>(corner.x)) / context.px(7)));
    const int dashes =
        geo::round_int(context.px(kLongestM) * share * (0.75F + 0.25F * geo::speckle(0, 0, salt)) / step_px);
    for (int dash = 0; dash < dashes; ++dash) {
      const float down = static_cast<float>(dash) / static_cast<float>(dashes);
      const Vec2 middle = top + Vec2{context.px(geo::speckle(dash, 1, salt) - 0.5F) * (0.5F + 1.6F * down),
                                     static_cast<float>(dash) * step_px};
      const Vec2 half{context.px(0.6F + 1.7F * geo::speckle(dash, 2, salt)) * (1 - 0.5F * down), 0};
      context.shapes.bar(middle - half, middle + half, step_px * 0.55F * (1 - 0.6F * down));
    }
  };
  for (const float share : {1.0F, 0.5F}) {
    for (const Feature* bank : context.of(FeatureKind::bank)) {
      if (bank->rank != 0) continue;
      TileContext::pace_out(
          context.ring_px(*bank), context.px(kApartM / 2), context.px(kApartM), context.px(kLongestM + 4),
          [&](geo::Pose pose) {
            const Vec2 outward = right_of(pose.forward) * context.handedness;
            const Ground behind = context.city.ground.at(context.to_m(pose.at - outward * context.px(3)));
            if (outward.y > -0.3F && behind != Ground::forest && behind != Ground::park)
              add_column(pose.at + outward * context.px(1.5F) + Vec2{0, context.px(kQuayDropM)}, share);
          });
    }
    for (const Hanging& side : bridge_sides) add_column(side.at(0, 1.1F), share * 0.7F);
    context.ink(context.theme->lamps.faded(0.5F));
  }
}

}  // namespace

void paint_waterside(Oblique& oblique) {
  TileContext& context = oblique.context;
  if (context.of(FeatureKind::water).empty()) return;
  context.add_areas(FeatureKind::water);
  context.shapes.take(context.spare);
  context.clip = &context.spare;
  const BridgeSides sides = context.near ? BridgeSides::of(context) : BridgeSides();
  if (context.theme->lamps.a > 0 && context.px_per_m > 0.4F) paint_reflections(context, sides.spans);
  if (context.px_per_m > 0.3F) paint_quays(oblique);
  paint_bridge_sides(oblique, sides);
  context.clip = nullptr;
}

}  // namespace parisians::paint
