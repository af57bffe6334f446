#pragma once

#include "streets/street_graph.hpp"

/// What OpenStreetMap's tags tell drivers.
namespace parisians::bake {

bool is_traffic_key(std::string_view key);

bool is_one_way(const Tags& tags);
/// One-way against the order of its nodes.
bool is_reversed(const Tags& tags);
/// 0 when the map does not say.
float speed_limit_kmh(const Tags& tags);
/// Along the edge that was made of a way, and back.
std::array<Passage, 2> passages_of(const Tags& tags, const city::StreetEdge& edge);
/// Flags of city::StreetNode, and NodeFlag.
uint32_t street_node_flags(const Tags& tags);
/// The vehicles for which a restriction's value begins with `prefix`: "no_" or "only_".
uint8_t restricted_vehicles(const Tags& tags, std::string_view prefix);

}  // namespace parisians::bake
