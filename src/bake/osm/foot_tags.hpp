#pragma once

#include "parisians/bake/survey.hpp"

/// Reads the rules for walkers from OpenStreetMap tags.
namespace parisians::bake {

bool is_foot_key(std::string_view key);

/// Whether the map gives a street a pavement on either side.
bool has_mapped_pavement(const Tags& tags);
/// The city::StreetEdge flags that say whether and where people walk along a way of class `kind`.
uint16_t walking_flags(const Tags& tags, city::StreetClass kind);
/// Whether a node is a barrier that the public cannot pass on foot.
bool bars_walkers(const Tags& tags);
/// Whether a node is a gap in a wall or a fence that the public may use.
bool is_open_gateway(const Tags& tags);

}  // namespace parisians::bake
