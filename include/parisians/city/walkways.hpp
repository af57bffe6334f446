#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "parisians/city/point.hpp"
#include "parisians/geo/box_index.hpp"

namespace parisians::city {

/// A node of the walking network.
struct WalkNode {
  Point at;
  uint32_t first_link = 0;
  uint16_t link_count = 0;
  uint16_t component = 0;  ///< Connected component; 0 is the largest. A route joins two nodes iff they share one.
};

/// A directed edge of the walking network: a straight line that is unobstructed on its level. Each link has a reverse
/// twin, and there are no duplicates.
struct WalkLink {
  uint32_t to = 0;
  uint16_t length_cm = 0;
  Level level = Level::top;
  uint8_t crosses_road = 0;
};

/// A node's distances from beacons on the city's rim, for the A* heuristic (the ALT method). Two nodes are at least as
/// far apart as the difference of their distances from any beacon.
///
/// Each link's length is rounded down to whole `kStepCm`, and the sums wrap at 16 bits. Both can only make a difference
/// smaller, so the bound holds in a city of any size, and never changes along a link by more than the link's length.
struct WalkGuide {
  static constexpr size_t kBeacons = 16;
  static constexpr uint32_t kStepCm = 16;

  std::array<uint16_t, kBeacons> steps{};

  [[nodiscard]] uint32_t least_cm_to(const WalkGuide& other) const {
    int16_t most = 0;
    for (size_t i = 0; i < kBeacons; ++i) {
      const auto ahead = static_cast<int16_t>(steps[i] - other.steps[i]);
      const auto behind = static_cast<int16_t>(other.steps[i] - steps[i]);
      const int16_t apart = ahead > behind ? ahead : behind;
      most = apart > most ? apart : most;
    }
    return static_cast<uint32_t>(most) * kStepCm;
  }
};

/// Ground that a parisian can be on without stepping into the traffic.
inline constexpr GroundSet kOffRoad{Ground::pavement,  Ground::crossing, Ground::path, Ground::square,
                                    Ground::underpass, Ground::park,     Ground::open, Ground::threshold};

/// The walking network: pavements, crossings, paths, and the straight ways over squares.
struct Walkways {
  static constexpr int kVersion = 2;
  static constexpr size_t kMostLinks = 16;
  static constexpr float kLongestLinkM = 60;

  std::span<const WalkNode> nodes;
  std::span<const WalkLink> links;

  static Walkways read(Section& section);
  void write(SectionWriter& file) const;

  [[nodiscard]] std::span<const WalkLink> links_of(uint32_t node) const {
    return links.subspan(nodes[node].first_link, nodes[node].link_count);
  }

  /// The link between two nodes, or null.
  [[nodiscard]] const WalkLink* link_between(uint32_t from, uint32_t to) const;
  /// The index in `links` of the link between two nodes, which must exist.
  [[nodiscard]] uint32_t link_number(uint32_t from, uint32_t to) const {
    return static_cast<uint32_t>(link_between(from, to) - links.data());
  }

  /// Where someone joins the network: a point on the link between two nodes.
  struct Entry {
    uint32_t from = 0;
    uint32_t to = 0;
    Point at;
  };
  /// The nearest point of a served component that can be walked to in a straight line, if possible without stepping
  /// into a road. The search radius is about 30 m.
  [[nodiscard]] std::optional<Entry> entry_near(const GroundMap& ground, Point from, Level level = Level::top) const;

  /// Nodes are sorted by their cell of this grid, so `first_in_cell` is the only spatial index needed.
  geo::Grid grid;
  std::span<const uint32_t> first_in_cell;  ///< Each cell's first node, plus a final end index.
  std::span<const WalkGuide> guide;         ///< One for each node.
  /// How many components, largest first, are big enough to have routes. Version 1 does not store it, and serves one.
  uint32_t served_components = 1;
};

}  // namespace parisians::city
