#include "bridge_sides.hpp"

#include <ranges>

#include "parisians/paint/raster/blending.hpp"

namespace parisians::paint {

using city::Feature;
using city::FeatureKind;
using city::Ground;
using geo::Vec2;

namespace {

constexpr float kBridgeDropM = 5;

std::vector<const Feature*> bastions_on(const TileContext& context, geo::LineView edge) {
  std::vector<const Feature*> found = context.features->find(geo::bounds(edge).grown(4));
  std::erase_if(found, [&](const Feature* pier) {
    return pier->kind != FeatureKind::pier || length(pier->box.size()) > 20 ||
           geo::distance_to_line(edge, pier->box.centre()) > 4;
  });
  return found;
}

/// Where a boat passes under a bridge's edge.
struct Passage {
  float along_m = 0;
  float half_width_m = 0;
};

std::vector<Passage> passages_under(const city::Transit& transit, geo::LineView edge) {
  const Vec2 middle = lerp(edge.front(), edge.back(), 0.5F);
  const float half_m = distance(edge.front(), middle);
  std::vector<Passage> all;
  for (const city::Service& service : transit.services) {
    const auto steps = transit.path_of(service).steps;
    for (size_t i = 1; is_boat(service.craft) && i < steps.size(); ++i) {
      // A path is long, and cannot reach the bridge in fewer steps than this.
      const float far_steps = (distance(steps[i].at, middle) - half_m) / city::PathStep::kStepM - 2;
      if (far_steps > 0) {
        i += static_cast<size_t>(far_steps);
      } else if (geo::meet(steps[i - 1].at, steps[i].at, edge.front(), edge.back())) {
        all.push_back(
            {dot(steps[i].at - edge.front(), unit(edge.back() - edge.front())), spec_of(service.craft).width_m / 2});
      }
    }
  }
  return all;
}

/// How many equal arches leave the boats the most room, of the numbers that look right.
int count_arches(std::span<const Passage> passages, float start_m, float span_m) {
  constexpr float kUsualArchM = 21;
  constexpr float kWidestArchM = 64;
  constexpr float kHalfPierM = 2;
  const int usual = std::max(1, geo::round_int(span_m / kUsualArchM));
  const auto fault = [&](int arches) {
    const float arch_m = span_m / static_cast<float>(arches);
    float struck_m = 0.4F * static_cast<float>(std::abs(arches - usual));
    for (const auto& [along_m, half_width_m] : passages) {
      const float pier = std::round((along_m - start_m) / arch_m);
      if (pier > 0 && pier < static_cast<float>(arches))
        struck_m += std::max(0.0F, half_width_m + kHalfPierM - std::abs(along_m - start_m - pier * arch_m));
    }
    return struck_m;
  };
  if (usual == 1) return usual;
  return std::ranges::min(std::views::iota(geo::ceil_int(span_m / kWidestArchM), usual + 2), {}, fault);
}

/// The distances along a bridge's `edge` of its abutments and piers: under its bastions if it has any, or else even.
std::vector<float> piers_along(const TileContext& context, geo::LineView edge, float start_m, float span_m) {
  std::vector<float> piers_m{start_m, start_m + span_m};
  for (const Feature* pier : bastions_on(context, edge)) {
    const float along_m = dot(pier->box.centre() - edge.front(), unit(edge.back() - edge.front()));
    if (along_m > start_m + 4 && along_m < start_m + span_m - 4) piers_m.push_back(along_m);
  }
  const int arches = piers_m.size() > 2 ? 0 : count_arches(passages_under(context.city.transit, edge), start_m, span_m);
  for (int pier = 1; pier < arches; ++pier)
    piers_m.push_back(start_m + span_m * static_cast<float>(pier) / static_cast<float>(arches));
  std::ranges::sort(piers_m);
  return piers_m;
}

/// A bastion overhangs its pier, which would otherwise hide the arches.
geo::Line pier_under(geo::LineView bastion, Vec2 outward) {
  const Vec2 root = geo::centroid(bastion) - outward * (0.08F * length(geo::bounds(bastion).size()));
  geo::Line pier;
  for (const Vec2 at : bastion) pier.push_back(lerp(root, at, 0.55F));
  return pier;
}

/// Adds the faces of a convex pier that hangs from `ring`.
void add_pier(BridgeSides& sides, geo::LineView ring, Vec2 drop) {
  const Vec2 middle = geo::centroid(ring);
  for (size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
    const Vec2 normal = right_of(unit(ring[i] - ring[before]));
    const Vec2 outward = dot(normal, ring[i] - middle) > 0 ? normal : -normal;
    if (dot(outward, drop) > 0) sides.piers.push_back({ring[before], ring[i], drop, outward});
  }
}

/// Adds a pointed buttress to the lower part of the pier at the start of `span`.
void add_cutwater(BridgeSides& sides, const Hanging& span) {
  const Vec2 foot = span.at(0, 0.45F);
  const Vec2 half = (span.to - span.from) * 0.065F;
  sides.caps.push_back({foot - half, foot + span.outward * (1.1F * length(half)), foot + half});
  add_pier(sides, sides.caps.back(), span.drop * 0.55F);
}

/// The opening of a span, `grown` by a share of its height. `rise` is 1 for the arch, and below 0 for its reflection.
geo::Line arch_of(const Hanging& side, float grown, float rise = 1) {
  geo::Line curve;
  for (int step = 0; step <= 14; ++step) {
    const Vec2 turn = geo::polar(geo::kPi * static_cast<float>(step) / 14);
    curve.push_back(side.at(0.5F + turn.x * (0.41F + grown / 4), 1 - turn.y * rise * (0.72F + grown)));
  }
  return curve;
}

void paint_arches(Oblique& oblique, std::span<const Hanging> sides) {
  constexpr float kReflected = 0.8F;
  TileContext& context = oblique.context;
  const Theme& theme = *context.theme;
  for (const Hanging& side : sides) {
    geo::Line reflection = arch_of(side, 0, -kReflected);
    reflection.insert(reflection.end(),
                      {side.at(0, 1), side.at(0, 1 + kReflected), side.at(1, 1 + kReflected), side.at(1, 1)});
    add_either_way(context.shapes, reflection);
  }
  context.ink(theme.ripple.faded(0.26F));
  paint_masonry(oblique, sides, theme.relief.stone, 0.7F);
  // Through an arch one sees the shaded water, under the dark crescent of the vault.
  const Colour shade = theme.filtered(brightened(theme.relief.dark, theme.lamps.a > 0 ? 0.25F : 1));
  for (const Hanging& side : sides) add_either_way(context.shapes, arch_of(side, 0));
  context.ink(theme.water);
  context.canvas.fill(context.mask, theme.ripple.faded(0.4F));
  for (const Hanging& side : sides) {
    geo::Line vault = arch_of(side, 0);
    std::ranges::reverse_copy(arch_of(side, 0, 0.55F), std::back_inserter(vault));
    add_either_way(context.shapes, vault);
  }
  context.ink(shade.faded(0.62F));
  for (const Hanging& side : sides) {
    const geo::Line curve = arch_of(side, 0);
    context.shapes.stroke(curve, context.weight);
    context.shapes.bar(side.at(0, 1), curve.back(), context.weight);
    context.shapes.bar(side.at(1, 1), curve.front(), context.weight);
    if (context.px_per_m > 3) context.shapes.stroke(arch_of(side, 0.14F), 0.5F * context.weight);
  }
  context.ink(theme.bank.faded(0.85F));
}

void paint_bridge_piers(Oblique& oblique, const BridgeSides& sides) {
  TileContext& context = oblique.context;
  const Theme& theme = *context.theme;
  for (const Hanging& face : sides.piers)
    add_either_way(context.shapes, std::array{face.from, face.to, face.at(1, 1.4F), face.at(0, 1.4F)});
  context.ink(theme.ripple.faded(0.22F));
  paint_masonry(oblique, sides.piers, brightened(theme.relief.stone, 0.94F), 0.7F);
  for (const geo::Line& cap : sides.caps) add_either_way(context.shapes, cap);
  context.ink(oblique.lit(theme.relief.stone, {{}, 1}, 0.7F));
  for (const geo::Line& cap : sides.caps) context.shapes.stroke(cap, 0.6F * context.weight);
  for (const Hanging& face : sides.piers) {
    context.shapes.stroke(std::array{face.at(0, 1), face.at(1, 1)}, context.weight);
    for (const float end : {0.0F, 1.0F}) {
      const Vec2 corner = face.at(end, 0);
      const auto meets = [&](const Hanging& other) { return other.from == corner || other.to == corner; };
      if (std::ranges::count_if(sides.piers, meets) == 1)
        context.shapes.bar(corner, face.at(end, 1), 0.8F * context.weight);
    }
  }
  context.ink(theme.bank.faded(0.8F));
}

}  // namespace

BridgeSides BridgeSides::of(TileContext& context) {
  const auto is_wet = [&](Vec2 at, Vec2 outward) {
    return context.city.ground.at(at + outward * 2.5F) == Ground::water ||
           context.city.ground.at(at + outward * 7) == Ground::water;
  };
  BridgeSides sides;
  for (const Feature* deck : context.of(FeatureKind::deck)) {
    const geo::LineView line = context.features->ring(*deck);
    const Vec2 forward = unit(line.back() - line.front());
    for (const float side : {-1.0F, 1.0F}) {
      const Vec2 outward = context.theme->mirrored(right_of(forward) * side);
      const geo::Line edge = geo::offset(line, side * deck->size_m / 2);
      const float length_m = geo::length(edge);
      if (length_m < 10) continue;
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
      const bool is_seen = outward.y >= 0;
      const Vec2 drop = (Vec2{0, kBridgeDropM} + outward * (is_seen ? 3.6F * (1 - outward.y) : 0)) * context.px(size);
      const std::vector<const Feature*> bastions = bastions_on(context, edge);
      for (const Feature* bastion : bastions) add_pier(sides, pier_under(context.ring_px(*bastion), outward), drop);
      if (!is_seen) continue;
      const std::vector<float> piers_m = piers_along(context, edge, wet_m.front() - 1, span_m);
      for (size_t i = 1; i < piers_m.size(); ++i) {
        sides.spans.push_back({context.to_px(pose_along(edge, piers_m[i - 1]).at),
                               context.to_px(pose_along(edge, piers_m[i]).at), drop, outward});
        if (i > 1 && bastions.empty()) add_cutwater(sides, sides.spans.back());
      }
    }
  }
  return sides;
}

void paint_bridge_sides(Oblique& oblique, const BridgeSides& sides) {
  paint_arches(oblique, sides.spans);
  paint_bridge_piers(oblique, sides);
}

}  // namespace parisians::paint
