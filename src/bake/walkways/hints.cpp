#include "steps.hpp"

namespace parisians::bake {

using city::StreetEdge;

namespace {

constexpr float kCrossingSpacingM = 2.5F;
constexpr float kForkSpacingM = 5;
constexpr float kCornerSpacingM = 6;
constexpr float kFillerSpacingM = 13;
constexpr float kFillerStepM = 26;

/// A point in each of the two pavements, at `along_m` on an edge.
Gap kerbs_at(const StreetGraph& graph, uint32_t number, float along_m) {
  const StreetEdge& edge = graph.edges[number];
  const geo::Pose pose = pose_along(graph.line(number), along_m);
  const auto out = [&](float pavement_m) {
    return right_of(pose.forward) * (edge.width_m / 2 + std::clamp(pavement_m / 2, 0.7F, 2.5F));
  };
  return {pose.at - out(edge.left_pavement_m), pose.at + out(edge.right_pavement_m)};
}

void add_sites(Hints& hints, const Gap& kerbs, float spacing_m) {
  hints.sites.push_back({kerbs.left, spacing_m});
  hints.sites.push_back({kerbs.right, spacing_m});
}

void hint_node(const StreetGraph& graph, uint32_t node, Hints& hints) {
  constexpr float kDrivewayDetourM = 40;
  constexpr float kStreetDetourM = 130;
  const std::vector<Arm> roads = graph.road_arms(node);
  const size_t arms = graph.arms[node].size();
  if (arms == 2 || arms == 0) return;
  if (roads.empty()) hints.sites.push_back({graph.nodes[node].at, arms == 1 ? kFillerSpacingM : kForkSpacingM});
  for (const Arm& arm : roads) {
    const StreetEdge& edge = graph.edges[arm.edge];
    if (!edge.walkable()) continue;
    const bool is_mouth = roads.size() > 2;
    const float in_m = is_mouth ? std::min(graph.clearance_m(node, arm) + 1, edge.length_m) : 0;
    Gap gap = kerbs_at(graph, arm.edge, arm.at_start ? in_m : edge.length_m - in_m);
    gap.detour_m = edge.kind == city::StreetClass::service ? kDrivewayDetourM : kStreetDetourM;
    add_sites(hints, gap, kCornerSpacingM);
    // Nobody takes a short cut over the island of a roundabout.
    if (!edge.is(StreetEdge::kRoundabout)) hints.gaps.push_back(gap);
    if (!is_mouth) break;
  }
}

void hint_edge(const StreetGraph& graph, uint32_t number, Hints& hints) {
  const StreetEdge& edge = graph.edges[number];
  if (!edge.walkable()) return;
  const bool is_road = has_carriageway(edge.kind);
  if (edge.is(StreetEdge::kMappedCrossing)) return;
  const int parts = std::clamp(geo::ceil_int(edge.length_m / kFillerStepM), 2, 1000);
  for (int part = 1; part < parts; ++part) {
    const float along_m = edge.length_m * static_cast<float>(part) / static_cast<float>(parts);
    if (is_road) {
      add_sites(hints, kerbs_at(graph, number, along_m), kFillerSpacingM);
    } else {
      hints.sites.push_back({pose_along(graph.line(number), along_m).at, kFillerSpacingM});
    }
  }
}

}  // namespace

Hints gather_hints(const StreetGraph& graph) {
  Hints hints;
  for (const city::Crossing& crossing : graph.crossings)
    add_sites(hints, kerbs_at(graph, crossing.edge, crossing.along_m), kCrossingSpacingM);
  for (uint32_t node = 0; node < graph.nodes.size(); ++node) hint_node(graph, node, hints);
  for (uint32_t edge = 0; edge < graph.edges.size(); ++edge) hint_edge(graph, edge, hints);
  return hints;
}

}  // namespace parisians::bake
