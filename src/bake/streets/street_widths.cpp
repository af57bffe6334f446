#include <array>

#include "street_shapes.hpp"

namespace parisians::bake {

using city::StreetClass;
using city::StreetEdge;

namespace {

/// A wall further off than this does not bound the street.
constexpr float kFarthestWallM = 22;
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

float pavement_m(const StreetEdge& edge, float room_m) {
  if (usual(edge).widest_pavement_m == 0) return 0;
  const float to_wall_m = room_m - edge.width_m / 2;
  if (to_wall_m > usual(edge).widest_pavement_m + 4) return usual(edge).pavement_m;
  // Extend the pavement a little past the wall, which is drawn over it, so that no sliver is left between them.
  return std::clamp(to_wall_m + 0.8F, kLeastPavementM, usual(edge).widest_pavement_m);
}

}  // namespace

Room measure_room(geo::LineView line, float length_m, const SegmentLookup& walls) {
  const size_t samples = std::clamp<size_t>(static_cast<size_t>(length_m / 8), 1, 15);
  const auto median_to = [&](float side) {
    std::vector<float> found;
    for (size_t i = 0; i < samples; ++i) {
      const geo::Pose pose = pose_along(line, length_m * (static_cast<float>(i) + 0.5F) / static_cast<float>(samples));
      found.push_back(walls.ray(pose.at, right_of(pose.forward) * side, kFarthestWallM));
    }
    std::sort(found.begin(), found.end());
    return found[(samples - 1) / 2];
  };
  return {median_to(-1), median_to(1)};
}

void settle_widths(StreetGraph& graph, const Obstacles& obstacles, base::ThreadPool& pool) {
  std::vector<Room> rooms(graph.edges.size(), {kFarthestWallM, kFarthestWallM});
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
    edge.left_pavement_m = pavement_m(edge, rooms[number].left_m);
    edge.right_pavement_m = pavement_m(edge, rooms[number].right_m);
  }
}

}  // namespace parisians::bake
