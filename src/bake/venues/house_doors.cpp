// Fits the houses' street doors to the ground, and counts the flats behind each.

#include "features/land.hpp"
#include "slots.hpp"

namespace parisians::bake {

using city::BuildingKind;
using city::Ground;

void count_dwellings(std::span<StreetDoor> doors, std::span<const city::Shape> land) {
  constexpr float kFlatM2 = 70;
  constexpr float kMostFlats = 200;
  std::vector<uint16_t> doors_of(land.size());
  for (const StreetDoor& door : doors) ++doors_of[door.building];
  for (StreetDoor& door : doors) {
    const city::Shape& house = land[door.building];
    const BuildingKind kind = house.building.kind;
    if (kind == BuildingKind::office || kind == BuildingKind::hall) door.dwellings = 0;
    if (kind != BuildingKind::dwelling || house.is(city::Traits::kLandmark)) continue;
    const float height_m = std::max(house.size_m, house.building.height_m());
    const float floor_m2 = area_m2(house) * std::max(1.0F, height_m / city::kStoreyM);
    door.dwellings = static_cast<uint16_t>(
        std::clamp(floor_m2 / kFlatM2 / static_cast<float>(doors_of[door.building]), 1.0F, kMostFlats));
  }
}

HouseLists lay_out_houses(std::span<const StreetDoor> doors, const city::Venues& venues, const city::GroundMap& ground,
                          const city::Walkways& walkways, base::ThreadPool& pool) {
  constexpr city::GroundSet kWayIn{Ground::pavement, Ground::path,      Ground::square,  Ground::open,
                                   Ground::park,     Ground::threshold, Ground::building};
  const Floor floor{ground};
  const auto component_at = [&](city::Point step) {
    const auto entry = walkways.entry_near(ground, step);
    return entry ? std::optional(walkways.nodes[entry->from].component) : std::nullopt;
  };
  std::vector<std::optional<city::HouseDoor>> fitted(doors.size());
  pool.for_each(doors.size(), 512, [&](size_t i) {
    const StreetDoor& door = doors[i];
    const geo::Vec2 inside = door.at - door.out * city::kInsideM;
    if (!door.dwellings || !floor.is(inside, {Ground::building})) return;
    for (const float out_m : {0.9F, 0.6F, 1.4F}) {
      const geo::Vec2 step = door.at + door.out * out_m;
      if (!floor.is(step, kStandable) || !floor.clear(step, inside, kWayIn)) continue;
      if (const auto component = component_at(floor.point(step)))
        fitted[i] = city::HouseDoor{floor.point(step), floor.point(inside), *component, *door.dwellings};
      return;
    }
  });
  HouseLists lists;
  for (const auto& door : fitted) {
    if (door) lists.doors.push_back(*door);
  }
  lists.venue_components.resize(venues.all.size());
  pool.for_each(walkways.served_components > 1 ? venues.all.size() : 0, 512, [&](size_t venue) {
    lists.venue_components[venue] = component_at(venues.doors[venues.all[venue].first_door].step).value_or(0);
  });
  return lists;
}

}  // namespace parisians::bake
