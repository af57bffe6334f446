#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "parisians/city/point.hpp"
#include "parisians/geo/box_index.hpp"

namespace parisians::city {

struct WalkNode {
  Point at;
  uint32_t first_link = 0;
  uint16_t link_count = 0;
  uint16_t piece = 0;  ///< A route joins two nodes if and only if they are in one piece. The greatest is 0.
};

/// A straight line to another node, clear on its level. Each has a twin that leads back, and no two join one pair.
struct WalkLink {
  uint32_t to = 0;
  uint16_t length_cm = 0;
  Level level = Level::top;
  uint8_t crosses_road = 0;
};

/// The walking network: pavements, crossings, paths, and the straight ways over squares.
struct Walkways {
  static constexpr int kVersion = 1;
  static constexpr size_t kMostLinks = 16;

  std::span<const WalkNode> nodes;
  std::span<const WalkLink> links;

  static Walkways read(Section& section);
  void write(SectionWriter& file) const;

  [[nodiscard]] std::span<const WalkLink> links_of(uint32_t node) const {
    return links.subspan(nodes[node].first_link, nodes[node].link_count);
  }

  /// Where someone joins the network: a point on the link between two nodes.
  struct Entry {
    uint32_t from = 0;
    uint32_t to = 0;
    Point at;
  };
  /// The nearest point of the greatest piece that can be walked to in a straight line, if possible without stepping
  /// into a road. It looks some 30 m about.
  [[nodiscard]] std::optional<Entry> entry_near(const GroundMap& ground, Point from, Level level = Level::top) const;

  /// What `entry_near` and the router need, as the bake left it.
  geo::BoxIndexView index;
  std::span<const uint32_t> guide;
};

}  // namespace parisians::city
