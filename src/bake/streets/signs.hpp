#pragma once

#include <map>

#include "street_graph.hpp"

/// The rules of the road, as steps in making the street graph.
namespace parisians::bake {

/// By the survey's own word, or else its `driving_side` tags, or else where on the globe it is.
bool keeps_left(const Survey& survey);

/// What a survey's ids have become in the graph.
struct GraphNumbers {
  std::map<int64_t, std::vector<uint32_t>> edges_of_way;
  std::function<std::optional<uint32_t>(int64_t id)> node;
};
/// Leaves out any whose members are missing or do not join.
std::vector<Restriction> place_restrictions(const Survey& survey, const StreetGraph& graph,
                                            const GraphNumbers& numbers);

/// Flags the round one-way rings that lack the tag.
void mark_roundabouts(StreetGraph& graph);

/// Moves mapped signs to the junctions that they govern, and infers the rest.
void settle_signs(StreetGraph& graph);

}  // namespace parisians::bake
