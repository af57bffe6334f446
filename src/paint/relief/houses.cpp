#include "house_parts.hpp"
#include "relief_layers.hpp"

namespace parisians::paint {

using city::FeatureKind;
using geo::Vec2;
using geo::Vec3;

namespace {

constexpr float kLongestShadowM = 60;

Vec2 shadow_of(const Oblique& oblique, const House& house) {
  const Vec2 cast = oblique.cast(house.eaves_m + 1);
  return cast * (kLongestShadowM / std::max(kLongestShadowM, length(cast)));
}

void paint_house(Oblique& oblique, const House& house) {
  const TileContext& context = oblique.context;
  const Colour line = context.theme->wall.faded(0.7F + 0.3F * geo::smoothstep(0.8F, 4, context.px_per_m));
  for (const HouseWall& wall : house.walls) {
    if (!oblique.shows(geo::Box::spanning(wall.from, wall.to), house.eaves_m)) continue;
    if (!wall.is_party || !oblique.is_coarse())
      oblique.ink({wall.from, house.eaves_m}, {wall.to, house.eaves_m}, context.weight * (wall.is_party ? 0.5F : 0.9F),
                  line.faded(wall.is_party ? 0.6F : 1));
    if (!Oblique::faces_viewer({wall.outward(), 0})) continue;
    paint_facade(oblique, house, wall);
    if (wall.is_party) continue;
    oblique.ink({wall.from, house.base_m}, {wall.to, house.base_m}, 1.1F * context.weight, line);
    const auto ink_corner = [&](Vec2 at, const HouseWall& other) {
      const bool is_edge = !other.is_party && other.outward().y <= 0;
      if ((is_edge && !oblique.is_coarse()) || (dot(other.along, wall.along) < 0.9F && context.px_per_m > 1.5F))
        oblique.ink({at, house.base_m}, {at, house.eaves_m}, context.weight * (is_edge ? 0.95F : 0.55F),
                    line.faded(is_edge ? 1 : 0.6F));
    };
    const HouseWall& before = house.walls[wall.previous];
    if (before.is_party || before.outward().y <= 0) ink_corner(wall.from, before);
    ink_corner(wall.to, house.walls[wall.next]);
  }
  paint_roof(oblique, house);
}

}  // namespace

std::vector<House> gather_houses(const Oblique& oblique, const Landmarks& landmarks) {
  const TileContext& context = oblique.context;
  const geo::Box tile = context.box_m(0);
  const Vec2 sunward = context.theme->mirrored(-unit(oblique.cast(1)) *
                                               std::min(kLongestShadowM, length(oblique.cast(House::kMostRiseM))));
  const auto reach = [&](float rise_m) {
    geo::Box box = tile;
    for (const Vec2 step : {sunward, context.theme->mirrored({0, rise_m})}) {
      box.add(tile.min + step);
      box.add(tile.max + step);
    }
    return box.grown(3);
  };
  const geo::Box near = reach(House::kMostRiseM);
  std::vector<House> houses;
  for (const city::Feature* feature : context.features->find(reach(House::kMostTowerRiseM).grown(kLongestShadowM))) {
    if (feature->kind != FeatureKind::building && feature->kind != FeatureKind::building_part) continue;
    const city::Building building = context.city.features.building_of(*feature);
    const bool may_tower = feature->flags != 0 || std::max(feature->size_m, building.height_m()) > 30 ||
                           building.kind >= city::BuildingKind::church || building.roof >= city::RoofShape::dome;
    if ((!may_tower && !near.touches(feature->box)) || landmarks.replaces(*feature)) continue;
    if (House house = house_of(context, *feature); !house.walls.empty()) houses.push_back(std::move(house));
  }
  std::ranges::stable_sort(houses, {}, [](const House& house) { return house.box.max.y; });
  return houses;
}

void paint_ground_shadows(Oblique& oblique, std::span<const House> houses, const Landmarks& landmarks) {
  TileContext& context = oblique.context;
  const Theme& theme = *context.theme;
  // The ground is a little darker at the foot of every wall, whatever the sun.
  for (const House& house : houses) {
    for (const HouseWall& wall : house.walls) {
      if (!wall.is_party && context.px_per_m > 1.5F) oblique.add_line({wall.from, 0}, {wall.to, 0}, context.px(1.3F));
    }
  }
  context.ink(theme.shadow.faded(0.35F));
  for (const House& house : houses) {
    const Vec2 cast = shadow_of(oblique, house);
    for (const HouseWall& wall : house.walls) {
      if (dot(wall.outward(), cast) <= 0 || (wall.is_party && oblique.is_coarse())) continue;
      context.shapes.polygon(std::array{oblique.project({wall.from, 0}), oblique.project({wall.from + cast, 0}),
                                        oblique.project({wall.to + cast, 0}), oblique.project({wall.to, 0})});
    }
    if (house.is_tower || house.is(city::BuildingKind::church)) add_mesh_shadow(oblique, crown_of(house), {});
  }
  add_tree_shadows(oblique);
  landmarks.add_shadows(oblique);
  // Long shadows are fainter, or they would put every street in the dark.
  const Colour shadow =
      theme.shadow.faded(theme.light.strength * (1 - 0.3F * geo::smoothstep(1.5F, 4, length(oblique.cast(1)))));
  context.ink(shadow);
  if (context.px_per_m > 3) context.canvas.fill(context.mask, shadow.faded(0.45F), Patterns::shared().hatch);
}

void paint_houses(Oblique& oblique, std::span<const House> houses) {
  TileContext& context = oblique.context;
  std::vector<std::array<Vec2, 2>> cuts;
  for (const House& house : houses) {
    if (oblique.shows(house.box, House::kMostRiseM)) cut_overhangs(oblique, house, cuts);
  }
  oblique.depths.obeys_ceiling = true;
  for (const House& house : houses) {
    if (house.is_tower || house.building.is(city::Building::kInParts) || !oblique.shows(house.box, House::kMostRiseM))
      continue;
    paint_house(oblique, house);
    if (!house.is(city::BuildingKind::church)) paint_mesh(oblique, crown_of(house), {}, house.flood);
  }
  oblique.flush_ink();
  oblique.depths.obeys_ceiling = false;
  for (const auto& [from, to] : cuts) context.shapes.bar(from, to, std::max(1.2F * context.weight, 0.8F));
  context.ink(context.theme->wall.faded(0.7F + 0.3F * geo::smoothstep(0.8F, 4, context.px_per_m)));
}

void paint_towers(Oblique& oblique, std::span<const House> houses) {
  for (const House& house : houses) {
    if (house.building.is(city::Building::kInParts) || !oblique.shows(house.box.grown(3), House::kMostTowerRiseM))
      continue;
    if (house.is_tower) paint_house(oblique, house);
    if (house.is_tower || house.is(city::BuildingKind::church)) paint_mesh(oblique, crown_of(house), {}, house.flood);
  }
  oblique.flush_ink();
}

}  // namespace parisians::paint
