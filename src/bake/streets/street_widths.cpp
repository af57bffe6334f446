#include <array>

#include "street_shapes.hpp"

namespace parisians::bake {

using city::StreetClass;
using city::StreetEdge;

namespace {

constexpr float kLeastPavementM = 1.6F;
constexpr float kLeastCarriagewayM = 3;

struct Usual {
  float two_way_m;
  float one_way_m;
  float pavement_m;         ///< Where no wall is near.
  float widest_pavement_m;  ///< The most, where a wall is near.
};

constexpr std::array<Usual, 10> kUsual{{
    {14, 11, 0, 0},         // motorway
    {14, 9.5F, 4.5F, 9},    // primary
    {11, 8, 4, 9},          // secondary
    {9, 6.5F, 3.2F, 8},     // tertiary
    {7, 5.5F, 2.6F, 7},     // residential
    {3.6F, 3.4F, 1.6F, 3},  // service
    {6, 6, 0, 4},           // pedestrian
    {2.2F, 2, 0, 0},        // cycleway
    {2.6F, 2.6F, 0, 0},     // path
    {2.6F, 2.6F, 0, 0},     // steps
}};

const Usual& usual(const StreetEdge& edge) { return kUsual[static_cast<size_t>(edge.kind)]; }

/// The carriageway width that `room` allows: about three fifths of the street, as in most of Paris, leaving a pavement.
float fitting_width_m(const StreetEdge& edge, Room room) {
  const float usual_m = edge.is(StreetEdge::kOneWay) ? usual(edge).one_way_m : usual(edge).two_way_m;
  if (!has_carriageway(edge.kind) || edge.kind == StreetClass::motorway) return usual_m;
  const float allowed_m =
      std::min(0.58F * (room.left_m + room.right_m), 2 * (std::min(room.left_m, room.right_m) - kLeastPavementM));
  return std::clamp(allowed_m, kLeastCarriagewayM, usual_m);
}

float pavement_m(const StreetEdge& edge, float room_m, StreetEdge::Flag absent) {
  if (usual(edge).widest_pavement_m == 0 || edge.is(absent)) return 0;
  if (edge.is(StreetEdge::kVerges)) return kLeastPavementM;
  const float to_wall_m = room_m - edge.width_m / 2;
  if (to_wall_m > usual(edge).widest_pavement_m + 4) return usual(edge).pavement_m;
  // Extend the pavement a little past the wall, which is drawn over it, so that no sliver is left between them.
  return std::clamp(to_wall_m + 0.8F, kLeastPavementM, usual(edge).widest_pavement_m);
}

template <class Test>
SegmentLookup index_lines(std::span<const city::Shape> shapes, const geo::Box& area, Test&& wanted) {
  std::vector<Segment> segments;
  for (const city::Shape& shape : shapes) {
    if (wanted(shape)) add_segments(shape.rings.front(), false, 0, area, segments);
  }
  return {std::move(segments), area};
}

/// Whether the other half of a divided road runs close beside `edge` for most of its length, on the side away from the
/// kerb. `one_ways` has the centre lines of the one-way roads.
bool has_narrow_median(const StreetGraph& graph, const StreetEdge& edge, const SegmentLookup& one_ways) {
  constexpr float kWidestMedianM = 7;
  constexpr int kSamples = 3;
  int beside = 0;
  for (int i = 0; i < kSamples; ++i) {
    const geo::Pose pose =
        pose_along(graph.view().line(edge), edge.length_m * (static_cast<float>(i) + 0.5F) / kSamples);
    const geo::Vec2 far =
        pose.at + right_of(pose.forward) * ((graph.keeps_left ? 1 : -1) * (edge.width_m + kWidestMedianM));
    bool is_met = false;
    one_ways.near(geo::Box::spanning(pose.at, far), [&](const Segment& other) {
      const auto share = meet(pose.at, far, other.a, other.b);
      is_met = is_met || (share && graph.edges[other.owner].name == edge.name &&
                          dot(unit(other.b - other.a), pose.forward) < -0.8F);
    });
    beside += is_met ? 1 : 0;
  }
  return 2 * beside > kSamples;
}

}  // namespace

Room measure_room(geo::LineView line, float length_m, const SegmentLookup& walls) {
  const size_t samples = std::clamp<size_t>(static_cast<size_t>(length_m / 8), 1, 15);
  const auto median_to = [&](float side) {
    std::vector<float> found;
    for (size_t i = 0; i < samples; ++i) {
      const geo::Pose pose = pose_along(line, length_m * (static_cast<float>(i) + 0.5F) / static_cast<float>(samples));
      found.push_back(walls.ray(pose.at, right_of(pose.forward) * side, Room::kUnboundedM));
    }
    std::sort(found.begin(), found.end());
    return found[(samples - 1) / 2];
  };
  return {median_to(-1), median_to(1)};
}

void settle_widths(StreetGraph& graph, const Obstacles& obstacles, base::ThreadPool& pool) {
  std::vector<Room> rooms(graph.edges.size(), {Room::kUnboundedM, Room::kUnboundedM});
  pool.for_each(graph.edges.size(), 512, [&](size_t number) {
    const StreetEdge& edge = graph.edges[number];
    if (edge.walkable() && edge.kind <= StreetClass::pedestrian && !edge.is(StreetEdge::kBridge)) {
      rooms[number] = measure_room(graph.view().line(edge), edge.length_m, obstacles.walls);
    }
  });

  // A street keeps one width from block to block, unless a block is much too narrow for it.
  const std::vector<uint32_t> groups = group_streets(graph);
  std::vector<float> street_area_m2(graph.edges.size());
  std::vector<float> street_length_m(graph.edges.size());
  for (size_t number = 0; number < graph.edges.size(); ++number) {
    const StreetEdge& edge = graph.edges[number];
    street_area_m2[groups[number]] += fitting_width_m(edge, rooms[number]) * edge.length_m;
    street_length_m[groups[number]] += edge.length_m;
  }
  for (size_t number = 0; number < graph.edges.size(); ++number) {
    StreetEdge& edge = graph.edges[number];
    if (!edge.is(StreetEdge::kWidthTagged)) {
      const float shared_m = street_area_m2[groups[number]] / street_length_m[groups[number]];
      const float own_m = fitting_width_m(edge, rooms[number]);
      edge.width_m = own_m < shared_m - 1.5F && edge.length_m > 20 ? own_m : shared_m;
    }
    edge.left_pavement_m = pavement_m(edge, rooms[number].left_m, StreetEdge::kNoLeftPavement);
    edge.right_pavement_m = pavement_m(edge, rooms[number].right_m, StreetEdge::kNoRightPavement);
  }
}

void bound_pavements(StreetGraph& graph, std::span<const city::Shape> barriers, std::span<const city::Shape> land,
                     const Obstacles& obstacles, const geo::Box& area, base::ThreadPool& pool) {
  constexpr float kTramHalfWidthM = 1.6F;
  constexpr float kLeastBeyondTracksM = 8;
  const SegmentLookup fences = index_lines(barriers, area, [](const city::Shape&) { return true; });
  const SegmentLookup trams = index_lines(land, area, [](const city::Shape& shape) {
    return shape.kind == city::FeatureKind::tramway && shape.layer == 0;
  });
  const auto is_main_one_way = [](const StreetEdge& edge) {
    return edge.surface_road() && edge.is(StreetEdge::kOneWay) && edge.kind < StreetClass::residential &&
           !edge.is(StreetEdge::kRoundabout);
  };
  const SegmentLookup one_ways(centre_lines(graph, area, is_main_one_way), area);
  pool.for_each(graph.edges.size(), 512, [&](size_t number) {
    StreetEdge& edge = graph.edges[number];
    if (!edge.surface_road() || edge.is(StreetEdge::kBridge)) return;
    if (is_main_one_way(edge) && has_narrow_median(graph, edge, one_ways))
      (graph.keeps_left ? edge.right_pavement_m : edge.left_pavement_m) = 0;
    for (const float side : {-1.0F, 1.0F}) {
      float& width_m = side < 0 ? edge.left_pavement_m : edge.right_pavement_m;
      // The distance to the nearest of `lines`, from `out_m` beyond the kerb.
      const auto room_m = [&](const SegmentLookup& lines, float out_m) {
        const geo::Line from = geo::offset(graph.view().line(edge), side * (edge.width_m / 2 + out_m));
        const Room room = measure_room(from, geo::length(from), lines);
        return side < 0 ? room.left_m : room.right_m;
      };
      // Railings at the kerb do not end the pavement.
      if (width_m > kLeastPavementM) width_m = std::min(width_m, kLeastPavementM + room_m(fences, kLeastPavementM));
      // Tracks with a wall close behind them run in the street, whose width has been guessed too low.
      const float track_m = edge.is(StreetEdge::kOneWay) ? room_m(trams, 0) : Room::kUnboundedM;
      if (track_m - kTramHalfWidthM >= width_m || room_m(obstacles.walls, 0) < track_m + kLeastBeyondTracksM) continue;
      width_m = track_m - kTramHalfWidthM < kLeastPavementM ? 0 : track_m - kTramHalfWidthM;
    }
  });
}

}  // namespace parisians::bake
