#pragma once

#include "street_graph.hpp"

namespace parisians::bake {

/// Marks on the ground that steer people but are not painted.
struct GroundMarks {
  /// Lines: a way where it goes under a bridge, with its approaches, and its carriageway there if it has one.
  std::vector<city::Shape> underpasses;
  /// Lines: of kind `passage` where people walk below the ground, and of kind `subway_mouth`. The
  /// approaches to the mouths are among `underpasses`.
  std::vector<city::Shape> subways;
  std::vector<geo::Vec2> doors;
};

/// A stretch of an edge, in metres from its start.
struct Stretch {
  float from_m = 0;
  float to_m = 0;
};

/// Widens each stretch by `margin_m`, within 0 to `length_m`, and joins those that then touch.
std::vector<Stretch> merge_stretches(std::vector<Stretch> stretches, float margin_m, float length_m);

/// Where an edge is painted as a bridge.
struct Deck {
  uint32_t edge = 0;
  Stretch stretch;
};

/// The distance from a street's centre line to the wall on each side.
struct Room {
  /// A wall further off than this does not bound the street.
  static constexpr float kUnboundedM = 22;

  float left_m = 0;
  float right_m = 0;
};
Room measure_room(geo::LineView line, float length_m, const SegmentLookup& walls);

/// Widens each road of no stated width that runs between mapped squares and greens, so that it meets their edges.
void widen_to_kerbs(StreetGraph& graph, std::span<const city::Shape> land, const Obstacles& obstacles,
                    const geo::Box& area, base::ThreadPool& pool);

inline bool share_a_node(const city::StreetEdge& a, const city::StreetEdge& b) {
  return a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to;
}

/// The surfaces of the streets: pavements, carriageways, corners, crossings, passages and the decks of bridges.
std::vector<city::Shape> shape_streets(const StreetGraph& graph, std::span<const city::Shape> land,
                                       const Obstacles& obstacles, const geo::Box& area, base::ThreadPool& pool,
                                       std::vector<Deck>& decks);

std::vector<city::Shape> find_underpasses(const StreetGraph& graph, const geo::Box& area);
/// Adds to `marks` the short tunnels by which people can pass under a railway or a road.
void mark_subways(const StreetGraph& graph, GroundMarks& marks);

/// A door in a building's wall that faces a street.
struct StreetDoor {
  geo::Vec2 at;
  geo::Vec2 out;  ///< The unit vector toward the street.
  uint32_t building = 0;
  std::optional<uint16_t> dwellings;  ///< As city::HouseDoor's. None where nobody lives or works, as in a shed.
};

/// A door in each wall that faces a street, and several in a long one.
std::vector<StreetDoor> find_doors(const StreetGraph& graph, std::span<const city::Shape> land,
                                   const Obstacles& obstacles, const geo::Box& area, base::ThreadPool& pool);

/// The centre-line segments of the edges that pass `wanted`. Each segment's `owner` is its edge's index.
template <class Test>
std::vector<Segment> centre_lines(const StreetGraph& graph, const geo::Box& area, Test&& wanted) {
  std::vector<Segment> segments;
  for (uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
    if (wanted(graph.edges[edge])) add_segments(graph.line(edge), false, edge, area, segments);
  }
  return segments;
}

}  // namespace parisians::bake
