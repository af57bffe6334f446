#pragma once

#include "geometry/lookup.hpp"
#include "parisians/base/thread_pool.hpp"
#include "streets/street_graph.hpp"

/// Completes each shape's city::Building where the map leaves it blank.
namespace parisians::bake {

/// Gives each part what it lacks from the building that it lies in. Flags the buildings that their parts cover, and
/// the churches that have a tower.
void settle_parts(std::span<city::Shape> land, const Obstacles& obstacles);

/// Gives a height to each building that has none, or only a placeholder, from its neighbours, its area and its street.
void infer_heights(std::span<city::Shape> land, const StreetGraph& graph, const geo::Box& area, base::ThreadPool& pool);

/// Turns each long, narrow building that lies in the water into a hull with a low cabin. It is for the picture alone,
/// so call it once the ground is laid.
void moor_houseboats(std::vector<city::Shape>& land, const geo::Box& area);

/// Removes the kiosks and piers that a railway's viaduct hides, and gives a glass roof to the stations that it carries.
void settle_under_viaducts(std::vector<city::Shape>& land, const geo::Box& area);

/// Turns each small building on a tram's platform into a canopy. Maps often tag a shelter as a plain building.
void open_tram_shelters(std::span<city::Shape> land, const geo::Box& area);

/// Turns the building of each listed tower into four legs, a canopy over them, and a square beneath.
void stand_towers_on_legs(const Survey& survey, std::vector<city::Shape>& land);

}  // namespace parisians::bake
