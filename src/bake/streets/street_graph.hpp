#pragma once

#include <array>

#include <vector>

#include "geometry/lookup.hpp"
#include "parisians/bake/survey.hpp"
#include "parisians/base/thread_pool.hpp"
#include "parisians/city/name_pool.hpp"

namespace parisians::bake {

/// One end of an edge, seen from its node.
struct Arm {
  uint32_t edge = 0;
  bool at_start = true;
  geo::Vec2 outward;  ///< The unit direction in which the street leaves the node.
};

/// Bits of city::VehicleKind.
inline constexpr uint8_t kCars = 1;
inline constexpr uint8_t kBuses = 2;
inline constexpr uint8_t kBicycles = 4;
inline constexpr uint8_t kAllVehicles = kCars | kBuses | kBicycles;

/// More flags of a city::StreetNode.
enum NodeFlag : uint32_t {
  kInferred = kInferredSign,  ///< Its signals, stop or give-way are not on the map.
  kParking = 1U << 9U,        ///< The door of a car park or a courtyard, where vehicles come and go.
  kBarsCars = 1U << 10U,
  kBarsBuses = 1U << 11U,
  kBarsBicycles = 1U << 12U,
  kForwardOnly = 1U << 13U,  ///< Its sign faces traffic in the way's own direction.
  kBackwardOnly = 1U << 14U,
  kCrossingLights = 1U << 15U,
  kBarsWalkers = 1U << 16U,
  kAtGrade = 1U << 17U,  ///< A ford or a level crossing.
};
/// The vehicle kinds that can pass any bollard or gate at `node`.
inline uint8_t passes(const city::StreetNode& node) { return kAllVehicles & ~(node.flags / kBarsCars); }

enum class Sign : uint8_t { none, give_way, stop, signal };

/// The rules for driving along an edge one way.
struct Passage {
  uint8_t access = 0;  ///< The vehicle kinds allowed. Against a one-way, only those with a contraflow.
  uint8_t lanes = 0;   ///< 0 if the map does not say.
  /// The sign for vehicles that arrive at the far node. A sign mapped ahead of a junction is moved up to it, so only
  /// passages that enter a junction have signs, apart from the signals of a plain crossing.
  Sign sign = Sign::none;
};

/// A turn that is forbidden, or the only one allowed.
struct Restriction {
  uint32_t from = 0;  ///< The edge that arrives at `node`.
  uint32_t node = 0;
  std::vector<uint32_t> via;  ///< The edges from `node` to `to`, in order. None for a turn at one node.
  uint32_t to = 0;
  bool only = false;
  uint8_t binds = kAllVehicles;
};

/// The street graph under construction, with the adjacency and traffic rules that the bake needs.
struct StreetGraph {
  std::vector<city::StreetNode> nodes;
  std::vector<city::StreetEdge> edges;
  geo::Line points;
  std::vector<city::Crossing> crossings;
  city::NamePool names;
  std::vector<std::vector<Arm>> arms;            ///< For each node, clockwise.
  std::vector<std::array<Passage, 2>> passages;  ///< For each edge: from its start to its end, and back.
  std::vector<Restriction> restrictions;
  bool keeps_left = false;

  [[nodiscard]] const Passage& leaving(const Arm& arm) const { return passages[arm.edge][arm.at_start ? 0 : 1]; }
  [[nodiscard]] const Passage& arriving(const Arm& arm) const { return passages[arm.edge][arm.at_start ? 1 : 0]; }

  [[nodiscard]] city::Streets view() const { return {nodes, edges, points, crossings, names.letters()}; }
  [[nodiscard]] geo::LineView line(uint32_t edge) const { return view().line(edges[edge]); }
  /// The arms of a node that have a carriageway in the open air.
  [[nodiscard]] std::vector<Arm> road_arms(uint32_t node) const;
  /// Whether at least three surface roads meet at `node`. Service roads, such as driveways, do not count.
  [[nodiscard]] bool is_junction(uint32_t node) const;
  [[nodiscard]] uint32_t far_node(const Arm& arm) const {
    return arm.at_start ? edges[arm.edge].to : edges[arm.edge].from;
  }
  /// The other end of an arm's edge.
  [[nodiscard]] Arm far_arm(const Arm& arm) const;
  /// Metres along an arm before it is clear of the other carriageways at its node.
  [[nodiscard]] float clearance_m(uint32_t node, const Arm& arm) const;
};

/// Cuts the survey's streets at every junction and tagged node.
StreetGraph build_street_graph(const Survey& survey);

/// Sets every edge's carriageway and pavement widths: from its tags, or else its class and the room between the walls.
void settle_widths(StreetGraph& graph, const Obstacles& obstacles, base::ThreadPool& pool);

/// Narrows the pavements that `settle_widths` has run across one of `barriers`, or across a tramway's own reservation.
void bound_pavements(StreetGraph& graph, std::span<const city::Shape> barriers, std::span<const city::Shape> land,
                     const Obstacles& obstacles, const geo::Box& area, base::ThreadPool& pool);

/// Makes an open passage of each short footway that is tagged as a tunnel but only goes through a building.
void settle_archways(StreetGraph& graph, const Obstacles& obstacles);

/// Clusters nodes into junctions, takes the mapped crossings, and adds one to each arm of a junction that has none.
/// Then marks the roundabouts and settles the signs.
void settle_junctions(StreetGraph& graph);

/// Sets each edge's `footfall`: higher with more places nearby, and zero if the edge is cut off from the rest.
/// A sketch has few places, so there it is also higher towards `heart`.
void settle_footfall(StreetGraph& graph, std::span<const city::Place> places, const city::Extent& extent,
                     std::optional<geo::Vec2> heart);

/// Groups edges that continue one another under one name. Returns, for each edge, the lowest edge index of its street.
std::vector<uint32_t> group_streets(const StreetGraph& graph);

}  // namespace parisians::bake
