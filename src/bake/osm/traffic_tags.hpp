#pragma once

#include "streets/street_graph.hpp"

/// Reads the traffic rules from OpenStreetMap tags.
namespace parisians::bake {

bool is_traffic_key(std::string_view key);

bool is_one_way(const Tags& tags);
/// Whether a way is one-way against the order of its nodes.
bool is_reversed(const Tags& tags);
/// 0 when the map does not say.
float speed_limit_kmh(const Tags& tags);
/// The rules for driving `edge`, which was made from the way with `tags`: from its start to its end, and back.
std::array<Passage, 2> passages_of(const Tags& tags, const city::StreetEdge& edge);
/// The city::StreetNode flags and NodeFlag bits that a node's tags give.
uint32_t street_node_flags(const Tags& tags);
/// The vehicles for which a restriction's value begins with `prefix`: "no_" or "only_".
uint8_t restricted_vehicles(const Tags& tags, std::string_view prefix);

}  // namespace parisians::bake
