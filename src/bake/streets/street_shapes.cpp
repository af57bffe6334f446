#include "street_shapes.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::Shape;
using city::StreetClass;
using city::StreetEdge;
using city::Traits;
using geo::Line;
using geo::Vec2;

namespace {

std::vector<Stretch> stretches_in(const AreaLookup& areas, geo::LineView line, const geo::Box& area) {
  constexpr float kSampleStepM = 2.5F;
  std::vector<Stretch> inside;
  float along_m = 0;
  for (size_t i = 1; i < line.size(); ++i) {
    const float length_m = distance(line[i - 1], line[i]);
    const int steps = std::clamp(geo::ceil_int(length_m / kSampleStepM), 1, 4000);
    const float step_m = length_m / static_cast<float>(steps);
    for (int step = 0; step < steps; ++step, along_m += step_m) {
      const Vec2 at = lerp(line[i - 1], line[i], (static_cast<float>(step) + 0.5F) / static_cast<float>(steps));
      if (area.contains(at) && areas.at(at)) inside.push_back({along_m, along_m + step_m});
    }
  }
  return inside;
}

class StreetShaper {
 public:
  StreetShaper(const StreetGraph& graph, std::span<const Shape> land, const Obstacles& obstacles, const geo::Box& area)
      : graph_(graph), obstacles_(obstacles), area_(area), barriers_(barriers(graph, land, area), area) {}

  void shape_edge(uint32_t number, std::vector<Shape>& shapes, std::vector<Stretch>& on_deck) const {
    const StreetEdge& edge = graph_.edges[number];
    if (edge.is(StreetEdge::kTunnel)) return;
    const geo::LineView line = graph_.line(number);
    add_surfaces(edge, line, 0, 0, shapes);
    std::vector<Stretch> over = obstacles_along(number);
    const auto at_grade = std::ranges::stable_partition(over, [&](Stretch each) { return !is_at_grade(edge, each); });
    for (const Stretch stretch : at_grade)
      add_grade_crossing(edge, geo::slice(line, stretch.from_m, stretch.to_m), shapes);
    over.erase(at_grade.begin(), at_grade.end());
    on_deck = decks(number, std::move(over));
    for (const Stretch deck : on_deck) {
      const bool joins_before = deck.from_m == 0 && bridge_arms(edge.from) > 1;
      const bool joins_after = deck.to_m == edge.length_m && bridge_arms(edge.to) > 1;
      const auto flags =
          static_cast<uint8_t>((joins_before ? 0 : Traits::kFlatStart) | (joins_after ? 0 : Traits::kFlatEnd));
      Line span = geo::slice(line, deck.from_m, deck.to_m);
      if (!has_carriageway(edge.kind) && span.size() > 1) {
        if (!joins_before) span.front() = landfall(span[1], span.front(), edge.full_width_m());
        if (!joins_after) span.back() = landfall(span[span.size() - 2], span.back(), edge.full_width_m());
      }
      add_surfaces(edge, span, layer_of(edge), flags, shapes);
    }
    if (!edge.walkable() || edge.is(StreetEdge::kBridge) || edge.is(StreetEdge::kNoWalkers)) return;
    // Thinly tagged maps do not say which ways are covered passages. A long run indoors is more likely a basement.
    constexpr float kLongestPassageM = 70;
    for (const Stretch inside : merge_stretches(stretches_in(obstacles_.buildings, line, area_), 2, edge.length_m)) {
      if (inside.to_m - inside.from_m > kLongestPassageM && edge.name == 0) continue;
      shapes.push_back({{.kind = FeatureKind::passage, .size_m = std::clamp(edge.width_m, 2.6F, 4.5F)},
                        {geo::slice(line, inside.from_m, inside.to_m)}});
    }
  }

  /// Rounds the kerb between each two neighbouring streets.
  void shape_corners(uint32_t node, std::vector<Shape>& shapes) const {
    const std::vector<Arm> roads = graph_.road_arms(node);
    for (size_t i = 0; roads.size() > 1 && i < roads.size(); ++i) {
      const Arm& a = roads[i];
      const Arm& b = roads[(i + 1) % roads.size()];
      const StreetEdge& edge_a = graph_.edges[a.edge];
      const StreetEdge& edge_b = graph_.edges[b.edge];
      const float sine = cross(a.outward, b.outward);
      if (sine < 0.3F || !edge_a.walkable() || !edge_b.walkable()) continue;
      const float cosine = dot(a.outward, b.outward);
      const float out_a_m = (edge_b.width_m + edge_a.width_m * cosine) / 2 / sine;
      const float out_b_m = (edge_a.width_m + edge_b.width_m * cosine) / 2 / sine;
      const float wanted_m = std::clamp(0.55F * std::min(edge_a.width_m, edge_b.width_m), 1.5F, 4.0F);
      const float curve_m = std::min({wanted_m, edge_a.length_m - out_a_m, edge_b.length_m - out_b_m});
      if (curve_m < 0.5F || std::min(out_a_m, out_b_m) < -1) continue;
      const Vec2 centre = graph_.nodes[node].at;
      const Vec2 corner = centre + a.outward * out_a_m + right_of(a.outward) * (edge_a.width_m / 2);
      const Vec2 start = corner + a.outward * curve_m;
      const Vec2 end = corner + b.outward * curve_m;
      Line ring{centre, start - right_of(a.outward) * (edge_a.width_m / 2)};
      for (const float t : {0.0F, 0.17F, 0.33F, 0.5F, 0.67F, 0.83F, 1.0F}) {
        ring.push_back(lerp(lerp(start, corner, t), lerp(corner, end, t), t));
      }
      ring.push_back(end + right_of(b.outward) * (edge_b.width_m / 2));
      shapes.push_back(
          {{.kind = FeatureKind::corner, .rank = static_cast<uint8_t>(std::max(edge_a.kind, edge_b.kind))}, {ring}});
    }
  }

  void shape_crossing(const city::Crossing& crossing, std::vector<Shape>& shapes) const {
    constexpr float kCrossingM = 3;
    constexpr float kRefugeM = 5;
    const StreetEdge& edge = graph_.edges[crossing.edge];
    const geo::Pose pose = pose_along(graph_.line(crossing.edge), crossing.along_m);
    const Vec2 half = right_of(pose.forward) * (edge.width_m / 2);
    const auto rank = static_cast<uint8_t>(edge.kind);
    shapes.push_back({{FeatureKind::crossing, rank, static_cast<uint8_t>(edge.layer), Traits::kFlatEnds, kCrossingM},
                      {{pose.at - half, pose.at + half}}});
    // The crossing of a divided road goes on over the median, which has no pavement to land on.
    const bool keeps_left = graph_.keeps_left;
    if (!edge.is(StreetEdge::kOneWay) || edge.is(StreetEdge::kBridge) || edge.kind >= StreetClass::residential ||
        (keeps_left ? edge.right_pavement_m : edge.left_pavement_m) > 0)
      return;
    const Vec2 kerb = keeps_left ? half : -half;
    shapes.push_back(
        {{FeatureKind::pavement, static_cast<uint8_t>(StreetClass::path), 0, Traits::kFlatEnds, kCrossingM},
         {{pose.at + kerb, pose.at + kerb + unit(kerb) * kRefugeM}}});
  }

 private:
  /// The railways, streams and motorways that cannot be crossed at grade. `owner` holds the half width, in decimetres.
  static std::vector<Segment> barriers(const StreetGraph& graph, std::span<const Shape> land, const geo::Box& area) {
    std::vector<Segment> segments;
    for (const Shape& shape : land) {
      if ((shape.kind == FeatureKind::railway || shape.kind == FeatureKind::stream) && shape.layer == 0) {
        add_segments(shape.rings.front(), false, static_cast<uint32_t>(shape.size_m * 5), area, segments);
      }
    }
    for (const StreetEdge& edge : graph.edges) {
      if (edge.kind == StreetClass::motorway && edge.surface_road() && !edge.is(StreetEdge::kBridge)) {
        const Line inner =
            geo::slice(graph.view().line(edge), 0.5F, edge.length_m - 0.5F);  // Not where it joins a street.
        add_segments(inner, false, static_cast<uint32_t>(edge.width_m * 5), area, segments);
      }
    }
    return segments;
  }

  static uint8_t layer_of(const StreetEdge& edge) { return std::max<uint8_t>(1, static_cast<uint8_t>(edge.layer)); }

  [[nodiscard]] ptrdiff_t bridge_arms(uint32_t node) const {
    return std::count_if(graph_.arms[node].begin(), graph_.arms[node].end(),
                         [&](const Arm& arm) { return graph_.edges[arm.edge].is(StreetEdge::kBridge); });
  }

  /// How far short of its node a bridge's parapets stop, so that they do not run across the street that it joins.
  [[nodiscard]] float abutment_m(uint32_t node, uint32_t number, bool at_start) const {
    if (bridge_arms(node) > 1) return 0;
    for (const Arm& arm : graph_.arms[node]) {
      if (arm.edge != number || arm.at_start != at_start) continue;
      const float clearance_m = graph_.clearance_m(node, arm);
      return clearance_m > 0 ? clearance_m + 2.5F : 0;
    }
    return 0;
  }

  /// A wide footbridge is often mapped as ending at the water's edge, or just short of it, which would leave slivers of
  /// river at its corners. Its end is moved on to where all of it is on land, if that is near.
  [[nodiscard]] Vec2 landfall(Vec2 before, Vec2 end, float width_m) const {
    const Vec2 ahead = unit(end - before);
    for (int half_metres = 0; half_metres <= 10; ++half_metres) {
      const Vec2 at = end + ahead * (0.5F * static_cast<float>(half_metres));
      const auto is_wet = [&](float share) {
        return static_cast<bool>(obstacles_.water.at(at + right_of(ahead) * (share * width_m)));
      };
      if (std::ranges::none_of(std::array{-0.5F, -0.25F, 0.0F, 0.25F, 0.5F}, is_wet))
        return half_metres == 0 ? end : at + ahead;
    }
    return end;
  }

  /// The stretches in which an edge crosses water, rails or a motorway.
  [[nodiscard]] std::vector<Stretch> obstacles_along(uint32_t number) const {
    const StreetEdge& edge = graph_.edges[number];
    const geo::LineView line = graph_.line(number);
    std::vector<Stretch> over = stretches_in(obstacles_.water, line, area_);
    float along_m = 0;
    for (size_t i = 1; edge.walkable() && i < line.size(); along_m += distance(line[i - 1], line[i]), ++i) {
      barriers_.near(geo::Box::spanning(line[i - 1], line[i]), [&](const Segment& barrier) {
        const auto share = meet(line[i - 1], line[i], barrier.a, barrier.b);
        if (!share) return;
        const float sine = std::abs(cross(unit(line[i] - line[i - 1]), unit(barrier.b - barrier.a)));
        const float half_m = static_cast<float>(barrier.owner) / 10 / std::max(sine, 0.3F) + 2;
        const float at_m = along_m + *share * distance(line[i - 1], line[i]);
        over.push_back({at_m - half_m, at_m + half_m});
      });
    }
    return merge_stretches(std::move(over), 1.5F, edge.length_m);
  }

  [[nodiscard]] bool is_at_grade(const StreetEdge& edge, Stretch stretch) const {
    const auto is_marked = [&](uint32_t node) { return (graph_.nodes[node].flags & kAtGrade) != 0; };
    return !edge.is(StreetEdge::kBridge) &&
           (edge.is(StreetEdge::kFord) || (stretch.from_m == 0 && is_marked(edge.from)) ||
            (stretch.to_m == edge.length_m && is_marked(edge.to)));
  }

  static void add_grade_crossing(const StreetEdge& edge, geo::LineView line, std::vector<Shape>& shapes) {
    using Part = city::GradeCrossingPart;
    const auto add = [&](Part part, float width_m, float right_m) {
      shapes.push_back({{FeatureKind::grade_crossing, static_cast<uint8_t>(part), 0, Traits::kFlatEnds, width_m},
                        {geo::offset(line, right_m)}});
    };
    if (!has_carriageway(edge.kind)) return add(Part::path, edge.width_m, 0);
    add(Part::pavement, edge.full_width_m(), (edge.right_pavement_m - edge.left_pavement_m) / 2);
    add(Part::carriageway, edge.width_m, 0);
  }

  /// The stretches of an edge that are bridge: where it is tagged as one, and `over` obstacles, tagged or not.
  [[nodiscard]] std::vector<Stretch> decks(uint32_t number, std::vector<Stretch> over) const {
    const StreetEdge& edge = graph_.edges[number];
    if (edge.is(StreetEdge::kBridge)) {
      const Stretch tagged{abutment_m(edge.from, number, true), edge.length_m - abutment_m(edge.to, number, false)};
      if (tagged.to_m > tagged.from_m) over.push_back(tagged);
    }
    return merge_stretches(std::move(over), 0, edge.length_m);
  }

  static void add_surfaces(const StreetEdge& edge, geo::LineView line, uint8_t layer, uint8_t flags,
                           std::vector<Shape>& shapes) {
    const auto add = [&](FeatureKind kind, float width_m, float right_m) {
      shapes.push_back({{kind, static_cast<uint8_t>(edge.kind), layer, flags, width_m}, {geo::offset(line, right_m)}});
    };
    const float shift_m = (edge.right_pavement_m - edge.left_pavement_m) / 2;
    if (layer > 0) {
      add(FeatureKind::deck, edge.full_width_m() + 1, shift_m);
    } else if (edge.kind == StreetClass::motorway && edge.is(StreetEdge::kBridge)) {
      return;  // A flyover leaves the ground free.
    } else if (!has_carriageway(edge.kind) && edge.is(StreetEdge::kNoWalkers)) {
      add(FeatureKind::path, edge.width_m, 0);
      shapes.back().flags |= Traits::kPrivate;
    } else if (edge.kind > StreetClass::pedestrian) {
      const bool is_pavement = edge.is(StreetEdge::kSidewalk) || edge.is(StreetEdge::kMappedCrossing);
      add(is_pavement ? FeatureKind::pavement : FeatureKind::path, edge.width_m, 0);
    } else if (edge.walkable()) {
      add(FeatureKind::pavement, edge.full_width_m(), shift_m);
    }
    if (has_carriageway(edge.kind))
      add(edge.walkable() ? FeatureKind::carriageway : FeatureKind::motorway, edge.width_m, 0);
  }

  const StreetGraph& graph_;
  const Obstacles& obstacles_;
  geo::Box area_;
  SegmentLookup barriers_;
};

}  // namespace

std::vector<Stretch> merge_stretches(std::vector<Stretch> stretches, float margin_m, float length_m) {
  std::sort(stretches.begin(), stretches.end(), [](Stretch a, Stretch b) { return a.from_m < b.from_m; });
  std::vector<Stretch> joined;
  for (const Stretch stretch : stretches) {
    const Stretch wide{std::max(0.0F, stretch.from_m - margin_m), std::min(length_m, stretch.to_m + margin_m)};
    if (joined.empty() || wide.from_m > joined.back().to_m) joined.push_back(wide);
    joined.back().to_m = std::max(joined.back().to_m, wide.to_m);
  }
  return joined;
}

std::vector<Shape> shape_streets(const StreetGraph& graph, std::span<const Shape> land, const Obstacles& obstacles,
                                 const geo::Box& area, base::ThreadPool& pool, std::vector<Deck>& decks) {
  std::vector<std::vector<Stretch>> on_deck(graph.edges.size());
  const StreetShaper shaper(graph, land, obstacles, area);
  std::vector<std::vector<Shape>> of_edge(graph.edges.size());
  pool.for_each(of_edge.size(), 256,
                [&](size_t edge) { shaper.shape_edge(static_cast<uint32_t>(edge), of_edge[edge], on_deck[edge]); });
  for (uint32_t edge = 0; edge < on_deck.size(); ++edge) {
    for (const Stretch stretch : on_deck[edge]) decks.push_back({edge, stretch});
  }
  std::vector<Shape> shapes;
  for (std::vector<Shape>& some : of_edge) std::move(some.begin(), some.end(), std::back_inserter(shapes));
  for (uint32_t node = 0; node < graph.nodes.size(); ++node) shaper.shape_corners(node, shapes);
  for (const city::Crossing& crossing : graph.crossings) shaper.shape_crossing(crossing, shapes);
  return shapes;
}

}  // namespace parisians::bake
