#pragma once

#include <map>

#include "street_graph.hpp"

/// The rules of the road, as steps in making the street graph.
namespace parisians::bake {

/// Whether traffic keeps left: from `survey.keeps_left`, or else the `driving_side` tags, or else the city's location.
bool keeps_left(const Survey& survey);

/// Maps a survey's way and node ids to the graph's edge and node indices.
struct GraphNumbers {
  std::map<int64_t, std::vector<uint32_t>> edges_of_way;
  std::function<std::optional<uint32_t>(int64_t id)> node;
};
/// Resolves the survey's turn restrictions to graph edges, leaving out any whose members are missing or do not join.
std::vector<Restriction> place_restrictions(const Survey& survey, const StreetGraph& graph,
                                            const GraphNumbers& numbers);

/// Flags as roundabouts the nearly circular one-way rings that lack the tag.
void mark_roundabouts(StreetGraph& graph);

/// Moves mapped signs to the junctions that they govern, and infers the rest.
void settle_signs(StreetGraph& graph);

}  // namespace parisians::bake
