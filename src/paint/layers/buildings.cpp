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
void for_walls(TileContext& context, Visit&& visit) {
  for (const Feature* building : context.of(FeatureKind::building)) {
    const uint64_t mark = mark_of(*building);
    for (uint32_t number = 0; number < building->ring_count; ++number) {
      const geo::LineView ring_m = context.features->ring(*building, number);
      const geo::LineView ring = context.ring_px(*building, number);
      const auto party = context.features->party_walls(*building, number);
      for (size_t i = 0; i < ring.size(); ++i) {
        const size_t next = i + 1 < ring.size() ? i + 1 : 0;
        const Vec2 outward = -right_of(unit(ring[next] - ring[i])) * context.handedness;
        visit(*building,
              Wall{ring[i], ring[next], outward, party[i] != 0, distance(ring_m[i], ring_m[next]), mark + i});
      }
    }
  }
}

void paint_shadows(TileContext& context) {
  for_walls(context, [&](const Feature& building, const Wall& wall) {
    if (dot(wall.outward, kShadowward) <= 0) return;
    const float height_m = building.size_m > 0 ? std::clamp(building.size_m, 6.0F, 60.0F) : 16;
    const Vec2 cast = kShadowward * context.px(0.7F + height_m * 0.06F);
    context.shapes.polygon(std::array{wall.a, wall.a + cast, wall.b + cast, wall.b}, context.handedness);
  });
  context.ink(context.theme->shadow);
  if (context.px_per_m > 2.4F) context.canvas.fill(context.mask, context.theme->shadow, Patterns::shared().hatch);
}

void paint_flat_colours(TileContext& context) {
  const Theme& theme = *context.theme;
  context.add_areas(FeatureKind::building);
  context.ink(context.near ? theme.roof : theme.far_block);
  std::swap(context.mask, context.spare);
  const auto tint = [&](Colour colour, auto&& wanted) {
    for (const Feature* building : context.of(FeatureKind::building)) {
      if (wanted(*building)) context.add_area(*building);
    }
    context.ink(colour);
  };
  if (context.px_per_m > 0.25F) {
    const float strength = context.near ? 1 : 0.35F;
    tint(theme.roof_second.faded(strength), [](const Feature& building) { return mark_of(building) % 10 < 3; });
    tint(theme.roof_third.faded(strength), [](const Feature& building) { return mark_of(building) % 10 > 7; });
  }
  tint(theme.landmark, [](const Feature& building) { return building.is(Feature::kLandmark); });
  context.canvas.fill(context.spare, theme.roof_shade.faded(0.3F), Patterns::shared().wash);
}

/// Buildings at far zoom, as whole blocks: hatched all over, with a light edge on the lit side and a heavy one
/// opposite.
void paint_blocks(TileContext& context) {
  const Theme& theme = *context.theme;
  const float closeness = geo::smoothstep(0.1F, 0.5F, context.px_per_m);
  context.canvas.fill(context.spare, theme.roof_ink.faded(0.4F * theme.roof_hatch * closeness),
                      Patterns::shared().hatch);
  context.mask.edge_of(context.spare, -1, -1);
  context.canvas.fill(context.mask, theme.wall.faded(0.3F * closeness));
  context.mask.edge_of(context.spare, 1, 1);
  context.canvas.fill(context.mask, theme.wall.faded(0.22F + 0.5F * closeness));
}

void paint_walls(TileContext& context) {
  const Theme& theme = *context.theme;
  for_walls(context, [&](const Feature&, const Wall& wall) {
    if (wall.party) context.shapes.bar(wall.a, wall.b, context.weight * 0.5F);
  });
  for (const Feature* line : context.of(FeatureKind::ornament)) context.add_line(*line, context.weight * 0.9F);
  context.ink(theme.wall.faded(std::min(0.85F, 0.3F + 0.2F * context.px_per_m)));
  for_walls(context, [&](const Feature&, const Wall& wall) {
    if (wall.party) return;
    const float width = context.weight * (1 + 1.35F * geo::clamp01(dot(wall.outward, kShadowward) * 2));
    const Vec2 overrun = unit(wall.b - wall.a) * (context.weight / 2);
    context.shapes.bar(wall.a - overrun, wall.b + overrun, width);
  });
  context.ink(theme.wall);
}

/// Chimney stacks stand along the party walls, as they do all over Paris.
void paint_chimneys(TileContext& context) {
  const auto for_stacks = [&](auto&& draw) {
    for_walls(context, [&](const Feature& building, const Wall& wall) {
      base::Random random(wall.mark, 1);
      if (!wall.party || wall.length_m < 7 || building.is(Feature::kLandmark) || !random.chance(0.55)) return;
      const Vec2 middle = lerp(wall.a, wall.b, random.between(0.25F, 0.75F)) - wall.outward * context.px(0.45F);
      const int pots = 3 + static_cast<int>(random.below(3));
      draw(middle, unit(wall.b - wall.a) * context.px(0.55F), pots);
    });
  };
  const auto stack = [&](Vec2 shift, float wider_px) {
    for_stacks([&](Vec2 middle, Vec2 pitch, int pots) {
      const Vec2 half = pitch * (static_cast<float>(pots) / 2) + unit(pitch) * (wider_px / 2);
      context.shapes.bar(middle + shift - half, middle + shift + half, context.px(0.62F) + wider_px);
    });
  };
  stack(kShadowward * context.px(0.55F), 0);
  context.ink(context.theme->roof_shade);
  stack({}, 1.3F * context.weight);
  context.ink(context.theme->wall);
  stack({}, 0);
  context.ink(context.theme->land);
  for_stacks([&](Vec2 middle, Vec2 pitch, int pots) {
    for (int i = 0; i < pots; ++i)
      context.shapes.disc(middle + pitch * (static_cast<float>(2 * i + 1 - pots) / 2), context.px(0.15F));
  });
  context.ink(context.theme->wall);
}

/// Dormers in the slopes that face the street: dark by day, and some lit at night.
void paint_dormers(TileContext& context) {
  const auto dormers = [&](float wider_px, bool lit_only) {
    for_walls(context, [&](const Feature& building, const Wall& wall) {
      const int count = static_cast<int>((wall.length_m - 2.4F) / 2.9F);
      if (wall.party || building.is(Feature::kLattice) || building.is(Feature::kDome)) return;
      if (std::min(building.box.size().x, building.box.size().y) < 8 || (!lit_only && mark_of(building) % 7 < 2))
        return;
      for (int i = 0; i < count; ++i) {
        if (lit_only && base::mix(wall.mark, static_cast<uint64_t>(i)) % 5 > 1) continue;
        const Vec2 foot =
            lerp(wall.a, wall.b, 0.5F + 2.9F * (static_cast<float>(2 * i + 1 - count) / 2) / wall.length_m);
        if (!TileContext::shows(foot, context.px(3))) continue;
        context.shapes.bar(foot - wall.outward * (context.px(0.5F) - wider_px / 2),
                           foot - wall.outward * (context.px(1.3F) + wider_px / 2), context.px(0.85F) + wider_px);
      }
    });
  };
  if (context.px_per_m > 5) {
    dormers(1.2F * context.weight, false);
    context.ink(context.theme->roof_ink);
    dormers(0, false);
    context.ink(context.theme->land.faded(0.85F));
  }
  if (context.theme->windows.a == 0) return;
  dormers(context.px(0.9F), true);
  context.ink(context.theme->windows.faded(0.14F));
  dormers(0.2F, true);
  context.ink(context.theme->windows);
}

/// Places skylights in rows on the flat tops of the largest ordinary roofs.
std::vector<geo::Pose> place_skylights(const TileContext& context, const Feature& building) {
  constexpr Vec2 kPitchM{15, 11};
  constexpr float kClearM = 13;
  const Vec2 size_m = building.box.size();
  if (std::min(size_m.x, size_m.y) < 2 * kClearM + 6 || building.flags != 0) return {};
  const geo::LineView outline = context.features->ring(building);
  Vec2 along;
  for (size_t i = 1; i < outline.size(); ++i) {
    if (distance(outline[i - 1], outline[i]) > length(along)) along = outline[i] - outline[i - 1];
  }
  along = unit(along);
  const auto is_clear = [&](Vec2 at) {
    for (uint32_t number = 0; number < building.ring_count; ++number) {
      const geo::LineView ring = context.features->ring(building, number);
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
      if (building.box.contains(at) && TileContext::shows(context.to_px(at), context.px(8)) && is_clear(at))
        lights.push_back({context.to_px(at), context.theme->mirrored(along)});
    }
  }
  return lights;
}

void paint_skylights(TileContext& context) {
  const Theme& theme = *context.theme;
  std::vector<geo::Pose> lights;
  for (const Feature* building : context.of(FeatureKind::building))
    std::ranges::copy(place_skylights(context, *building), std::back_inserter(lights));
  const auto panes = [&](Vec2 shift, float wider_px, Colour colour) {
    for (const auto& [at, along] : lights) {
      const Vec2 half = along * (context.px(4) + wider_px / 2);
      context.shapes.bar(at + shift - half, at + shift + half, context.px(3) + wider_px);
    }
    context.ink(colour);
  };
  panes(kShadowward * context.px(0.7F), 0, theme.roof_shade);
  panes({}, 1.4F * context.weight, theme.roof_ink);
  panes({}, 0, theme.land);
  context.canvas.fill(context.mask, theme.windows.faded(0.35F));
  for (const auto& [at, along] : lights) {
    context.shapes.bar(at - along * context.px(4), at + along * context.px(4), 0.6F * context.weight);
    for (int bar = -3; bar <= 3 && context.px_per_m > 2.4F; ++bar) {
      const Vec2 middle = at + along * context.px(static_cast<float>(bar));
      context.shapes.bar(middle - right_of(along) * context.px(1.5F), middle + right_of(along) * context.px(1.5F),
                         0.4F * context.weight);
    }
  }
  context.ink(theme.roof_ink);
}

}  // namespace

void paint_buildings(TileContext& context) {
  if (context.near) paint_shadows(context);
  paint_flat_colours(context);
  if (!context.near) return paint_blocks(context);
  paint_roofs(context);
  paint_skylights(context);
  context.clip = &context.spare;
  paint_dormers(context);
  context.clip = nullptr;
  paint_walls(context);
  if (context.px_per_m > 5) paint_chimneys(context);
}

void paint_canopies(TileContext& context) {
  const Theme& theme = *context.theme;
  if (context.of(FeatureKind::canopy).empty()) return;
  context.add_areas(FeatureKind::canopy);
  context.ink((context.near ? theme.roof_third : theme.far_block).faded(0.6F));
  if (!context.near) return;
  context.canvas.fill(context.mask, theme.roof_ink.faded(0.5F), Patterns::shared().hatch);
  for (const Feature* canopy : context.of(FeatureKind::canopy)) context.add_outline(*canopy, 0.8F * context.weight);
  context.ink(theme.wall.faded(0.7F));
}

void paint_amenities(TileContext& context) {
  const Theme& theme = *context.theme;
  if (!theme.amenities) return;
  const float radius =
      std::clamp(context.px(1.1F), context.near ? 3.4F : (context.px_per_m > 0.2F ? 2.2F : 1.3F), 8.0F);
  const auto dots = [&](city::PlaceKind kind, float wider_px, Colour colour) {
    for (const Feature* place : context.of(FeatureKind::amenity)) {
      if (place->rank == static_cast<uint8_t>(kind))
        context.shapes.disc(context.to_px(place->box.min), radius + wider_px);
    }
    context.ink(colour);
  };
  using Kind = city::PlaceKind;
  for (const auto& [kind, colour] : {std::pair{Kind::restaurant, theme.restaurant}, std::pair{Kind::hotel, theme.hotel},
                                     std::pair{Kind::cafe, theme.cafe}, std::pair{Kind::theatre, theme.theatre}}) {
    if (colour.a == 0) continue;
    if (context.near) {
      dots(kind, 2 * context.weight, theme.ink);
      dots(kind, 1.2F * context.weight, theme.paper);
    }
    dots(kind, 0, colour);
  }
}

}  // namespace parisians::paint
