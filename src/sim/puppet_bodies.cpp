#include "parisians/sim/puppet_bodies.hpp"

#include "parisians/sim/traffic/road_crossing.hpp"

namespace parisians::sim {

using messages::PuppetKind;
using messages::PuppetView;

namespace {

/// A puppet higher than this obstructs no vehicle and startles no bird.
constexpr float kOverheadM = 3;

}  // namespace

std::optional<city::VehicleKind> vehicle_kind_of(const PuppetView& puppet) {
  if (puppet.kind == PuppetKind::walker || puppet.kind == PuppetKind::bird) return std::nullopt;
  return static_cast<city::VehicleKind>(static_cast<int>(puppet.kind) - static_cast<int>(PuppetKind::car));
}

city::VehicleSize size_of(const PuppetView& puppet) {
  const auto kind = vehicle_kind_of(puppet);
  return kind ? city::kVehicleSizes[static_cast<size_t>(*kind)] : city::VehicleSize{0.8F, 0.8F};
}

std::vector<Blockage> puppet_blockages(std::span<const PuppetView> puppets, const city::City& city,
                                       const StretchFinder& stretches) {
  constexpr float kHeededAheadM = 2.5F;
  std::vector<Blockage> all;
  for (const PuppetView& view : puppets) {
    if (view.height_m > kOverheadM) continue;
    const city::VehicleSize size = size_of(view);
    const geo::Vec2 front = view.at + view.facing * (size.length_m / 2 + (view.is_moving ? kHeededAheadM : 0));
    RoadCrossing(city, stretches, view.at - view.facing * (size.length_m / 2), front, city::Level::top,
                 size.width_m / 2)
        .block(all);
  }
  return all;
}

std::optional<geo::Vec2> puppet_near(std::span<const PuppetView> puppets, geo::Vec2 at, float within_m) {
  for (const PuppetView& view : puppets) {
    if (view.height_m <= kOverheadM && distance(view.at, at) < within_m + 1 + size_of(view).length_m / 2)
      return view.at;
  }
  return std::nullopt;
}

}  // namespace parisians::sim
