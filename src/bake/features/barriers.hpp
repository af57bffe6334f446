#pragma once

#include "streets/street_graph.hpp"

/// Walls, fences, hedges and shut gates.
namespace parisians::bake {

/// The barriers as they are mapped: along ways, and round areas. Call it before `shape_land`, which takes the areas.
std::vector<city::Shape> gather_barriers(const Survey& survey);

/// The barriers as they stand: with a gap at each open gate and wherever a public way goes through, as many gates are
/// not mapped, and with a gate across each way that is shut.
std::vector<city::Shape> settle_barriers(std::span<const city::Shape> mapped, const Survey& survey,
                                         const StreetGraph& graph, const geo::Box& area);

}  // namespace parisians::bake
