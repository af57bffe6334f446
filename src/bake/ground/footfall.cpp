#include "parisians/base/disjoint_sets.hpp"
#include "streets/street_graph.hpp"

namespace parisians::bake {

using city::StreetClass;
using city::StreetEdge;

namespace {

float share_of_class(const StreetEdge& edge) {
  if (!edge.walkable() || edge.is(StreetEdge::kPrivate) || edge.kind == StreetClass::cycleway) return 0;
  if (edge.is(StreetEdge::kNoWalkers) || (has_carriageway(edge.kind) && edge.full_width_m() == edge.width_m)) return 0;
  if (edge.kind == StreetClass::service || edge.kind >= StreetClass::path) return 0.25F;
  return edge.kind == StreetClass::residential ? 1 : 1.4F;
}

}  // namespace

void settle_footfall(StreetGraph& graph, std::span<const city::Place> places, const city::Extent& extent,
                     std::optional<geo::Vec2> heart) {
  constexpr float kDrawM = 220;  // How far a shop or a sight draws people.
  const geo::Grid grid = geo::Grid::over(extent.box(), 50);
  std::vector<float> pull(grid.cells());
  for (const city::Place& place : places) {
    const bool is_sight = place.kind == city::PlaceKind::sight || place.kind == city::PlaceKind::museum;
    grid.for_cells(geo::Box::around(place.at, kDrawM), [&](size_t cell) { pull[cell] += is_sight ? 8 : 1; });
  }

  // A shut gate parts the network, so an edge belongs to the network of an end that has none.
  const auto is_shut = [&](uint32_t node) { return (graph.nodes[node].flags & kBarsWalkers) != 0; };
  base::DisjointSets networks(graph.nodes.size());
  const auto network_of = [&](const StreetEdge& edge) {
    return networks.find(is_shut(edge.from) ? edge.to : edge.from);
  };
  for (const StreetEdge& edge : graph.edges) {
    const bool is_private_path = edge.is(StreetEdge::kNoWalkers) && !has_carriageway(edge.kind);
    if (edge.walkable() && !is_private_path && !is_shut(edge.from) && !is_shut(edge.to))
      networks.join(edge.from, edge.to);
  }
  std::vector<float> network_m(graph.nodes.size() + 1);
  for (const StreetEdge& edge : graph.edges) network_m[network_of(edge)] += edge.walkable() ? edge.length_m : 0;
  const float least_m = *std::max_element(network_m.begin(), network_m.end()) / 10;

  for (StreetEdge& edge : graph.edges) {
    const geo::Vec2 middle = pose_along(graph.view().line(edge), edge.length_m / 2).at;
    if (network_m[network_of(edge)] < least_m || extent.beyond_m(middle) > edge.length_m / 2) continue;
    const float central = heart ? 1.4F * geo::smoothstep(4500, 1500, distance(middle, *heart)) : 0;
    edge.footfall = share_of_class(edge) * (1 + std::min(pull[grid.cell(middle)] / 50 + central, 1.4F));
  }
}

}  // namespace parisians::bake
