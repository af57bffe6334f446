#pragma once

#include <vector>

#include "parisians/city/walkways.hpp"

namespace parisians::bake {

inline city::Point middle_of(city::Cell cell) {
  constexpr int kSize = city::Point::kPerCell;
  return {cell.x * kSize + kSize / 2, cell.y * kSize + kSize / 2};
}

/// The walking network under construction. Nodes lie at the centres of ground cells.
class Draft {
 public:
  explicit Draft(const city::GroundMap& ground) : ground_(ground) {}

  [[nodiscard]] const city::GroundMap& ground() const { return ground_; }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  [[nodiscard]] city::Point point(uint32_t node) const { return nodes_[node].at; }
  [[nodiscard]] geo::Vec2 on_map(uint32_t node) const { return to_map(ground_.frame(), point(node)); }
  [[nodiscard]] bool on_top(uint32_t node) const { return nodes_[node].level == city::Level::top; }
  [[nodiscard]] const std::vector<city::WalkLink>& links_of(uint32_t node) const { return nodes_[node].links; }
  [[nodiscard]] const city::WalkLink* link_between(uint32_t a, uint32_t b) const;

  /// `level` is `under` only for a node that does not exist on top.
  uint32_t add_node(city::Point at, city::Level level = city::Level::top);

  /// The link that would lead from `a` to `b`, if it is short enough and clear both ways.
  [[nodiscard]] std::optional<city::WalkLink> try_link(uint32_t a, uint32_t b, city::GroundSet allowed,
                                                       city::Level level = city::Level::top) const;
  /// Adds `link` and its reverse. False if the two nodes are already linked, or either has the most links allowed.
  bool join(uint32_t from, city::WalkLink link);
  void part(uint32_t a, uint32_t b);

  /// Each node's connected component. Components are numbered by size, the largest 0.
  [[nodiscard]] std::vector<uint32_t> pieces() const;
  /// A spatial index of the nodes on the top level.
  [[nodiscard]] geo::BoxIndex index() const;
  [[nodiscard]] geo::Box box() const;

 private:
  /// A node with its outgoing links.
  struct Node {
    city::Point at;
    city::Level level;
    std::vector<city::WalkLink> links;
  };

  const city::GroundMap& ground_;
  std::vector<Node> nodes_;
};

/// The link between two points, with `to` left unset, if it is short enough and clear both ways.
std::optional<city::WalkLink> survey_link(const city::GroundMap& ground, city::Level level, city::Point a,
                                          city::Point b, city::GroundSet allowed);

}  // namespace parisians::bake
