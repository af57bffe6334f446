#pragma once

#include "street_graph.hpp"

namespace parisians::bake {

/// The mapped outlines of bridges, as areas of kind `pier`. Call it before `shape_land`, which takes the survey's
/// areas.
std::vector<city::Shape> gather_bridge_outlines(const Survey& survey);

/// Widens the pavements of the main way on each bridge out to the bridge's outline, so that the deck is in one piece.
void widen_to_outlines(StreetGraph& graph, std::span<const city::Shape> outlines, std::span<const city::Shape> land,
                       const geo::Box& area);

}  // namespace parisians::bake
