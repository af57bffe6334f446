#include "layers/edges.hpp"
#include "relief_layers.hpp"

namespace parisians::paint {

using city::Feature;
using city::FeatureKind;
using city::Ground;
using geo::Vec2;

namespace {

constexpr float kQuayDropM = 2.6F;
constexpr float kBridgeDropM = 5;

void add_either_way(Rasteriser& shapes, geo::LineView ring) {
  shapes.polygon(ring, geo::signed_area(ring) < 0 ? -1 : 1);
}

/// A straight stretch of wall that hangs from the line `from`-`to`, in canvas pixels.
struct Hanging {
  Vec2 from;
  Vec2 to;
  Vec2 drop;
  Vec2 outward;

  [[nodiscard]] Vec2 at(float along, float down) const { return lerp(from, to, along) + drop * down; }
};

void paint_masonry(Oblique& oblique, std::span<const Hanging> walls, Colour stone, float flood) {
  TileContext& context = oblique.context;
  // Walls are sorted into a few tones, so that each tone is one fill.
  constexpr int kTones = 5;
  const auto tone_of = [](const Hanging& wall) { return geo::round_int((wall.outward.x + 1) * (kTones - 1) / 2); };
  for (int tone = 0; tone < kTones; ++tone) {
    if (std::ranges::none_of(walls, [&](const Hanging& wall) { return tone_of(wall) == tone; })) continue;
    for (const Hanging& wall : walls) {
      if (tone_of(wall) == tone)
        add_either_way(context.shapes, std::array{wall.from, wall.to, wall.at(1, 1), wall.at(0, 1)});
    }
    const float x = 0.9F * (2 * static_cast<float>(tone) / (kTones - 1) - 1);
    context.ink(oblique.lit(stone, {{x, std::sqrt(1 - x * x)}, 0}, flood));
  }
}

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

/// The distances along a bridge's `edge` of its abutments and piers: under its bastions if it has any, or else even.
std::vector<float> piers_along(const TileContext& context, geo::LineView edge, float start_m, float span_m) {
  std::vector<float> piers_m{start_m, start_m + span_m};
  for (const Feature* pier : context.features->find(geo::bounds(edge).grown(4))) {
    const Vec2 middle = pier->box.centre();
    if (pier->kind != FeatureKind::pier || length(pier->box.size()) > 20 || geo::distance_to_line(edge, middle) > 4)
      continue;
    const float along_m = dot(middle - edge.front(), unit(edge.back() - edge.front()));
    if (along_m > start_m + 4 && along_m < start_m + span_m - 4) piers_m.push_back(along_m);
  }
  const int arches = piers_m.size() > 2 ? 0 : geo::round_int(span_m / 21);
  for (int pier = 1; pier < arches; ++pier)
    piers_m.push_back(start_m + span_m * static_cast<float>(pier) / static_cast<float>(arches));
  std::ranges::sort(piers_m);
  return piers_m;
}

/// The sides of the bridges that stand over water and are not turned away from the viewer.
std::vector<Hanging> bridge_sides(const TileContext& context) {
  const auto is_wet = [&](Vec2 at, Vec2 outward) {
    return context.city.ground.at(at + outward * 2.5F) == Ground::water ||
           context.city.ground.at(at + outward * 7) == Ground::water;
  };
  std::vector<Hanging> sides;
  for (const Feature* deck : context.of(FeatureKind::deck)) {
    const geo::LineView line = context.features->ring(*deck);
    const Vec2 forward = unit(line.back() - line.front());
    for (const float side : {-1.0F, 1.0F}) {
      const Vec2 outward = context.theme->mirrored(right_of(forward) * side);
      const geo::Line edge = geo::offset(line, side * deck->size_m / 2);
      const float length_m = geo::length(edge);
      if (outward.y < 0 || length_m < 10) continue;
      // The whole deck is searched, however little of it is on the tile, so that all tiles agree on its arches.
      constexpr int kSamples = 60;
      std::vector<float> wet_m;
      for (int i = 0; i <= kSamples; ++i) {
        const float along_m = length_m * static_cast<float>(i) / kSamples;
        if (is_wet(pose_along(edge, along_m).at, right_of(forward) * side)) wet_m.push_back(along_m);
      }
      if (wet_m.size() < 8) continue;
      const float span_m = wet_m.back() - wet_m.front() + 2;
      // A bridge that runs up the sheet would be seen edge on, so its side leans outward.
      const float size = std::clamp(span_m / 40, 0.4F, 1.0F) * (deck->size_m < 6 ? 0.7F : 1);
      const Vec2 drop = (Vec2{0, kBridgeDropM} + outward * (3.6F * (1 - outward.y))) * context.px(size);
      const std::vector<float> piers_m = piers_along(context, edge, wet_m.front() - 1, span_m);
      for (size_t i = 1; i < piers_m.size(); ++i)
        sides.push_back({context.to_px(pose_along(edge, piers_m[i - 1]).at),
                         context.to_px(pose_along(edge, piers_m[i]).at), drop, outward});
    }
  }
  return sides;
}

void paint_arches(Oblique& oblique, std::span<const Hanging> sides) {
  TileContext& context = oblique.context;
  const Theme& theme = *context.theme;
  const auto arch_of = [](const Hanging& side, float grown) {
    geo::Line curve;
    for (int step = 0; step <= 14; ++step) {
      const Vec2 turn = geo::polar(geo::kPi * static_cast<float>(step) / 14);
      curve.push_back(side.at(0.5F + turn.x * (0.41F + grown / 4), 1 - turn.y * (0.72F + grown)));
    }
    return curve;
  };
  paint_masonry(oblique, sides, theme.relief.stone, 0.7F);
  for (const Hanging& side : sides) add_either_way(context.shapes, arch_of(side, 0));
  context.ink(theme.water);
  context.canvas.fill(context.mask,
                      theme.filtered(brightened(theme.relief.dark, theme.lamps.a > 0 ? 0.25F : 1)).faded(0.55F));
  for (const Hanging& side : sides) {
    const geo::Line curve = arch_of(side, 0);
    context.shapes.stroke(curve, context.weight);
    context.shapes.bar(side.at(0, 1), curve.back(), context.weight);
    context.shapes.bar(side.at(1, 1), curve.front(), context.weight);
    if (context.px_per_m > 3) context.shapes.stroke(arch_of(side, 0.14F), 0.5F * context.weight);
  }
  context.ink(theme.bank.faded(0.85F));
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
  const std::vector<Hanging> sides = context.near ? bridge_sides(context) : std::vector<Hanging>();
  if (context.theme->lamps.a > 0 && context.px_per_m > 0.4F) paint_reflections(context, sides);
  if (context.px_per_m > 0.3F) paint_quays(oblique);
  paint_arches(oblique, sides);
  context.clip = nullptr;
}

}  // namespace parisians::paint
