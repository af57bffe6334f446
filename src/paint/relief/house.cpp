#include "house.hpp"

namespace parisians::paint {

using city::BuildingKind;
using city::RoofShape;
using geo::Vec2;

namespace {

constexpr float kLeastHighRiseM = 38;
constexpr float kLeastTowerM = 48;

/// How far up the sheet a height is drawn. Upper storeys count for less, so that a tall house keeps some roof.
float rise_of(float height_m) { return 0.46F * std::min(height_m, 12.0F) + 0.23F * std::max(height_m - 12, 0.0F); }

/// Adds a ring to the house, simplified between the points where a party wall starts or ends.
void add_ring(House& house, geo::Line ring, std::vector<uint8_t> party, float tolerance_m) {
  const size_t count = ring.size();
  size_t start = 0;
  while (start < count && party[start] == party[(start + count - 1) % count]) ++start;
  const size_t first_wall = house.walls.size();
  geo::Line run{ring[start % count]};
  for (size_t step = 0; step < count; ++step) {
    const size_t i = (start + step) % count;
    run.push_back(ring[(i + 1) % count]);
    if (step + 1 < count && party[i] == party[(i + 1) % count]) continue;
    const geo::Line simple = run.size() > 2 ? geo::simplify(run, tolerance_m) : run;
    for (size_t j = 1; j < simple.size(); ++j) {
      const Vec2 span = simple[j] - simple[j - 1];
      const auto number = static_cast<uint32_t>(house.walls.size());
      if (length(span) > 0.01F)
        house.walls.push_back(
            {simple[j - 1], simple[j], unit(span), length(span), party[i] != 0, number + 1, number - 1});
    }
    run.assign({run.back()});
  }
  if (house.walls.size() < first_wall + 3) return house.walls.resize(first_wall);
  house.walls[first_wall].previous = static_cast<uint32_t>(house.walls.size() - 1);
  house.walls.back().next = static_cast<uint32_t>(first_wall);
  ring.clear();
  for (const HouseWall& wall : std::span(house.walls).subspan(first_wall)) ring.push_back(wall.from);
  house.area_m2 += geo::signed_area(ring);
  house.rings.push_back(std::move(ring));
}

void trace(House& house, const TileContext& context, const city::Feature& feature) {
  constexpr float kLargestLightWellM2 = 45;
  const city::FeatureSet& features = context.city.features.scales[0];
  const float tolerance_m = std::min(std::max(0.45F, 1 / context.px_per_m), 0.07F * length(feature.box.size()));
  for (uint32_t number = 0; number < feature.ring_count; ++number) {
    const geo::LineView stored = features.ring(feature, number);
    if (const float m2 = geo::signed_area(stored); m2 < 0 && -m2 < kLargestLightWellM2) continue;
    geo::Line ring;
    for (const Vec2 at : stored) house.box.add(ring.emplace_back(context.theme->mirrored(at)));
    const auto flags = features.party_walls(feature, number);
    std::vector<uint8_t> party(flags.begin(), flags.end());
    if (context.handedness < 0) {
      std::reverse(ring.begin() + 1, ring.end());
      std::ranges::reverse(party);
    }
    add_ring(house, std::move(ring), std::move(party), tolerance_m);
  }
}

/// Fills in what a city of version 1 does not store, and what the flags of a feature say.
void complete(House& house, const city::Feature& feature) {
  city::Building& building = house.building;
  if (building.height_dm == 0) {
    const bool is_terraced = std::ranges::any_of(house.walls, &HouseWall::is_party);
    const float height_m = feature.size_m >= city::kLeastTrustedHeightM
                               ? feature.size_m
                               : city::usual_height_m(house.area_m2, is_terraced);
    building.height_dm = static_cast<uint16_t>(height_m * 10);
    if (feature.is(city::Traits::kLandmark)) building.kind = BuildingKind::monument;
  }
  if (feature.is(city::Traits::kDome))
    building.roof = house.is(BuildingKind::steeple) ? RoofShape::spire : RoofShape::dome;
  // Of open ironwork and glass, whatever is long and low is the shed of a station or a hall.
  if (feature.is(city::Traits::kLattice) && house.area_m2 > 700 && building.height_m() < kLeastTowerM)
    building.kind = BuildingKind::glasshouse;
  if (house.is(BuildingKind::dwelling) && building.height_m() > kLeastHighRiseM) building.kind = BuildingKind::office;
  if (house.is(BuildingKind::dwelling) && house.area_m2 < 22 && building.height_m() < 5)
    building.kind = BuildingKind::shed;
}

void measure(House& house) {
  const city::Building& building = house.building;
  float height_m = building.height_m();
  const bool is_crowned = building.roof >= RoofShape::dome;
  house.is_tower = height_m >= kLeastTowerM || house.is(BuildingKind::steeple) || (is_crowned && height_m > 20) ||
                   (house.is(BuildingKind::church) &&
                    (building.is(city::Building::kHasTower) || building.is(city::Building::kIsPart)));
  const bool is_to_top = !building.is(city::Building::kToEaves);
  if (is_to_top && is_crowned) height_m = std::max(height_m * 0.55F, height_m - std::sqrt(house.area_m2));
  if (is_to_top && house.has(RoofShape::mansard) && height_m > 15) height_m -= city::kStoreyM;
  const auto rise = [&](float metres) {
    return house.is_tower
               ? std::min((house.is(BuildingKind::church) ? 0.62F : 0.46F) * metres, House::kMostTowerRiseM - 30)
               : rise_of(metres);
  };
  house.eaves_m = rise(height_m);
  house.base_m = std::min(rise(static_cast<float>(building.base_dm) / 10), house.eaves_m);
  if (house.is(BuildingKind::church) && !house.is_tower) house.eaves_m *= 1.25F;
  constexpr float kLeastStoreyM = 1.22F;
  const int storeys = building.storeys > 0 ? building.storeys : geo::round_int(height_m / city::kStoreyM);
  house.storeys = std::max(1, std::min(storeys, static_cast<int>((house.eaves_m - house.base_m) / kLeastStoreyM)));
}

}  // namespace

House house_of(const TileContext& context, const city::Feature& feature) {
  House house{.mark = mark_of(feature),
              .building = context.city.features.building_of(feature),
              .vernacular = vernacular_of(context.city.about.centre)};
  trace(house, context, feature);
  if (house.area_m2 <= 0) return {};
  complete(house, feature);
  dress(house, *context.theme);
  measure(house);
  // A block of this height stands clear of whatever adjoins it, so it has windows and edges on every side.
  if (house.building.height_m() > kLeastHighRiseM) {
    for (HouseWall& wall : house.walls) wall.is_party = false;
  }
  const bool is_sight =
      house.is(BuildingKind::church) || house.is(BuildingKind::steeple) || feature.is(city::Traits::kLandmark);
  house.flood = is_sight ? 0.6F : (house.is(BuildingKind::monument) ? 0.4F : 0);
  return house;
}

}  // namespace parisians::paint
