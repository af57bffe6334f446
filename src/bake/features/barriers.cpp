#include "barriers.hpp"

#include "osm/foot_tags.hpp"
#include "osm/tagging.hpp"
#include "streets/street_shapes.hpp"

namespace parisians::bake {

using city::Shape;
using city::StreetEdge;
using geo::Vec2;

namespace {

/// The points of `survey` whose tags pass `wanted`, each as a segment of no length.
SegmentLookup index_points(const Survey& survey, const geo::Box& area, bool (*wanted)(const Tags&)) {
  std::vector<Segment> points;
  for (const SurveyPoint& point : survey.points) {
    if (area.contains(point.at) && wanted(point.tags)) points.push_back({point.at, point.at});
  }
  return {std::move(points), area};
}

/// Finds the gaps in barriers.
class GapFinder {
 public:
  GapFinder(const Survey& survey, const StreetGraph& graph, const geo::Box& area)
      : graph_(graph),
        ways_(centre_lines(graph, area, is_public_at_grade), area),
        open_gates_(index_points(survey, area, is_open_gateway)),
        shut_gates_(index_points(survey, area, bars_walkers)) {}

  /// The gaps along `line`, in order and apart.
  [[nodiscard]] std::vector<Stretch> gaps_in(geo::LineView line) const {
    constexpr float kGateM = 2;
    std::vector<Stretch> gaps;
    float along_m = 0;
    for (size_t i = 1; i < line.size(); along_m += distance(line[i - 1], line[i]), ++i) {
      const auto add = [&](Vec2 at, float width_m) {
        const float at_m = along_m + distance(line[i - 1], at);
        gaps.push_back({at_m - width_m / 2, at_m + width_m / 2});
      };
      const Segment barrier = lengthened({line[i - 1], line[i]});
      const geo::Box box = geo::Box::spanning(barrier.a, barrier.b);
      ways_.near(box, [&](const Segment& segment) {
        const Segment way = lengthened(segment);
        const auto share = meet(barrier.a, barrier.b, way.a, way.b);
        if (!share || is_shut(lerp(barrier.a, barrier.b, *share))) return;
        const float sine = std::abs(cross(unit(barrier.b - barrier.a), unit(way.b - way.a)));
        add(lerp(barrier.a, barrier.b, *share), width_about_centre_m(graph_.edges[way.owner]) / std::max(sine, 0.5F));
      });
      open_gates_.near(box, [&](const Segment& gate) {
        if (geo::distance_to_line(line.subspan(i - 1, 2), gate.a) < 0.3F) add(gate.a, kGateM);
      });
    }
    return merge_stretches(std::move(gaps), 0, along_m);
  }

 private:
  static bool is_public_at_grade(const StreetEdge& edge) {
    return !edge.is(StreetEdge::kTunnel) && !edge.is(StreetEdge::kBridge) && !edge.is(StreetEdge::kNoWalkers);
  }
  static float width_about_centre_m(const StreetEdge& edge) {
    return edge.width_m + 2 * std::max(edge.left_pavement_m, edge.right_pavement_m);
  }
  /// A way and a barrier mostly meet at a node of both, where rounding could let one slip past the other's end.
  static Segment lengthened(Segment segment) {
    const Vec2 more = unit(segment.b - segment.a) * 0.05F;
    return {segment.a - more, segment.b + more, segment.owner};
  }
  [[nodiscard]] bool is_shut(Vec2 at) const {
    constexpr float kNearM = 1;
    bool found = false;
    shut_gates_.near(geo::Box::around(at, kNearM),
                     [&](const Segment& gate) { found |= distance(gate.a, at) < kNearM; });
    return found;
  }

  const StreetGraph& graph_;
  SegmentLookup ways_;
  SegmentLookup open_gates_;
  SegmentLookup shut_gates_;
};

/// The gate across the way at `node`, if it is shut to everyone. One at a junction is left out, as the map does not say
/// which arm it closes.
std::optional<Shape> shut_gate_at(const StreetGraph& graph, uint32_t node) {
  const std::vector<Arm>& arms = graph.arms[node];
  if ((graph.nodes[node].flags & kBarsWalkers) == 0 || arms.size() != 2) return std::nullopt;
  if (!graph.road_arms(node).empty() && passes(graph.nodes[node]) != 0) return std::nullopt;
  const Arm& arm =
      *std::ranges::max_element(arms, {}, [&](const Arm& of) { return graph.edges[of.edge].full_width_m(); });
  const StreetEdge& edge = graph.edges[arm.edge];
  if (edge.is(StreetEdge::kTunnel) || edge.is(StreetEdge::kBridge)) return std::nullopt;
  const Vec2 right = right_of(arm.at_start ? arm.outward : -arm.outward);
  const Vec2 at = graph.nodes[node].at;
  const float half_m = edge.width_m / 2 + 0.5F;
  return Shape{{.kind = city::FeatureKind::barrier,
                .rank = static_cast<uint8_t>(city::BarrierKind::gate),
                .flags = city::Traits::kFlatEnds,
                .size_m = 0.1F},
               {{at - right * (half_m + edge.left_pavement_m), at + right * (half_m + edge.right_pavement_m)}}};
}

}  // namespace

std::vector<Shape> gather_barriers(const Survey& survey) {
  std::vector<Shape> barriers;
  const auto add = [&](const city::Traits& traits, geo::Line line) {
    line.erase(std::unique(line.begin(), line.end()), line.end());
    if (line.size() > 1) barriers.push_back({traits, {std::move(line)}});
  };
  for (const SurveyWay& way : survey.ways) {
    // On a street, `barrier` tells of railings beside it.
    if (const auto traits = barrier_traits(way.tags); traits && !street_of(way.tags)) add(*traits, way.line);
  }
  for (const SurveyArea& area : survey.areas) {
    const auto traits = barrier_traits(area.tags);
    if (!traits) continue;
    for (geo::Line ring : area.rings) {
      if (!ring.empty()) ring.push_back(ring.front());
      add(*traits, std::move(ring));
    }
  }
  return barriers;
}

std::vector<Shape> settle_barriers(std::span<const Shape> mapped, const Survey& survey, const StreetGraph& graph,
                                   const geo::Box& area) {
  constexpr float kShortestM = 0.5F;
  const GapFinder finder(survey, graph, area);
  std::vector<Shape> barriers;
  for (const Shape& barrier : mapped) {
    const geo::Line& line = barrier.rings.front();
    std::vector<Stretch> gaps = finder.gaps_in(line);
    gaps.push_back({geo::length(line), 0});
    for (float from_m = 0; const Stretch gap : gaps) {
      if (gap.from_m - from_m > kShortestM) barriers.push_back({barrier, {geo::slice(line, from_m, gap.from_m)}});
      from_m = gap.to_m;
    }
  }
  for (uint32_t node = 0; node < graph.nodes.size(); ++node) {
    if (auto gate = shut_gate_at(graph, node)) barriers.push_back(std::move(*gate));
  }
  return barriers;
}

}  // namespace parisians::bake
