#include "layers.hpp"
#include "raster/pen.hpp"

namespace parisians::paint {

using city::Feature;
using city::FeatureKind;
using city::StreetClass;
using geo::Vec2;

namespace {

StreetClass class_of(const Feature& street) { return static_cast<StreetClass>(street.rank); }

/// From far out, the greater streets keep a width that the eye can follow.
float far_width_px(const Plate& plate, const Feature& street) {
  constexpr std::array<float, 10> kLeastPx{2.4F, 2, 1.5F, 1, 0.5F, 0, 0.4F, 0, 0, 0};
  return std::max(plate.px(street.size_m) * (class_of(street) < StreetClass::residential ? 0.95F : 0.75F),
                  kLeastPx.at(street.rank));
}

/// A lamplit street is a thread of light from very far, and nearer is dark but for its lamps.
void ink_far_streets(Plate& plate, float strength) {
  const Theme& theme = *plate.theme;
  const float dimming = static_cast<float>(theme.lamps.a) / 255 * geo::smoothstep(0.03F, 0.4F, plate.px_per_m);
  plate.ink(theme.carriageway.faded(dimming));
  plate.canvas.fill(plate.mask, theme.far_street.faded(strength * (1 - 0.76F * dimming)));
}

void add_lines(Plate& plate, FeatureKind kind, uint8_t layer, float wider_px) {
  for (const Feature* line : plate.of(kind)) {
    if (line->layer == layer)
      plate.add_line(*line, (plate.near ? plate.px(line->size_m) : far_width_px(plate, *line)) + wider_px);
  }
}

void paint_crossings(Plate& plate, uint8_t layer) {
  if (plate.px_per_m < 2.4F) return;
  for (const Feature* crossing : plate.of(FeatureKind::crossing)) {
    if (crossing->layer > layer) continue;
    const geo::LineView line = plate.ring_px(*crossing);
    const float across_px = distance(line[0], line[1]);
    const int stripes = std::max(2, geo::round_int(across_px / plate.px(1.05F)) - 1);
    const Vec2 half = right_of(unit(line[1] - line[0])) * plate.px(crossing->size_m * 0.42F);
    for (int i = 1; i <= stripes; ++i) {
      const Vec2 at = lerp(line[0], line[1], static_cast<float>(i) / static_cast<float>(stripes + 1));
      plate.shapes.bar(at - half, at + half, plate.px(0.46F));
    }
  }
  plate.ink(plate.theme->crossing);
}

void paint_steps(Plate& plate) {
  if (plate.px_per_m < 1.8F) return;
  for (const Feature* path : plate.of(FeatureKind::path)) {
    if (class_of(*path) != StreetClass::steps) continue;
    const float half_px = plate.px(path->size_m / 2);
    Plate::pace_out(plate.ring_px(*path), 1, std::max(plate.px(0.5F), 2.8F), half_px, [&](geo::Pose pose) {
      plate.shapes.bar(pose.at - right_of(pose.forward) * half_px, pose.at + right_of(pose.forward) * half_px,
                       plate.weight * 0.6F);
    });
  }
  plate.ink(plate.theme->kerb);
}

void paint_far_decks(Plate& plate, uint8_t layer) {
  add_lines(plate, FeatureKind::deck, layer, 1.2F);
  plate.ink(plate.theme->bank.faded(0.7F));
  add_lines(plate, FeatureKind::deck, layer, 0);
  ink_far_streets(plate, 1);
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

void paint_far_lamps(Plate& plate) {
  if (plate.px_per_m < 0.15F) return;
  const Image lamp = draw_lamp(plate.theme->lamps.faded(geo::smoothstep(0.1F, 0.4F, plate.px_per_m)), 6);
  for (const Feature* street : plate.of(FeatureKind::pavement)) {
    if (class_of(*street) > StreetClass::tertiary) continue;
    float side = 1;
    const geo::LineView line = plate.ring_px(*street);
    const int lamps = geo::round_int(geo::length(plate.features->ring(*street)) * plate.px_per_m / 6);
    for (int i = 0; i < lamps; ++i, side = -side) {
      const geo::Pose pose =
          pose_along(line, geo::length(line) * (static_cast<float>(i) + 0.5F) / static_cast<float>(lamps));
      plate.canvas.stamp(lamp, pose.at + right_of(pose.forward) * (side * plate.px(street->size_m * 0.3F)));
    }
  }
}

}  // namespace

void paint_footways(Plate& plate) {
  const Theme& theme = *plate.theme;
  add_lines(plate, FeatureKind::path, 0, 1.3F * plate.weight);
  add_lines(plate, FeatureKind::pavement, 0, 1.3F * plate.weight);
  plate.ink(theme.kerb.faded(0.55F));
  add_lines(plate, FeatureKind::path, 0, 0);
  plate.ink(theme.path);
  add_lines(plate, FeatureKind::pavement, 0, 0);
  plate.ink(theme.pavement);
  paint_steps(plate);
}

void paint_carriageways(Plate& plate, uint8_t layer) {
  const Theme& theme = *plate.theme;
  const float kerb_px = plate.weight * 1.6F;
  const auto corners = layer == 0 ? plate.of(FeatureKind::corner) : std::span<const Feature* const>();
  for (const Feature* corner : corners) plate.add_outline(*corner, kerb_px);
  add_lines(plate, FeatureKind::motorway, layer, 1.6F * kerb_px);
  for (const Feature* street : plate.of(FeatureKind::carriageway)) {
    if (street->layer == layer) plate.add_line(*street, plate.px(street->size_m) + kerb_px);
  }
  plate.ink(theme.kerb.faded(std::min(1.0F, 0.3F + plate.px_per_m * 0.25F)));
  add_lines(plate, FeatureKind::motorway, layer, 0);
  plate.ink(theme.motorway);
  for (const Feature* corner : corners) plate.add_area(*corner);
  for (const Feature* street : plate.of(FeatureKind::carriageway)) {
    // Round ends on a deck cover its join with the street that goes on.
    if (street->layer == layer) plate.shapes.stroke(plate.ring_px(*street), plate.px(street->size_m));
  }
  plate.ink(theme.carriageway);
  if (plate.px_per_m > 5) plate.canvas.fill(plate.mask, theme.kerb.faded(0.4F), Patterns::shared().setts);
  if (layer == 0) return paint_crossings(plate, 0);
  const auto streets = plate.of(FeatureKind::carriageway);
  if (std::none_of(streets.begin(), streets.end(), [&](const Feature* street) { return street->layer == layer; }))
    return;
  // The deck has hidden whatever crossings lay under it; those on its carriageway are drawn again, and only there.
  std::swap(plate.mask, plate.spare);
  plate.clip = &plate.spare;
  paint_crossings(plate, layer);
  plate.clip = nullptr;
}

void paint_railways(Plate& plate, uint8_t layer) {
  const Theme& theme = *plate.theme;
  const bool close = plate.px_per_m > 1.8F;
  if (layer > 0 && plate.near) {
    add_lines(plate, FeatureKind::railway, layer, plate.px(1) + 2 * plate.weight);
    plate.ink(theme.railway);
    add_lines(plate, FeatureKind::railway, layer, plate.px(1));
    plate.ink(theme.land);
  }
  for (const auto kind : {FeatureKind::railway, FeatureKind::tramway}) {
    for (const Feature* track : plate.of(kind)) {
      if (track->layer != layer) continue;
      const geo::LineView line = plate.ring_px(*track);
      if (!close) {
        plate.shapes.stroke(line, std::min(plate.px(track->rank == 0 ? 2.4F : 1.3F), 0.7F), kFlat);
        continue;
      }
      for (const float side_m : {-0.72F, 0.72F})
        plate.shapes.stroke(geo::offset(line, plate.px(side_m)), plate.weight * 0.75F, kFlat);
      if (kind == FeatureKind::tramway) continue;
      const float half_px = plate.px(1.25F);
      Plate::pace_out(line, 0, std::max(plate.px(1), 5.0F), half_px, [&](geo::Pose pose) {
        plate.shapes.bar(pose.at - right_of(pose.forward) * half_px, pose.at + right_of(pose.forward) * half_px,
                         plate.weight * 0.5F);
      });
    }
  }
  plate.ink(theme.railway);
}

void paint_bridges(Plate& plate) {
  for (uint8_t layer = 1; layer <= kHighestLayer; ++layer) {
    if (plate.near) {
      paint_decks(plate, layer);
      paint_carriageways(plate, layer);
    } else {
      paint_far_decks(plate, layer);
    }
    paint_railways(plate, layer);
  }
}

void paint_far_streets(Plate& plate) {
  const Theme& theme = *plate.theme;
  for (const auto kind : {FeatureKind::path, FeatureKind::pavement}) {
    for (const Feature* street : plate.of(kind)) {
      if (class_of(*street) > StreetClass::tertiary) plate.add_line(*street, far_width_px(plate, *street));
    }
  }
  ink_far_streets(plate, theme.lamps.a > 0 ? 0.35F : 0.85F);
  for (const float wider_px : {1.1F, 0.0F}) {
    for (const Feature* street : plate.of(FeatureKind::pavement)) {
      if (class_of(*street) <= StreetClass::tertiary) plate.add_line(*street, far_width_px(plate, *street) + wider_px);
    }
    add_lines(plate, FeatureKind::motorway, 0, 1.5F * wider_px);
    if (wider_px > 0) {
      plate.ink(theme.wall.faded(0.42F));
    } else {
      ink_far_streets(plate, 1);
    }
  }
}

void paint_lamps(Plate& plate) {
  if (plate.theme->lamps.a == 0) return;
  if (!plate.near) return paint_far_lamps(plate);
  const float radius_px = std::max(plate.px(11), 7.0F);
  const Image lamp = draw_lamp(plate.theme->lamps, radius_px);
  for (const auto kind : {FeatureKind::carriageway, FeatureKind::pavement}) {
    for (const Feature* street : plate.of(kind)) {
      const bool lit = kind == FeatureKind::carriageway ? class_of(*street) < StreetClass::service
                                                        : class_of(*street) == StreetClass::pedestrian;
      const geo::LineView line = plate.ring_px(*street);
      const int lamps = geo::round_int(geo::length(plate.features->ring(*street)) /
                                       (class_of(*street) < StreetClass::residential ? 15 : 21));
      for (int i = 0; lit && street->layer == 0 && i < lamps; ++i) {
        const geo::Pose pose =
            pose_along(line, geo::length(line) * (static_cast<float>(i) + 0.5F) / static_cast<float>(lamps));
        const float out_m = kind == FeatureKind::carriageway ? street->size_m / 2 + 0.5F : street->size_m / 4;
        plate.canvas.stamp(lamp, pose.at + right_of(pose.forward) * plate.px(i % 2 == 0 ? out_m : -out_m));
      }
    }
  }
}

}  // namespace parisians::paint
