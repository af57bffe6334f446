#include "parisians/base/disjoint_sets.hpp"
#include "signs.hpp"

namespace parisians::bake {

using city::StreetClass;
using city::StreetEdge;

namespace {

/// Junctions linked by an edge shorter than this are merged.
constexpr float kLinkM = 16;
/// From the kerb of the cross street to the middle of a crossing.
constexpr float kSetbackM = 3.6F;

bool is_street(const StreetEdge& edge) { return edge.surface_road() && edge.walkable(); }

/// Whether the map has people cross here: by a tag, or by a footway that goes on from both sides of the street.
bool is_mapped_crossing(const StreetGraph& graph, uint32_t node, const Arm& road) {
  if ((graph.nodes[node].flags & city::StreetNode::kCrossing) != 0) return true;
  bool left = false;
  bool right = false;
  for (const Arm& arm : graph.arms[node]) {
    const StreetEdge& edge = graph.edges[arm.edge];
    if (edge.kind != StreetClass::path || !edge.walkable()) continue;
    const float side = cross(road.outward, arm.outward);
    left = left || side < -0.5F || edge.is(StreetEdge::kMappedCrossing);
    right = right || side > 0.5F || edge.is(StreetEdge::kMappedCrossing);
  }
  return left && right;
}

class CrossingPlacer {
 public:
  explicit CrossingPlacer(StreetGraph& graph) : graph_(graph), on_edge_(graph.edges.size()) {}

  void add(const Arm& arm, float out_m, bool mapped) {
    const float along_m = arm.at_start ? out_m : graph_.edges[arm.edge].length_m - out_m;
    graph_.crossings.push_back({arm.edge, along_m, mapped ? 1U : 0U});
    on_edge_[arm.edge].push_back(along_m);
  }

  /// Follows the street out of a junction, across the nodes that are not junctions, and puts a crossing `out_m` along
  /// it, unless there is one near already or the next junction comes first.
  void add_beyond(Arm arm, float out_m) {
    constexpr float kNearM = 14;
    std::optional<std::pair<Arm, float>> spot;
    for (int hops = 0; hops < 8 && out_m > -kNearM; ++hops) {
      const StreetEdge& edge = graph_.edges[arm.edge];
      for (const float along_m : on_edge_[arm.edge]) {
        if ((arm.at_start ? along_m : edge.length_m - along_m) < out_m + kNearM) return;
      }
      const uint32_t far = graph_.far_node(arm);
      const bool ends = graph_.is_junction(far);
      const float room_m = edge.length_m - (ends ? graph_.clearance_m(far, graph_.far_arm(arm)) + 1.5F : 0);
      if (out_m >= 0 && out_m <= room_m) spot = {arm, out_m};
      const auto next = ends ? std::nullopt : onward(arm, far);
      if (!next) break;
      out_m -= edge.length_m;
      arm = *next;
    }
    if (spot) add(spot->first, spot->second, false);
  }

 private:
  [[nodiscard]] std::optional<Arm> onward(const Arm& leaving, uint32_t far) const {
    const geo::Vec2 behind = graph_.far_arm(leaving).outward;
    for (const Arm& arm : graph_.arms[far]) {
      if (is_street(graph_.edges[arm.edge]) && dot(arm.outward, behind) < -0.7F) return arm;
    }
    return std::nullopt;
  }

  StreetGraph& graph_;
  std::vector<std::vector<float>> on_edge_;
};

}  // namespace

void settle_junctions(StreetGraph& graph) {
  base::DisjointSets junctions(graph.nodes.size());
  for (const StreetEdge& edge : graph.edges) {
    if (edge.surface_road() && edge.length_m < kLinkM && graph.is_junction(edge.from) && graph.is_junction(edge.to)) {
      junctions.join(edge.from, edge.to);
    }
  }
  mark_roundabouts(graph);
  CrossingPlacer placer(graph);
  for (uint32_t node = 0; node < graph.nodes.size(); ++node) {
    graph.nodes[node].junction = junctions.find(node);
    const std::vector<Arm> roads = graph.road_arms(node);
    if (roads.size() == 2 && is_street(graph.edges[roads[0].edge]) && is_mapped_crossing(graph, node, roads[0])) {
      placer.add(roads[0], 0, true);
    }
  }
  for (uint32_t node = 0; node < graph.nodes.size(); ++node) {
    if (!graph.is_junction(node)) continue;
    for (const Arm& arm : graph.arms[node]) {
      const StreetEdge& edge = graph.edges[arm.edge];
      const bool inside = edge.from != edge.to && graph.nodes[edge.from].junction == graph.nodes[edge.to].junction;
      if (is_street(edge) && edge.kind != StreetClass::service && !inside && !edge.is(StreetEdge::kRoundabout)) {
        placer.add_beyond(arm, graph.clearance_m(node, arm) + kSetbackM);
      }
    }
  }
  settle_signs(graph);
}

}  // namespace parisians::bake
