#include <utility>

#include "street_shapes.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::StreetEdge;

namespace {

/// The narrower side of a road's room must be this share of the wider, or its centre line is not of the whole gap.
constexpr float kLeastBalance = 0.6F;
/// A street is widened only if this much of it lies between mapped kerbs.
constexpr float kLeastMeasuredM = 40;

template <class Test>
std::vector<Segment> outlines(std::span<const city::Shape> land, const geo::Box& area, Test&& wanted) {
  std::vector<Segment> segments;
  for (const city::Shape& shape : land) {
    if (!wanted(shape.kind)) continue;
    for (const geo::Line& ring : shape.rings) add_segments(ring, true, 0, area, segments);
  }
  return segments;
}

/// Measures the gap that a road runs in, between a paved area on one side and a paved area or a green on the other.
class KerbGauge {
 public:
  KerbGauge(const StreetGraph& graph, std::span<const city::Shape> land, const Obstacles& obstacles,
            const geo::Box& area)
      : graph_(graph),
        obstacles_(obstacles),
        squares_(land, FeatureKind::square, area),
        paved_(outlines(land, area, [](FeatureKind kind) { return kind == FeatureKind::square; }), area),
        greens_(outlines(land, area, [](FeatureKind kind) { return kind <= FeatureKind::lawn; }), area),
        other_ways_(centre_lines(graph, area, [](const StreetEdge& edge) { return edge.walkable(); }), area) {}

  /// The width of the gap, or 0 if the road has none, or shares it with a wall or another way.
  [[nodiscard]] float width_m(uint32_t number) const {
    const StreetEdge& edge = graph_.edges[number];
    const geo::LineView line = graph_.line(number);
    if (squares_.at(pose_along(line, edge.length_m / 2).at)) return 0;
    const Room paved = measure_room(line, edge.length_m, paved_);
    if (std::min(paved.left_m, paved.right_m) >= Room::kUnboundedM) return 0;
    const Room green = measure_room(line, edge.length_m, greens_);
    const float left_m = std::min(paved.left_m, green.left_m);
    const float right_m = std::min(paved.right_m, green.right_m);
    const float half_m = std::min(left_m, right_m);
    if (std::max(left_m, right_m) >= std::min(Room::kUnboundedM, half_m / kLeastBalance)) return 0;
    const Room walls = measure_room(line, edge.length_m, obstacles_.walls);
    // Measured from just beside the centre line, so that the road does not find itself.
    const float beside_m = std::min(measure_room(geo::offset(line, -0.5F), edge.length_m, other_ways_).left_m,
                                    measure_room(geo::offset(line, 0.5F), edge.length_m, other_ways_).right_m);
    return std::min({walls.left_m, walls.right_m, beside_m + 1}) < half_m ? 0 : 2 * half_m;
  }

 private:
  const StreetGraph& graph_;
  const Obstacles& obstacles_;
  AreaLookup squares_;
  SegmentLookup paved_;
  SegmentLookup greens_;
  SegmentLookup other_ways_;
};

/// Narrows `widths_m`, though never below the edges' own widths, until no street swells abruptly from one edge to the
/// next. A much wider edge would be drawn as a bulge with round ends.
void taper(const StreetGraph& graph, std::span<const uint32_t> groups, std::vector<float>& widths_m) {
  constexpr float kMostStepM = 2;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const std::vector<Arm>& arms : graph.arms) {
      for (const Arm& arm : arms) {
        for (const Arm& next : arms) {
          const float most_m = std::max(widths_m[next.edge] + kMostStepM, graph.edges[arm.edge].width_m);
          if (groups[arm.edge] != groups[next.edge] || widths_m[arm.edge] <= most_m) continue;
          widths_m[arm.edge] = most_m;
          has_changed = true;
        }
      }
    }
  }
}

}  // namespace

void widen_to_kerbs(StreetGraph& graph, std::span<const city::Shape> land, const Obstacles& obstacles,
                    const geo::Box& area, base::ThreadPool& pool) {
  const auto may_widen = [](const StreetEdge& edge) {
    return edge.walkable() && edge.kind <= city::StreetClass::residential && !edge.is(StreetEdge::kBridge) &&
           !edge.is(StreetEdge::kWidthTagged);
  };
  const KerbGauge gauge(graph, land, obstacles, area);
  std::vector<float> gaps_m(graph.edges.size());
  pool.for_each(graph.edges.size(), 512, [&](size_t number) {
    if (may_widen(graph.edges[number])) gaps_m[number] = gauge.width_m(static_cast<uint32_t>(number));
  });

  struct Tally {
    float length_m = 0;
    float measured_m = 0;
    float area_m2 = 0;
  };
  const std::vector<uint32_t> groups = group_streets(graph);
  std::vector<Tally> streets(graph.edges.size());
  for (size_t number = 0; number < gaps_m.size(); ++number) {
    Tally& street = streets[groups[number]];
    const float length_m = graph.edges[number].length_m;
    street.length_m += length_m;
    street.measured_m += gaps_m[number] > 0 ? length_m : 0;
    street.area_m2 += gaps_m[number] * length_m;
  }
  std::vector<float> widths_m(graph.edges.size());
  std::ranges::transform(graph.edges, widths_m.begin(), &StreetEdge::width_m);
  for (size_t number = 0; number < gaps_m.size(); ++number) {
    const StreetEdge& edge = graph.edges[number];
    const Tally& street = streets[groups[number]];
    if (!may_widen(edge) || street.measured_m < kLeastMeasuredM) continue;
    // An edge at the mouth of a side street has no kerbs of its own, and follows the rest of its street.
    if (gaps_m[number] == 0 && street.measured_m < street.length_m / 2) continue;
    const Room walls = measure_room(graph.line(static_cast<uint32_t>(number)), edge.length_m, obstacles.walls);
    const float most_m = 2 * std::min(walls.left_m - edge.left_pavement_m, walls.right_m - edge.right_pavement_m);
    const float width_m = street.area_m2 / street.measured_m;
    const bool is_open = std::min(walls.left_m, walls.right_m) >= Room::kUnboundedM;
    widths_m[number] = std::max(edge.width_m, is_open ? width_m : std::min(width_m, most_m));
  }
  taper(graph, groups, widths_m);
  for (size_t number = 0; number < widths_m.size(); ++number) graph.edges[number].width_m = widths_m[number];
}

}  // namespace parisians::bake
