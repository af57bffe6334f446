#include "streets/street_shapes.hpp"

namespace parisians::bake {

using city::StreetEdge;
using geo::Vec2;

namespace {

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

}  // namespace

std::vector<city::Shape> find_underpasses(const StreetGraph& graph, const geo::Box& area) {
  constexpr float kApproachM = 9;  // Longer than a look's reach, so that no leg skips the approach.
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

std::vector<Vec2> find_doors(const StreetGraph& graph, std::span<const city::Shape> land, const Obstacles& obstacles,
                             const geo::Box& area, base::ThreadPool& pool) {
  constexpr float kFarthestStreetM = 18;
  constexpr float kDoorSpacingM = 24;
  const auto is_frontage = [](const StreetEdge& edge) { return edge.walkable() && !edge.is(StreetEdge::kBridge); };
  const SegmentLookup streets(centre_lines(graph, area, is_frontage), area);
  std::vector<std::vector<Vec2>> of_building(land.size());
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
          of_building[number].push_back(at - out * 0.2F);
        }
      }
    }
  });
  std::vector<Vec2> doors;
  for (const std::vector<Vec2>& some : of_building) doors.insert(doors.end(), some.begin(), some.end());
  return doors;
}

}  // namespace parisians::bake
