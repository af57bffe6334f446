#pragma once

#include "network.hpp"

// Points sketched from memory never quite meet. These passes repair the network's topology.
namespace parisians::bake::sketch {

/// Extends each `wanted` dead end to the street ahead, if that is within `reach_m` and the end is not an overshoot.
void tie_ends(Network& network, float reach_m, const std::function<bool(geo::Vec2 end)>& wanted);
void prune_dead_ends(Network& network);
/// Merges junctions that nearly touch, and streets that nearly coincide.
void untangle(Network& network);
/// Joins each disconnected component, such as a lone square, to the streets on either side of it.
void join_pieces(Network& network, float reach_m);

}  // namespace parisians::bake::sketch
