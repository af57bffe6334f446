#include "layers.hpp"
#include "parisians/base/random.hpp"

namespace parisians::paint {

using city::Feature;
using city::FeatureKind;
using geo::Vec2;

namespace {

struct Wall {
  Vec2 a;
  Vec2 b;
  Vec2 outward;
  bool party;
  float length_m;
  uint64_t mark;
};

template <class Visit>
void for_walls(Plate& plate, Visit&& visit) {
  for (const Feature* building : plate.of(FeatureKind::building)) {
    const uint64_t mark = mark_of(*building);
    for (uint32_t number = 0; number < building->ring_count; ++number) {
      const geo::LineView ring_m = plate.features->ring(*building, number);
      const geo::LineView ring = plate.ring_px(*building, number);
      const auto party = plate.features->party_walls(*building, number);
      for (size_t i = 0; i < ring.size(); ++i) {
        const size_t next = i + 1 < ring.size() ? i + 1 : 0;
        const Vec2 outward = -right_of(unit(ring[next] - ring[i])) * plate.handedness;
        visit(*building,
              Wall{ring[i], ring[next], outward, party[i] != 0, distance(ring_m[i], ring_m[next]), mark + i});
      }
    }
  }
}

void paint_shadows(Plate& plate) {
  for_walls(plate, [&](const Feature& building, const Wall& wall) {
    if (dot(wall.outward, kShadowward) <= 0) return;
    const float height_m = building.size_m > 0 ? std::clamp(building.size_m, 6.0F, 60.0F) : 16;
    const Vec2 cast = kShadowward * plate.px(0.7F + height_m * 0.06F);
    plate.shapes.polygon(std::array{wall.a, wall.a + cast, wall.b + cast, wall.b}, plate.handedness);
  });
  plate.ink(plate.theme->shadow);
  if (plate.px_per_m > 2.4F) plate.canvas.fill(plate.mask, plate.theme->shadow, Patterns::shared().hatch);
}

void paint_flat_colours(Plate& plate) {
  const Theme& theme = *plate.theme;
  plate.add_areas(FeatureKind::building);
  plate.ink(plate.near ? theme.roof : theme.far_block);
  std::swap(plate.mask, plate.spare);
  const auto tint = [&](Colour colour, auto&& wanted) {
    for (const Feature* building : plate.of(FeatureKind::building)) {
      if (wanted(*building)) plate.add_area(*building);
    }
    plate.ink(colour);
  };
  if (plate.px_per_m > 0.25F) {
    const float strength = plate.near ? 1 : 0.35F;
    tint(theme.roof_second.faded(strength), [](const Feature& building) { return mark_of(building) % 10 < 3; });
    tint(theme.roof_third.faded(strength), [](const Feature& building) { return mark_of(building) % 10 > 7; });
  }
  tint(theme.landmark, [](const Feature& building) { return building.is(Feature::kLandmark); });
  plate.canvas.fill(plate.spare, theme.roof_shade.faded(0.3F), Patterns::shared().wash);
}

/// Blocks, not houses: hatched all over, with a light edge and a heavy one.
void paint_blocks(Plate& plate) {
  const Theme& theme = *plate.theme;
  const float closeness = geo::smoothstep(0.1F, 0.5F, plate.px_per_m);
  plate.canvas.fill(plate.spare, theme.roof_ink.faded(0.4F * theme.roof_hatch * closeness), Patterns::shared().hatch);
  plate.mask.edge_of(plate.spare, -1, -1);
  plate.canvas.fill(plate.mask, theme.wall.faded(0.3F * closeness));
  plate.mask.edge_of(plate.spare, 1, 1);
  plate.canvas.fill(plate.mask, theme.wall.faded(0.22F + 0.5F * closeness));
}

void paint_walls(Plate& plate) {
  const Theme& theme = *plate.theme;
  for_walls(plate, [&](const Feature&, const Wall& wall) {
    if (wall.party) plate.shapes.bar(wall.a, wall.b, plate.weight * 0.5F);
  });
  for (const Feature* line : plate.of(FeatureKind::ornament)) plate.add_line(*line, plate.weight * 0.9F);
  plate.ink(theme.wall.faded(std::min(0.85F, 0.3F + 0.2F * plate.px_per_m)));
  for_walls(plate, [&](const Feature&, const Wall& wall) {
    if (wall.party) return;
    const float width = plate.weight * (1 + 1.35F * geo::clamp01(dot(wall.outward, kShadowward) * 2));
    const Vec2 overrun = unit(wall.b - wall.a) * (plate.weight / 2);
    plate.shapes.bar(wall.a - overrun, wall.b + overrun, width);
  });
  plate.ink(theme.wall);
}

/// Stacks stand along the party walls, as they do all over Paris.
void paint_chimneys(Plate& plate) {
  const auto for_stacks = [&](auto&& draw) {
    for_walls(plate, [&](const Feature& building, const Wall& wall) {
      base::Random random(wall.mark, 1);
      if (!wall.party || wall.length_m < 7 || building.is(Feature::kLandmark) || !random.chance(0.55)) return;
      const Vec2 middle = lerp(wall.a, wall.b, random.between(0.25F, 0.75F)) - wall.outward * plate.px(0.45F);
      const int pots = 3 + static_cast<int>(random.below(3));
      draw(middle, unit(wall.b - wall.a) * plate.px(0.55F), pots);
    });
  };
  const auto stack = [&](Vec2 shift, float wider_px) {
    for_stacks([&](Vec2 middle, Vec2 pitch, int pots) {
      const Vec2 half = pitch * (static_cast<float>(pots) / 2) + unit(pitch) * (wider_px / 2);
      plate.shapes.bar(middle + shift - half, middle + shift + half, plate.px(0.62F) + wider_px);
    });
  };
  stack(kShadowward * plate.px(0.55F), 0);
  plate.ink(plate.theme->roof_shade);
  stack({}, 1.3F * plate.weight);
  plate.ink(plate.theme->wall);
  stack({}, 0);
  plate.ink(plate.theme->land);
  for_stacks([&](Vec2 middle, Vec2 pitch, int pots) {
    for (int i = 0; i < pots; ++i)
      plate.shapes.disc(middle + pitch * (static_cast<float>(2 * i + 1 - pots) / 2), plate.px(0.15F));
  });
  plate.ink(plate.theme->wall);
}

/// Dormers in the slopes that face the street: dark by day, and some lit at night.
void paint_dormers(Plate& plate) {
  const auto dormers = [&](float wider_px, bool lit_only) {
    for_walls(plate, [&](const Feature& building, const Wall& wall) {
      const int count = static_cast<int>((wall.length_m - 2.4F) / 2.9F);
      if (wall.party || building.is(Feature::kLattice) || building.is(Feature::kDome)) return;
      if (std::min(building.box.size().x, building.box.size().y) < 8 || (!lit_only && mark_of(building) % 7 < 2))
        return;
      for (int i = 0; i < count; ++i) {
        if (lit_only && base::mix(wall.mark, static_cast<uint64_t>(i)) % 5 > 1) continue;
        const Vec2 foot =
            lerp(wall.a, wall.b, 0.5F + 2.9F * (static_cast<float>(2 * i + 1 - count) / 2) / wall.length_m);
        if (!Plate::shows(foot, plate.px(3))) continue;
        plate.shapes.bar(foot - wall.outward * (plate.px(0.5F) - wider_px / 2),
                         foot - wall.outward * (plate.px(1.3F) + wider_px / 2), plate.px(0.85F) + wider_px);
      }
    });
  };
  if (plate.px_per_m > 5) {
    dormers(1.2F * plate.weight, false);
    plate.ink(plate.theme->roof_ink);
    dormers(0, false);
    plate.ink(plate.theme->land.faded(0.85F));
  }
  if (plate.theme->windows.a == 0) return;
  dormers(plate.px(0.9F), true);
  plate.ink(plate.theme->windows.faded(0.14F));
  dormers(0.2F, true);
  plate.ink(plate.theme->windows);
}

/// Glazed lanterns in rows, on the flat tops of the greatest plain roofs.
std::vector<geo::Pose> place_skylights(const Plate& plate, const Feature& building) {
  constexpr Vec2 kPitchM{15, 11};
  constexpr float kClearM = 13;
  const Vec2 size_m = building.box.size();
  if (std::min(size_m.x, size_m.y) < 2 * kClearM + 6 || building.flags != 0) return {};
  const geo::LineView outline = plate.features->ring(building);
  Vec2 along;
  for (size_t i = 1; i < outline.size(); ++i) {
    if (distance(outline[i - 1], outline[i]) > length(along)) along = outline[i] - outline[i - 1];
  }
  along = unit(along);
  const auto is_clear = [&](Vec2 at) {
    for (uint32_t number = 0; number < building.ring_count; ++number) {
      const geo::LineView ring = plate.features->ring(building, number);
      if (geo::encloses(ring, at) != (number == 0) || geo::distance_to_line(ring, at) < kClearM ||
          geo::distance_to_line(std::array{ring.back(), ring.front()}, at) < kClearM)
        return false;
    }
    return true;
  };
  std::vector<geo::Pose> lights;
  const int reach = std::min(geo::ceil_int(length(size_m) / 2 / kPitchM.y), 40);
  for (int row = -reach; row <= reach; ++row) {
    for (int column = -reach; column <= reach; ++column) {
      const Vec2 at = building.box.centre() + along * (kPitchM.x * static_cast<float>(column)) +
                      right_of(along) * (kPitchM.y * static_cast<float>(row));
      if (building.box.contains(at) && Plate::shows(plate.to_px(at), plate.px(8)) && is_clear(at))
        lights.push_back({plate.to_px(at), plate.theme->mirrored(along)});
    }
  }
  return lights;
}

void paint_skylights(Plate& plate) {
  const Theme& theme = *plate.theme;
  std::vector<geo::Pose> lights;
  for (const Feature* building : plate.of(FeatureKind::building))
    std::ranges::copy(place_skylights(plate, *building), std::back_inserter(lights));
  const auto panes = [&](Vec2 shift, float wider_px, Colour colour) {
    for (const auto& [at, along] : lights) {
      const Vec2 half = along * (plate.px(4) + wider_px / 2);
      plate.shapes.bar(at + shift - half, at + shift + half, plate.px(3) + wider_px);
    }
    plate.ink(colour);
  };
  panes(kShadowward * plate.px(0.7F), 0, theme.roof_shade);
  panes({}, 1.4F * plate.weight, theme.roof_ink);
  panes({}, 0, theme.land);
  plate.canvas.fill(plate.mask, theme.windows.faded(0.35F));
  for (const auto& [at, along] : lights) {
    plate.shapes.bar(at - along * plate.px(4), at + along * plate.px(4), 0.6F * plate.weight);
    for (int bar = -3; bar <= 3 && plate.px_per_m > 2.4F; ++bar) {
      const Vec2 middle = at + along * plate.px(static_cast<float>(bar));
      plate.shapes.bar(middle - right_of(along) * plate.px(1.5F), middle + right_of(along) * plate.px(1.5F),
                       0.4F * plate.weight);
    }
  }
  plate.ink(theme.roof_ink);
}

}  // namespace

void paint_buildings(Plate& plate) {
  if (plate.near) paint_shadows(plate);
  paint_flat_colours(plate);
  if (!plate.near) return paint_blocks(plate);
  paint_roofs(plate);
  paint_skylights(plate);
  plate.clip = &plate.spare;
  paint_dormers(plate);
  plate.clip = nullptr;
  paint_walls(plate);
  if (plate.px_per_m > 5) paint_chimneys(plate);
}

void paint_amenities(Plate& plate) {
  const Theme& theme = *plate.theme;
  if (!theme.amenities) return;
  const float radius = std::clamp(plate.px(1.1F), plate.near ? 3.4F : (plate.px_per_m > 0.2F ? 2.2F : 1.3F), 8.0F);
  const auto dots = [&](city::PlaceKind kind, float wider_px, Colour colour) {
    for (const Feature* place : plate.of(FeatureKind::amenity)) {
      if (place->rank == static_cast<uint8_t>(kind)) plate.shapes.disc(plate.to_px(place->box.min), radius + wider_px);
    }
    plate.ink(colour);
  };
  using Kind = city::PlaceKind;
  for (const auto& [kind, colour] : {std::pair{Kind::restaurant, theme.restaurant}, std::pair{Kind::hotel, theme.hotel},
                                     std::pair{Kind::cafe, theme.cafe}, std::pair{Kind::theatre, theme.theatre}}) {
    if (colour.a == 0) continue;
    if (plate.near) {
      dots(kind, 2 * plate.weight, theme.ink);
      dots(kind, 1.2F * plate.weight, theme.paper);
    }
    dots(kind, 0, colour);
  }
}

}  // namespace parisians::paint
