// How each region roofs and colours its houses.

#include "house.hpp"
#include "parisians/base/random.hpp"

namespace parisians::paint {

using city::BuildingKind;
using city::RoofShape;

namespace {

/// A colour, and how often it is chosen against the others in its list.
struct Share {
  float weight;
  Colour colour;
};

Colour choose(std::initializer_list<Share> shares, base::Random& random) {
  float left = 0;
  for (const Share& share : shares) left += share.weight;
  left *= random.unit();
  for (const Share& share : shares) {
    left -= share.weight;
    if (left < 0) return share.colour;
  }
  return shares.begin()->colour;
}

RoofShape usual_shape(const House& house, base::Random& random) {
  const float height_m = house.building.height_m();
  // Whoever maps a monument in parts also says which of them have pitched roofs.
  if (house.building.is(city::Building::kIsPart) && !house.is(BuildingKind::dwelling) &&
      !house.is(BuildingKind::steeple))
    return RoofShape::flat;
  switch (house.building.kind) {
    case BuildingKind::shed:
      return house.area_m2 < 40 && random.chance(0.5) ? RoofShape::hipped : RoofShape::flat;
    case BuildingKind::office:
      return height_m < 22 && random.chance(0.5) ? RoofShape::hipped : RoofShape::flat;
    case BuildingKind::hall:
      return house.area_m2 < 1500 ? RoofShape::gabled : RoofShape::flat;
    case BuildingKind::church:
      return RoofShape::gabled;
    case BuildingKind::steeple:
      return RoofShape::spire;
    case BuildingKind::glasshouse:
      return RoofShape::round;
    default:
      break;
  }
  if (height_m > 45) return RoofShape::flat;
  const bool is_terraced = std::ranges::any_of(house.walls, &HouseWall::is_party);
  if (house.is(BuildingKind::dwelling) && !is_terraced && height_m > 27) return RoofShape::flat;
  if (house.vernacular == Vernacular::paris && height_m > 11 &&
      (house.is(BuildingKind::monument) || random.chance(0.88)))
    return RoofShape::mansard;
  if (house.is(BuildingKind::dwelling) && house.vernacular != Vernacular::paris && house.area_m2 > 900 &&
      random.chance(0.15))
    return RoofShape::flat;
  const bool is_gabled = house.vernacular == Vernacular::continental || house.vernacular == Vernacular::british;
  return house.area_m2 < 400 && random.chance(is_gabled ? 0.8 : 0.35) ? RoofShape::gabled : RoofShape::hipped;
}

Colour usual_wall(const House& house, const Theme::Relief& relief, base::Random& random) {
  const auto washed = [&](uint32_t argb) { return mixed_colour(relief.plaster, Colour::of_argb(argb), 0.5F); };
  if (house.is(BuildingKind::office))
    return choose({{2, relief.plaster}, {1, mixed_colour(relief.plaster, relief.zinc, 0.4F)}}, random);
  if (!house.is(BuildingKind::dwelling) && !house.is(BuildingKind::shed) && !house.is(BuildingKind::hall))
    return relief.stone;
  const Colour ochre = washed(0xFFE8B458);
  const Colour rose = washed(0xFFE09078);
  switch (house.vernacular) {
    case Vernacular::paris:
      return choose({{12, relief.stone}, {6, relief.plaster}, {1, mixed_colour(relief.stone, relief.brick, 0.4F)}},
                    random);
    case Vernacular::british:
      return choose({{5, relief.brick}, {3, mixed_colour(relief.brick, relief.stone, 0.6F)}, {3, relief.plaster}},
                    random);
    case Vernacular::nordic:
      return choose({{4, ochre},
                     {3, relief.plaster},
                     {2, rose},
                     {1, washed(0xFF98B8A0)},
                     {1, washed(0xFF98B0C8)},
                     {1, relief.brick}},
                    random);
    case Vernacular::mediterranean:
      return choose({{4, ochre}, {3, rose}, {3, relief.plaster}, {1, relief.brick}}, random);
    default:
      return choose({{6, relief.plaster}, {3, relief.brick}, {2, ochre}, {1, rose}, {1, relief.stone}}, random);
  }
}

Colour usual_roof(const House& house, const Theme& theme, base::Random& random) {
  const Theme::Relief& relief = theme.relief;
  if (house.is(BuildingKind::glasshouse)) return relief.glass;
  if (house.has(RoofShape::flat)) return mixed_colour(relief.zinc, relief.stone, random.between(0.3F, 0.65F));
  const bool is_grand =
      !house.is(BuildingKind::dwelling) && !house.is(BuildingKind::shed) && !house.is(BuildingKind::hall);
  if (is_grand && house.vernacular == Vernacular::nordic) return relief.copper;
  if (is_grand && house.vernacular != Vernacular::mediterranean)
    return mixed_colour(relief.slate, relief.zinc, house.has(RoofShape::mansard) ? 0.8F : 0.4F);
  const auto [first, second, third] = usual_roofs(theme, house.vernacular);
  if (house.vernacular != Vernacular::paris) return choose({{5, first}, {3, second}, {1.5F, third}}, random);
  // Paris keeps its tiles for the low old houses and the suburbs.
  const float tiled =
      house.has(RoofShape::mansard) || house.area_m2 > 450 ? 0 : (house.building.height_m() < 8 ? 5 : 2);
  return choose({{6, first}, {3, second}, {1.2F, third}, {tiled, relief.tile}}, random);
}

}  // namespace

Vernacular vernacular_of(geo::LatLon place) {
  if (std::abs(place.lat - 48.86) < 0.15 && std::abs(place.lon - 2.34) < 0.22) return Vernacular::paris;
  if (std::abs(place.lat) < 45.5) return Vernacular::mediterranean;
  if (place.lat > 50 && place.lon > -11 && place.lon < 1.6) return Vernacular::british;
  return place.lat > 56 ? Vernacular::nordic : Vernacular::continental;
}

std::array<Colour, 3> usual_roofs(const Theme& theme, Vernacular vernacular) {
  const Theme::Relief& relief = theme.relief;
  const Colour old_tile = mixed_colour(relief.tile, relief.dark, 0.3F);
  const Colour grey = mixed_colour(relief.slate, relief.stone, 0.25F);
  switch (vernacular) {
    case Vernacular::paris:
      return {relief.zinc, mixed_colour(relief.zinc, relief.plaster, 0.28F),
              mixed_colour(relief.zinc, relief.slate, 0.38F)};
    case Vernacular::british:
      return {grey, mixed_colour(relief.slate, relief.zinc, 0.4F), old_tile};
    case Vernacular::nordic:
      return {mixed_colour(grey, relief.copper, 0.15F), mixed_colour(old_tile, relief.brick, 0.5F),
              mixed_colour(relief.copper, grey, 0.3F)};
    case Vernacular::mediterranean:
      return {relief.tile, mixed_colour(relief.tile, relief.stone, 0.3F), old_tile};
    default:
      return {relief.tile, old_tile, grey};
  }
}

void dress(House& house, const Theme& theme) {
  base::Random random(house.mark, 3);
  city::Building& building = house.building;
  if (house.has(RoofShape::unknown)) building.roof = usual_shape(house, random);
  // A mapper's colour is often a pure one, so it is thinned to a wash.
  const auto tagged = [&](uint32_t argb) { return mixed_colour(Colour::of_argb(argb), theme.relief.stone, 0.36F); };
  house.wall = building.wall_argb != 0 ? tagged(building.wall_argb) : usual_wall(house, theme.relief, random);
  house.roof = building.roof_argb != 0 ? tagged(building.roof_argb) : usual_roof(house, theme, random);
  house.is_metal = house.roof.b > house.roof.r || house.vernacular == Vernacular::nordic;
  const bool is_slated = building.roof_argb == 0 && house.vernacular == Vernacular::paris;
  house.steep_roof = is_slated ? mixed_colour(theme.relief.slate, theme.relief.zinc, random.between(0, 0.35F))
                               : brightened(house.roof, 0.85F);
  house.wall = brightened(house.wall, random.between(0.95F, 1.02F));
  house.roof = brightened(house.roof, random.between(0.95F, 1.05F));
}

}  // namespace parisians::paint
