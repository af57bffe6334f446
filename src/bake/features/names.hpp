#pragma once

#include "places/named_places.hpp"
#include "streets/street_graph.hpp"

namespace parisians::bake {

/// The label candidates: whole streets and rivers as lines, and parks, squares, landmarks and districts as points. The
/// painter decides which fit at each zoom.
std::vector<city::Shape> gather_names(const Survey& survey, const StreetGraph& graph, std::span<const city::Shape> land,
                                      const Obstacles& obstacles, std::span<const NamedPlace> places);

}  // namespace parisians::bake
