// Dormers, chimney stacks and skylights.

#include "house_parts.hpp"
#include "parisians/base/random.hpp"

namespace parisians::paint {

using city::BuildingKind;
using city::RoofShape;
using geo::Vec2;
using geo::Vec3;

namespace {

/// A small upright box: `half` runs along its front, which is on the left of that.
struct Block {
  Vec2 middle;
  Vec2 half;
  float half_depth_m = 0;
  float low_m = 0;
  float high_m = 0;
};

void paint_block(Oblique& oblique, const Block& block, Colour sides, Colour top) {
  const TileContext& context = oblique.context;
  const Vec2 back = right_of(unit(block.half)) * block.half_depth_m;
  const std::array corners{block.middle - block.half - back, block.middle + block.half - back,
                           block.middle + block.half + back, block.middle - block.half + back};
  const Colour line = context.theme->wall.faded(0.7F * geo::smoothstep(2, 7, context.px_per_m));
  std::array<Vec3, 4> lid;
  for (size_t i = 0; i < 4; ++i) {
    const Vec2 from = corners[i];
    const Vec2 to = corners[(i + 1) % 4];
    lid[i] = {from, block.high_m};
    if (line.a > 0) oblique.ink(lid[i], {to, block.high_m}, 0.55F * context.weight, line);
    const Vec3 normal{-right_of(to - from), 0};
    if (!Oblique::faces_viewer(normal)) continue;
    oblique.use_plane(lid[i], normal, block.low_m, block.high_m);
    oblique.add(std::array<Vec3, 4>{{{from, block.low_m}, {to, block.low_m}, {to, block.high_m}, lid[i]}});
    oblique.fill(oblique.lit(sides, normal), Oblique::Mode::solid);
    for (const Vec2 at : {from, to}) {
      if (line.a > 0) oblique.ink({at, block.low_m}, {at, block.high_m}, 0.45F * context.weight, line.faded(0.7F));
    }
  }
  oblique.use_plane(lid[0], {{}, 1}, block.high_m, block.high_m);
  oblique.add(lid);
  oblique.fill(oblique.lit(top, {{}, 1}), Oblique::Mode::solid);
}

void paint_dormers(Oblique& oblique, const House& house, const RoofSlope& slope) {
  constexpr float kHalfM = 0.42F;
  const Theme& theme = *oblique.context.theme;
  const HouseWall& wall = *slope.wall;
  const Vec3 normal{wall.outward(), 0};
  const bool has_room = slope.is_steep || (length(slope.plane.gradient) > 0.4F && house.mark % 5 < 2);
  if (!has_room || wall.is_party || normal.plan.y < -0.2F) return;
  const Bays bays(house, wall);
  const float in_m = slope.is_steep ? 0.12F : 1;
  const float sill_m = house.eaves_m + in_m * length(slope.plane.gradient);
  const float half_depth_m = slope.is_steep ? 0.26F : 0.8F;
  for (int bay = 0; bay < bays.count; bay += slope.is_steep && house.is(BuildingKind::dwelling) ? 1 : 2) {
    const Vec2 foot = wall.at(bays.middle_m(bay)) - normal.plan * in_m;
    const Vec2 half = wall.along * kHalfM;
    const Vec2 behind = foot - normal.plan * (1.6F * half_depth_m);
    if (!oblique.shows(geo::Box::around(foot, 2), sill_m + 2) || !geo::encloses(slope.region, behind - half) ||
        !geo::encloses(slope.region, behind + half))
      continue;
    paint_block(oblique, {foot - normal.plan * half_depth_m, half, half_depth_m, sill_m, sill_m + 0.95F}, house.wall,
                brightened(house.roof, 1.08F));
    if (!Oblique::faces_viewer(normal)) continue;
    const Vec2 pane = half * 0.58F;
    oblique.use_plane({foot, sill_m}, normal, sill_m, sill_m + 1);
    oblique.add(std::array<Vec3, 4>{{{foot - pane, sill_m + 0.1F},
                                     {foot + pane, sill_m + 0.1F},
                                     {foot + pane, sill_m + 0.76F},
                                     {foot - pane, sill_m + 0.76F}}});
    const Colour dark = oblique.lit(theme.relief.dark, normal);
    const bool is_lit = is_window_lit(theme, base::mix(house.mark + wall.next, static_cast<uint64_t>(bay)));
    oblique.fill(is_lit ? mixed_colour(dark, theme.windows, static_cast<float>(theme.windows.a) / 255) : dark);
  }
}

void paint_stack(Oblique& oblique, const House& house, std::span<const RoofRange> ranges, Vec2 middle, Vec2 along,
                 int pots) {
  constexpr float kPotM = 0.46F;
  const TileContext& context = oblique.context;
  if (!oblique.shows(geo::Box::around(middle, 3), house.eaves_m + 6)) return;
  float roof_m = 0;
  for (const RoofRange& range : ranges) roof_m = std::max(roof_m, range.rise_at(middle));
  if (roof_m < 0.6F) return;
  const float top_m = house.eaves_m + roof_m + 0.85F;
  const Vec2 half = along * (kPotM * static_cast<float>(pots) / 2 + 0.12F);
  const Theme::Relief& relief = context.theme->relief;
  const Colour masonry = house.vernacular == Vernacular::paris
                             ? mixed_colour(house.wall, relief.brick, house.mark % 4 == 0 ? 0.5F : 0.08F)
                             : relief.brick;
  paint_block(oblique, {middle, half, 0.27F, house.eaves_m + roof_m / 2, top_m}, masonry, masonry);
  const Colour clay = oblique.lit(mixed_colour(relief.tile, {0xD0, 0x5A, 0x28, 255}, 0.6F), {{0, 0.5F}, 1});
  if (context.px_per_m < 4.5F)
    return oblique.stroke({middle - half * 0.8F, top_m + 0.15F}, {middle + half * 0.8F, top_m + 0.15F},
                          context.px(0.32F), clay, Oblique::Mode::solid, 1);
  for (int pot = 0; pot < pots; ++pot) {
    const Vec2 at = middle + along * (kPotM * static_cast<float>(2 * pot + 1 - pots) / 2);
    oblique.stroke({at, top_m}, {at, top_m + 0.38F}, context.px(0.25F), clay, Oblique::Mode::solid, 1);
  }
}

/// Stacks stand along the party walls, as they do all over Paris. A house with none has a chimney near its middle.
void paint_stacks(Oblique& oblique, const House& house, std::span<const RoofRange> ranges) {
  base::Random random(house.mark, 5);
  const bool is_paris = house.vernacular == Vernacular::paris;
  for (const HouseWall& wall : house.walls) {
    const int count = wall.is_party ? static_cast<int>(wall.length_m / (is_paris ? 8 : 14) + 0.35F)
                                    : static_cast<int>(wall.length_m / 22 + (house.walls.size() < 7 ? 0.6F : 0));
    for (int i = 0; i < count; ++i) {
      const Vec2 at =
          wall.at(wall.length_m * (static_cast<float>(i) + random.between(0.35F, 0.65F)) / static_cast<float>(count));
      const int pots = is_paris ? 3 + static_cast<int>(random.below(4)) : 1 + static_cast<int>(random.below(2));
      const Vec2 inward = right_of(wall.along);
      if (!random.chance(0.6)) continue;
      if (wall.is_party) {
        paint_stack(oblique, house, ranges, at + inward * 0.3F, wall.along, pots);
      } else if (geo::encloses(house.rings[0], at + inward * 5)) {
        paint_stack(oblique, house, ranges, at + inward * 3.2F, inward, pots);
      }
    }
  }
}

/// Skylights and the heads of stairs, in rows over whatever part of a large roof is flat.
void paint_skylights(Oblique& oblique, const House& house, std::span<const RoofRange> ranges) {
  constexpr Vec2 kPitchM{9, 7};
  const Theme::Relief& relief = oblique.context.theme->relief;
  const HouseWall& front = *std::ranges::max_element(house.walls, {}, &HouseWall::length_m);
  const int rows = std::min(geo::ceil_int(length(house.box.size()) / kPitchM.y), 60);
  std::vector<float> metres;
  for (int row = -rows; row <= rows; ++row) {
    const Vec2 start = front.from + right_of(front.along) * (kPitchM.y * (static_cast<float>(row) + 0.7F));
    find_crossings(house.rings, start, front.along, metres);
    for (size_t i = 1; i < metres.size(); i += 2) {
      for (int column = geo::ceil_int((metres[i - 1] + 4) / kPitchM.x);
           static_cast<float>(column) * kPitchM.x < metres[i] - 4; ++column) {
        const Vec2 at = start + front.along * (static_cast<float>(column) * kPitchM.x);
        const uint64_t choice =
            base::mix(house.mark + static_cast<uint64_t>(row + rows), static_cast<uint64_t>(column + 1000) / 3) % 10;
        const auto is_near = [&](const HouseWall& wall) {
          return distance(geo::nearest_on_segment(wall.from, wall.to, at), at) < 3.2F;
        };
        if (choice > 3 || !oblique.shows(geo::Box::around(at, 4), house.eaves_m + 1) ||
            std::ranges::any_of(house.walls, is_near) ||
            std::ranges::any_of(ranges, [&](const RoofRange& range) { return range.rise_at(at) > -0.6F; }))
          continue;
        const bool is_glazed = choice > 0;
        paint_block(oblique,
                    {at, front.along * (is_glazed ? 2.6F : 1.3F), is_glazed ? 0.9F : 1.2F, house.eaves_m,
                     house.eaves_m + (is_glazed ? 0.3F : 1)},
                    house.wall, is_glazed ? mixed_colour(relief.glass, house.roof, 0.5F) : relief.zinc);
      }
    }
  }
}

}  // namespace

void furnish_roof(Oblique& oblique, const House& house, std::span<const RoofRange> ranges) {
  if (!oblique.is_coarse() && house.area_m2 > (ranges.empty() ? 120 : 1200) &&
      house.building.roof < RoofShape::pyramidal)
    paint_skylights(oblique, house, ranges);
  if (oblique.context.px_per_m < 1.7F || !(house.is(BuildingKind::dwelling) || house.is(BuildingKind::monument)))
    return;
  for (const RoofRange& range : ranges) {
    for (const RoofSlope& slope : range.slopes) {
      if (slope.wall == nullptr || slope.region.size() < 3 || oblique.context.px_per_m < 2.4F ||
          house.has(RoofShape::round))
        continue;
      paint_dormers(oblique, house, slope);
    }
  }
  paint_stacks(oblique, house, ranges);
}

}  // namespace parisians::paint
