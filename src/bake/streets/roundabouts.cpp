#include "signs.hpp"

namespace parisians::bake {

using city::StreetEdge;

namespace {

constexpr float kLongestRingM = 900;
/// A ring's area as a share of that of a circle with the same perimeter. A square has 0.79, and a hexagon 0.91.
constexpr float kLeastRoundness = 0.92F;

bool is_one_way_road(const StreetEdge& edge) {
  return edge.surface_road() && edge.is(StreetEdge::kOneWay) && edge.kind != city::StreetClass::service;
}

/// The onward one-way arm that keeps closest to the island, which is on the left where traffic keeps right.
std::optional<Arm> innermost_exit(const StreetGraph& graph, const Arm& leaving) {
  const geo::Vec2 forward = -graph.far_arm(leaving).outward;
  std::optional<Arm> best;
  float most = -2;
  for (const Arm& arm : graph.arms[graph.far_node(leaving)]) {
    if (!arm.at_start || !is_one_way_road(graph.edges[arm.edge]) || dot(forward, arm.outward) < 0.3F) continue;
    const float inward = cross(forward, arm.outward) * (graph.keeps_left ? 1.0F : -1.0F);
    if (inward > most) best = arm;
    most = std::max(most, inward);
  }
  return best;
}

/// The edges of the one-way ring that starts with `first`, or none if there is no such ring.
std::vector<uint32_t> ring_from(const StreetGraph& graph, uint32_t first) {
  constexpr size_t kMostEdges = 100;
  std::vector<uint32_t> ring;
  float length_m = 0;
  for (std::optional<Arm> arm = Arm{first}; arm && length_m < kLongestRingM && ring.size() < kMostEdges;
       arm = innermost_exit(graph, *arm)) {
    if (arm->edge == first && !ring.empty()) return ring;
    ring.push_back(arm->edge);
    length_m += graph.edges[arm->edge].length_m;
  }
  return {};
}

bool is_round(const StreetGraph& graph, const std::vector<uint32_t>& ring) {
  geo::Line outline;
  for (const uint32_t edge : ring) outline.insert(outline.end(), graph.line(edge).begin(), graph.line(edge).end());
  const float length_m = geo::length(outline);
  const float area_m2 = geo::signed_area(outline) * (graph.keeps_left ? 1.0F : -1.0F);
  return 4 * geo::kPi * area_m2 > kLeastRoundness * length_m * length_m;
}

}  // namespace

void mark_roundabouts(StreetGraph& graph) {
  for (uint32_t first = 0; first < graph.edges.size(); ++first) {
    if (!is_one_way_road(graph.edges[first]) || graph.edges[first].is(StreetEdge::kRoundabout)) continue;
    const std::vector<uint32_t> ring = ring_from(graph, first);
    if (ring.empty() || !is_round(graph, ring)) continue;
    for (const uint32_t edge : ring) graph.edges[edge].flags |= StreetEdge::kRoundabout;
  }
}

}  // namespace parisians::bake
