#include "street_graph.hpp"

namespace parisians::bake {

using city::StreetEdge;

void settle_archways(StreetGraph& graph, const Obstacles& obstacles) {
  constexpr float kLongestM = 70;
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    StreetEdge& edge = graph.edges[number];
    if (!edge.is(StreetEdge::kTunnel) || edge.is(StreetEdge::kSunken) || edge.is(StreetEdge::kIndoors) ||
        has_carriageway(edge.kind) || edge.length_m > kLongestM)
      continue;
    if (obstacles.buildings.at(pose_along(graph.line(number), edge.length_m / 2).at))
      edge.flags &= static_cast<uint16_t>(~StreetEdge::kTunnel);
  }
}

}  // namespace parisians::bake
