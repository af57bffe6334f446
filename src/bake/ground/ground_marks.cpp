#include "parisians/base/disjoint_sets.hpp"
#include "streets/street_shapes.hpp"

namespace parisians::bake {

using city::StreetEdge;
using geo::Vec2;

namespace {

/// The length of the way up to a bridge or a tunnel. It is more than a look's reach, so that no leg skips it.
constexpr float kApproachM = 9;

/// The polyline that starts `along_m` along edge `number` and runs for `reach_m` in one direction. It continues
/// straight through nodes, because the way under a bridge is often split into several edges.
geo::Line run_from(const StreetGraph& graph, uint32_t number, float along_m, bool forward, float reach_m) {
  geo::Line run;
  for (int hops = 0; hops < 6; ++hops) {
    const StreetEdge& edge = graph.edges[number];
    geo::Line part = forward ? geo::slice(graph.line(number), along_m, along_m + reach_m)
                             : geo::slice(graph.line(number), along_m - reach_m, along_m);
    if (!forward) std::reverse(part.begin(), part.end());
    run.insert(run.end(), part.begin() + (hops > 0 ? 1 : 0), part.end());
    reach_m -= forward ? edge.length_m - along_m : along_m;
    const Vec2 heading = unit(part.back() - part.front());
    const std::vector<Arm>& arms = graph.arms[forward ? edge.to : edge.from];
    const auto next = std::find_if(arms.begin(), arms.end(), [&](const Arm& arm) {
      const StreetEdge& other = graph.edges[arm.edge];
      return arm.edge != number && other.walkable() && !other.is(StreetEdge::kBridge) &&
             dot(arm.outward, heading) > 0.7F;
    });
    if (reach_m <= 0 || next == arms.end()) break;
    number = next->edge;
    forward = next->at_start;
    along_m = forward ? 0 : graph.edges[number].length_m;
  }
  return run;
}

bool is_open_air(const StreetEdge& edge) {
  return edge.walkable() && !edge.is(StreetEdge::kBridge) && !edge.is(StreetEdge::kNoWalkers);
}

bool is_mouth(const StreetGraph& graph, uint32_t node) {
  return std::ranges::any_of(graph.arms[node], [&](const Arm& arm) { return is_open_air(graph.edges[arm.edge]); });
}

/// The edges of the tunnels that people may walk through: those that are short and have at least two mouths. A longer
/// one is a road tunnel or the Métro.
std::vector<uint32_t> subway_edges(const StreetGraph& graph) {
  constexpr float kLongestM = 150;
  const auto is_candidate = [](const StreetEdge& edge) {
    return edge.is(StreetEdge::kTunnel) && !edge.is(StreetEdge::kIndoors) && !edge.is(StreetEdge::kNoWalkers) &&
           edge.kind > city::StreetClass::primary && edge.kind != city::StreetClass::service;
  };
  base::DisjointSets tunnels(graph.nodes.size());
  for (const StreetEdge& edge : graph.edges) {
    if (is_candidate(edge)) tunnels.join(edge.from, edge.to);
  }
  std::vector<float> length_m(graph.nodes.size());
  std::vector<int> mouths(graph.nodes.size());
  for (const StreetEdge& edge : graph.edges)
    length_m[tunnels.find(edge.from)] += is_candidate(edge) ? edge.length_m : 0;
  for (uint32_t node = 0; node < graph.nodes.size(); ++node)
    mouths[tunnels.find(node)] += is_mouth(graph, node) ? 1 : 0;
  std::vector<uint32_t> edges;
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    const uint32_t tunnel = tunnels.find(graph.edges[number].from);
    if (is_candidate(graph.edges[number]) && length_m[tunnel] <= kLongestM && mouths[tunnel] >= 2)
      edges.push_back(number);
  }
  return edges;
}

/// Marks the approaches to the mouth at `node`, and the parapet over the tunnel that leaves it along `inward`.
void mark_mouth(const StreetGraph& graph, uint32_t node, const Arm& inward, GroundMarks& marks) {
  for (const Arm& arm : graph.arms[node]) {
    const StreetEdge& edge = graph.edges[arm.edge];
    if (!is_open_air(edge)) continue;
    const geo::Line run = run_from(graph, arm.edge, arm.at_start ? 0 : edge.length_m, arm.at_start, kApproachM);
    marks.underpasses.push_back({{.kind = city::FeatureKind::path, .size_m = edge.full_width_m() + 0.6F}, {run}});
  }
  const Vec2 at = graph.nodes[node].at;
  marks.subways.push_back({{.kind = city::FeatureKind::subway_mouth,
                            .flags = city::Traits::kFlatEnds,
                            .size_m = graph.edges[inward.edge].full_width_m()},
                           {{at, at + inward.outward}}});
}

}  // namespace

void mark_subways(const StreetGraph& graph, GroundMarks& marks) {
  for (const uint32_t number : subway_edges(graph)) {
    const StreetEdge& edge = graph.edges[number];
    const auto add = [&](float width_m, float right_m) {
      if (width_m == 0) return;
      const geo::Line line = geo::offset(graph.line(number), right_m);
      marks.subways.push_back(
          {{.kind = city::FeatureKind::passage, .flags = city::Traits::kFlatEnds, .size_m = width_m}, {line}});
      // A disc joins the corridor to the next. At a mouth, its side wall would seal the way out.
      for (const auto& [node, end] : {std::pair{edge.from, line.front()}, {edge.to, line.back()}}) {
        if (!is_mouth(graph, node))
          marks.subways.push_back({{.kind = city::FeatureKind::passage, .size_m = width_m}, {{end, end}}});
      }
    };
    if (has_carriageway(edge.kind)) {
      add(edge.left_pavement_m, -(edge.width_m + edge.left_pavement_m) / 2);
      add(edge.right_pavement_m, (edge.width_m + edge.right_pavement_m) / 2);
    } else {
      add(edge.width_m, 0);
    }
    for (const uint32_t node : {edge.from, edge.to}) {
      for (const Arm& arm : graph.arms[node]) {
        if (arm.edge == number && is_mouth(graph, node)) mark_mouth(graph, node, arm, marks);
      }
    }
  }
}

std::vector<city::Shape> find_underpasses(const StreetGraph& graph, const geo::Box& area) {
  const auto is_bridge = [](const StreetEdge& edge) { return edge.walkable() && edge.is(StreetEdge::kBridge); };
  const SegmentLookup bridges(centre_lines(graph, area, is_bridge), area);
  std::vector<city::Shape> underpasses;
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    const StreetEdge& edge = graph.edges[number];
    if (!edge.walkable() || edge.is(StreetEdge::kBridge)) continue;
    const geo::LineView line = graph.line(number);
    float along_m = 0;
    for (size_t i = 1; i < line.size(); along_m += distance(line[i - 1], line[i]), ++i) {
      bridges.near(geo::Box::spanning(line[i - 1], line[i]), [&](const Segment& span) {
        const auto share = meet(line[i - 1], line[i], span.a, span.b);
        if (!share || share_a_node(edge, graph.edges[span.owner])) return;
        const float sine = std::max(0.4F, std::abs(cross(unit(line[i] - line[i - 1]), unit(span.b - span.a))));
        const float reach_m = graph.edges[span.owner].full_width_m() / 2 / sine + kApproachM;
        const float at_m = along_m + *share * distance(line[i - 1], line[i]);
        geo::Line run = run_from(graph, number, at_m, false, reach_m);
        const geo::Line onward = run_from(graph, number, at_m, true, reach_m);
        std::reverse(run.begin(), run.end());
        run.insert(run.end(), onward.begin() + 1, onward.end());
        underpasses.push_back({{.kind = city::FeatureKind::path, .size_m = edge.full_width_m() + 0.6F}, {run}});
        if (has_carriageway(edge.kind))
          underpasses.push_back({{.kind = city::FeatureKind::carriageway, .size_m = edge.width_m}, {run}});
      });
    }
  }
  return underpasses;
}

std::vector<StreetDoor> find_doors(const StreetGraph& graph, std::span<const city::Shape> land,
                                   const Obstacles& obstacles, const geo::Box& area, base::ThreadPool& pool) {
  constexpr float kFarthestStreetM = 18;
  constexpr float kDoorSpacingM = 24;
  const auto is_frontage = [](const StreetEdge& edge) { return edge.walkable() && !edge.is(StreetEdge::kBridge); };
  const SegmentLookup streets(centre_lines(graph, area, is_frontage), area);
  std::vector<std::vector<StreetDoor>> of_building(land.size());
  pool.for_each(land.size(), 512, [&](size_t number) {
    const city::Shape& building = land[number];
    if (building.kind != city::FeatureKind::building) return;
    const geo::Line& ring = building.rings.front();
    for (size_t i = 0; i < ring.size(); ++i) {
      const Vec2 wall = ring[(i + 1) % ring.size()] - ring[i];
      if (length(wall) < 4 || building.party_walls[i] != 0) continue;
      const Vec2 out = -right_of(unit(wall));
      const int doors = std::min(geo::ceil_int(length(wall) / kDoorSpacingM), 20);
      for (int door = 0; door < doors; ++door) {
        const Vec2 at = ring[i] + wall * ((static_cast<float>(door) + 0.5F) / static_cast<float>(doors));
        const float street_m = streets.ray(at, out, kFarthestStreetM);
        if (street_m < kFarthestStreetM && obstacles.walls.ray(at + out * 0.3F, out, street_m) >= street_m) {
          of_building[number].push_back({at, out, static_cast<uint32_t>(number)});
        }
      }
    }
  });
  std::vector<StreetDoor> doors;
  for (const std::vector<StreetDoor>& some : of_building) doors.insert(doors.end(), some.begin(), some.end());
  return doors;
}

}  // namespace parisians::bake
