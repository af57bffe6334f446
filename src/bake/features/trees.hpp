#pragma once

#include "streets/street_graph.hpp"

namespace parisians::bake {

/// The mapped trees, and where none are mapped, rows along the avenues and groves in parks and woods.
std::vector<city::Shape> plant_trees(const Survey& survey, const StreetGraph& graph,
                                     std::span<const city::Shape> shapes, const city::GroundMap& ground);

/// city::Traits::kEvergreen and kConifer, for a tree or a wood. Conifers are evergreen unless they are tagged
/// otherwise.
uint8_t leaf_flags_of(const Tags& tags);

}  // namespace parisians::bake
