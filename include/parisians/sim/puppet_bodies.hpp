#pragma once

#include <optional>
#include <span>
#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/messages/puppets.hpp"
#include "parisians/sim/traffic/road_state.hpp"
#include "parisians/sim/traffic/stretch_finder.hpp"

/// Puppets as obstacles. The engine moves them, and the world knows only where messages::PlacePuppets last put them.
namespace parisians::sim {

/// Empty for a walker or a bird.
std::optional<city::VehicleKind> vehicle_kind_of(const messages::PuppetView& puppet);
city::VehicleSize size_of(const messages::PuppetView& puppet);

/// The stretches of lanes and turns that puppets occupy, or are about to, sorted by track.
std::vector<Blockage> puppet_blockages(std::span<const messages::PuppetView> puppets, const city::City& city,
                                       const StretchFinder& stretches);

/// The position of a puppet that is on or near the ground, within a circle.
std::optional<geo::Vec2> puppet_near(std::span<const messages::PuppetView> puppets, geo::Vec2 at, float within_m);

}  // namespace parisians::sim
