#include "edges.hpp"
#include "layers.hpp"
#include "raster/pen.hpp"

namespace parisians::paint {

using city::Feature;
using city::FeatureKind;
using city::StreetClass;
using geo::Vec2;

namespace {

/// The widest gap between two footways that is paved over.
constexpr float kSliverM = 2;

StreetClass class_of(const Feature& street) { return static_cast<StreetClass>(street.rank); }

/// A street's width at far zoom, where major streets keep a minimum width that the eye can follow.
float far_width_px(const TileContext& context, const Feature& street) {
  constexpr std::array<float, 10> kLeastPx{2.4F, 2, 1.5F, 1, 0.5F, 0, 0.4F, 0, 0, 0};
  return std::max(context.px(street.size_m) * (class_of(street) < StreetClass::residential ? 0.95F : 0.75F),
                  kLeastPx.at(street.rank));
}

/// Under a theme with lamps, a street is a bright line from very far, and darkens as the zoom nears and its lamps show.
void ink_far_streets(TileContext& context, float strength) {
  const Theme& theme = *context.theme;
  const float dimming = static_cast<float>(theme.lamps.a) / 255 * geo::smoothstep(0.03F, 0.4F, context.px_per_m);
  context.ink((theme.relief.show ? theme.pavement : theme.carriageway).faded(dimming));
  context.canvas.fill(context.mask, theme.far_street.faded(strength * (1 - 0.76F * dimming)));
}

void add_lines(TileContext& context, FeatureKind kind, uint8_t layer, float wider_px) {
  for (const Feature* line : context.of(kind)) {
    if (line->layer == layer)
      context.add_line(*line, (context.near ? context.px(line->size_m) : far_width_px(context, *line)) + wider_px);
  }
}

/// The middle lines of the slivers of ground between footways that run side by side, as a street's pavement and a path
/// that is mapped along it do. Paving them keeps the footway in one piece.
std::vector<geo::Line> find_slivers(const TileContext& context) {
  constexpr float kShortestM = 2;
  std::vector<geo::Line> slivers;
  if (context.px_per_m < 2.4F) return slivers;
  for (const Feature* path : context.of(FeatureKind::path)) {
    if (path->layer != 0) continue;
    const auto others = neighbours_of(context, *path, {FeatureKind::path, FeatureKind::pavement}, kSliverM);
    const auto is_sliver = [&](Vec2 middle, Vec2 outward) {
      return is_within(context, others, middle + outward * (kSliverM / 2));
    };
    for (const float side : {-1.0F, 1.0F}) {
      std::ranges::move(runs_beside(context, context.features->ring(*path), side * (path->size_m + kSliverM) / 2,
                                    kShortestM, is_sliver),
                        std::back_inserter(slivers));
    }
  }
  return slivers;
}

void paint_crossings(TileContext& context, uint8_t layer) {
  if (context.px_per_m < 2.4F) return;
  for (const Feature* crossing : context.of(FeatureKind::crossing)) {
    if (crossing->layer > layer) continue;
    const geo::LineView line = context.ring_px(*crossing);
    const float across_px = distance(line[0], line[1]);
    const int stripes = std::max(2, geo::round_int(across_px / context.px(1.05F)) - 1);
    const Vec2 half = right_of(unit(line[1] - line[0])) * context.px(crossing->size_m * 0.42F);
    for (int i = 1; i <= stripes; ++i) {
      const Vec2 at = lerp(line[0], line[1], static_cast<float>(i) / static_cast<float>(stripes + 1));
      context.shapes.bar(at - half, at + half, context.px(0.46F));
    }
  }
  context.ink(context.theme->crossing);
}

bool is_on_quay(const TileContext& context, geo::LineView flight) {
  constexpr std::array kAsidesM{-16.0F, -8.0F, 8.0F, 16.0F};
  const Vec2 middle = lerp(flight[0], flight[1], 0.5F);
  const Vec2 along = unit(flight[1] - flight[0]);
  return std::ranges::any_of(kAsidesM, [&](float aside_m) {
    const auto is_water = [&](Vec2 toward) {
      return context.city.ground.at(context.to_m(middle + toward * context.px(aside_m))) == city::Ground::water;
    };
    return is_water(along) || is_water(right_of(along));
  });
}

/// One straight flight: treads with shaded risers and, if it is long, a low stone wall on each side. The map draws a
/// quay and its lower bank at one level, where a walled flight would look like a ladder left on the pavement, so a
/// flight there is only ruled.
void paint_flight(TileContext& context, geo::LineView flight, float half_px) {
  constexpr float kShortestWalledM = 4;
  constexpr float kWallM = 0.35F;
  const Vec2 across = right_of(unit(flight[1] - flight[0])) * half_px;
  const float tread_px = std::max(context.px(0.55F), 3.4F);
  const auto add_treads = [&](float on_px, float width_px) {
    TileContext::pace_out(flight, 0, tread_px, half_px + tread_px, [&](geo::Pose pose) {
      const Vec2 middle = pose.at + pose.forward * on_px;
      context.shapes.bar(middle - across, middle + across, width_px);
    });
  };
  const auto add_sides = [&](float width_px) {
    for (const Vec2 side : {across, -across}) context.shapes.bar(flight[0] + side, flight[1] + side, width_px);
  };
  context.shapes.bar(flight[0], flight[1], 2 * half_px);
  context.ink(context.theme->path);
  if (is_on_quay(context, flight)) {
    add_treads(0, 0.6F * context.weight);
    return context.ink(context.theme->kerb.faded(0.6F));
  }
  add_treads(0.25F * tread_px, 0.5F * tread_px);
  context.ink(context.theme->kerb.faded(0.4F));
  add_treads(0, 0.6F * context.weight);
  add_sides(0.6F * context.weight);
  context.ink(context.theme->kerb);
  if (distance(flight[0], flight[1]) < context.px(kShortestWalledM)) return;
  add_sides(context.px(kWallM) + 1.4F * context.weight);
  context.ink(context.theme->bank.faded(0.8F));
  add_sides(context.px(kWallM));
  context.ink(context.theme->land);
}

/// Each flight covers those before it, or the treads of two that meet would cross.
void paint_steps(TileContext& context) {
  if (context.px_per_m < 1.8F) return;
  for (const Feature* path : context.of(FeatureKind::path)) {
    if (class_of(*path) != StreetClass::steps) continue;
    const geo::LineView line = context.ring_px(*path);
    for (size_t i = 1; i < line.size(); ++i)
      paint_flight(context, line.subspan(i - 1, 2), context.px(path->size_m / 2));
  }
}

void paint_far_decks(TileContext& context, uint8_t layer) {
  add_lines(context, FeatureKind::deck, layer, 1.2F);
  context.ink(context.theme->bank.faded(0.7F));
  add_lines(context, FeatureKind::deck, layer, 0);
  ink_far_streets(context, 1);
}

Image draw_lamp(Colour colour, float radius) {
  const int side = 2 * geo::ceil_int(radius);
  Image glow{side, side, {}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const float away =
          geo::length(Vec2{static_cast<float>(2 * x + 1 - side), static_cast<float>(2 * y + 1 - side)}) / 2;
      const float pool = std::pow(geo::clamp01(1 - away / radius), 2.4F) * 0.62F;
      const Colour lit = colour.faded(std::max(pool, geo::clamp01(0.6F + radius * 0.035F - away)));
      glow.pixels.push_back(uint32_t{lit.a} << 24U | uint32_t{lit.r} << 16U | uint32_t{lit.g} << 8U | lit.b);
    }
  }
  return glow;
}

void paint_far_lamps(TileContext& context) {
  if (context.px_per_m < 0.15F) return;
  const Image lamp =
      draw_lamp(context.theme->lamps.faded(geo::smoothstep(0.1F, 0.4F, context.px_per_m)), 6 + 4 * context.px_per_m);
  // Side streets light up last, and more thinly, so that the avenues still lead the eye.
  const float side_streets = geo::smoothstep(0.25F, 0.5F, context.px_per_m);
  const Image side_lamp = draw_lamp(context.theme->lamps.faded(side_streets), 7);
  for (const Feature* street : context.of(FeatureKind::pavement)) {
    const bool is_main = class_of(*street) <= StreetClass::tertiary;
    if (!is_main && (side_streets == 0 || class_of(*street) == StreetClass::service)) continue;
    float side = 1;
    const geo::LineView line = context.ring_px(*street);
    const int lamps =
        geo::round_int(geo::length(context.features->ring(*street)) * context.px_per_m / (is_main ? 6.0F : 13.0F));
    for (int i = 0; i < lamps; ++i, side = -side) {
      const geo::Pose pose =
          pose_along(line, geo::length(line) * (static_cast<float>(i) + 0.5F) / static_cast<float>(lamps));
      context.canvas.stamp(is_main ? lamp : side_lamp,
                           pose.at + right_of(pose.forward) * (side * context.px(street->size_m * 0.3F)));
    }
  }
}

}  // namespace

void paint_footways(TileContext& context) {
  const Theme& theme = *context.theme;
  const std::vector<geo::Line> slivers = find_slivers(context);
  const auto add_slivers = [&] {
    for (const geo::Line& sliver : slivers) context.shapes.stroke(sliver, context.px(kSliverM + 0.3F), kFlat);
  };
  add_lines(context, FeatureKind::path, 0, 1.3F * context.weight);
  add_lines(context, FeatureKind::pavement, 0, 1.3F * context.weight);
  context.ink(theme.kerb.faded(0.55F));
  add_lines(context, FeatureKind::path, 0, 0);
  add_slivers();
  context.ink(theme.path);
  add_lines(context, FeatureKind::pavement, 0, 0);
  context.ink(theme.pavement);
  paint_steps(context);
}

void paint_carriageways(TileContext& context, uint8_t layer) {
  const Theme& theme = *context.theme;
  const float kerb_px = context.weight * 1.6F;
  const auto corners = layer == 0 ? context.of(FeatureKind::corner) : std::span<const Feature* const>();
  for (const Feature* corner : corners) context.add_outline(*corner, kerb_px);
  add_lines(context, FeatureKind::motorway, layer, 1.6F * kerb_px);
  for (const Feature* street : context.of(FeatureKind::carriageway)) {
    if (street->layer == layer) context.add_line(*street, context.px(street->size_m) + kerb_px);
  }
  context.ink(theme.kerb.faded(std::min(1.0F, 0.3F + context.px_per_m * 0.25F)));
  add_lines(context, FeatureKind::motorway, layer, 0);
  context.ink(theme.motorway);
  for (const Feature* corner : corners) context.add_area(*corner);
  for (const Feature* street : context.of(FeatureKind::carriageway)) {
    // Always use round caps: on a bridge deck they cover the join with the street that continues.
    if (street->layer == layer) context.shapes.stroke(context.ring_px(*street), context.px(street->size_m));
  }
  context.ink(theme.carriageway);
  // Among roofs in relief, a street that is only a few pixels wide must be light to be followed.
  if (theme.relief.show)
    context.canvas.fill(context.mask, theme.pavement.faded(0.55F * geo::smoothstep(2, 0.9F, context.px_per_m)));
  if (context.px_per_m > 5) context.canvas.fill(context.mask, theme.kerb.faded(0.4F), Patterns::shared().setts);
  if (layer == 0) return paint_crossings(context, 0);
  const auto streets = context.of(FeatureKind::carriageway);
  if (std::none_of(streets.begin(), streets.end(), [&](const Feature* street) { return street->layer == layer; }))
    return;
  // The deck has hidden whatever crossings lay under it; those on its carriageway are drawn again, and only there.
  std::swap(context.mask, context.spare);
  context.clip = &context.spare;
  paint_crossings(context, layer);
  context.clip = nullptr;
}

void paint_track_decks(TileContext& context, FeatureKind kind, uint8_t layer) {
  const Theme& theme = *context.theme;
  // A viaduct has square ends, or each short one would look like a capsule.
  for (const auto& [wider_px, colour] : {std::pair{2 * context.weight, theme.railway}, {0.0F, theme.land}}) {
    for (const Feature* track : context.of(kind)) {
      if (track->layer == layer)
        context.shapes.stroke(context.ring_px(*track), context.px(viaduct_width_m(*track)) + wider_px, kFlat);
    }
    context.ink(colour);
  }
}

void paint_railways(TileContext& context, uint8_t layer) {
  const Theme& theme = *context.theme;
  const bool close = context.px_per_m > 1.8F;
  for (const auto kind : {FeatureKind::railway, FeatureKind::tramway}) {
    for (const Feature* track : context.of(kind)) {
      if (track->layer != layer) continue;
      const geo::LineView line = context.ring_px(*track);
      if (!close) {
        context.shapes.stroke(line, std::min(context.px(track->rank == 0 ? 2.4F : 1.3F), 0.7F), kFlat);
        continue;
      }
      for (const float side_m : {-0.72F, 0.72F})
        context.shapes.stroke(geo::offset(line, context.px(side_m)), context.weight * 0.75F, kFlat);
      if (kind == FeatureKind::tramway) continue;
      const float half_px = context.px(1.25F);
      TileContext::pace_out(line, 0, std::max(context.px(1), 5.0F), half_px, [&](geo::Pose pose) {
        context.shapes.bar(pose.at - right_of(pose.forward) * half_px, pose.at + right_of(pose.forward) * half_px,
                           context.weight * 0.5F);
      });
    }
  }
  context.ink(theme.railway);
}

void paint_far_bridges(TileContext& context) {
  for (uint8_t layer = 1; layer <= kHighestLayer; ++layer) {
    paint_far_decks(context, layer);
    paint_railways(context, layer);
  }
}

void add_far_streets(TileContext& context) {
  for (const auto kind : {FeatureKind::path, FeatureKind::pavement, FeatureKind::motorway}) {
    for (const Feature* street : context.of(kind)) context.add_line(*street, far_width_px(context, *street));
  }
}

void paint_far_streets(TileContext& context) {
  const Theme& theme = *context.theme;
  for (const auto kind : {FeatureKind::path, FeatureKind::pavement}) {
    for (const Feature* street : context.of(kind)) {
      if (class_of(*street) > StreetClass::tertiary) context.add_line(*street, far_width_px(context, *street));
    }
  }
  ink_far_streets(context, theme.lamps.a > 0 ? (theme.relief.show ? 0.6F : 0.35F) : 0.85F);
  for (const float wider_px : {1.1F, 0.0F}) {
    for (const Feature* street : context.of(FeatureKind::pavement)) {
      if (class_of(*street) <= StreetClass::tertiary)
        context.add_line(*street, far_width_px(context, *street) + wider_px);
    }
    add_lines(context, FeatureKind::motorway, 0, 1.5F * wider_px);
    if (wider_px > 0) {
      context.ink(theme.wall.faded(0.42F));
    } else {
      ink_far_streets(context, 1);
    }
  }
}

void paint_lamps(TileContext& context) {
  if (context.theme->lamps.a == 0) return;
  if (!context.near) return paint_far_lamps(context);
  const float radius_px = std::max(context.px(11), 7.0F);
  const Image lamp = draw_lamp(context.theme->lamps, radius_px);
  for (const auto kind : {FeatureKind::carriageway, FeatureKind::pavement}) {
    for (const Feature* street : context.of(kind)) {
      const bool lit = kind == FeatureKind::carriageway ? class_of(*street) < StreetClass::service
                                                        : class_of(*street) == StreetClass::pedestrian;
      const geo::LineView line = context.ring_px(*street);
      const int lamps = geo::round_int(geo::length(context.features->ring(*street)) /
                                       (class_of(*street) < StreetClass::residential ? 15 : 21));
      for (int i = 0; lit && street->layer == 0 && i < lamps; ++i) {
        const geo::Pose pose =
            pose_along(line, geo::length(line) * (static_cast<float>(i) + 0.5F) / static_cast<float>(lamps));
        const float out_m = kind == FeatureKind::carriageway ? street->size_m / 2 + 0.5F : street->size_m / 4;
        context.canvas.stamp(lamp, pose.at + right_of(pose.forward) * context.px(i % 2 == 0 ? out_m : -out_m));
      }
    }
  }
}

}  // namespace parisians::paint
