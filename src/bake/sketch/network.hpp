#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>

#include "parisians/geo/box_index.hpp"
#include "parisians/geo/line.hpp"

namespace parisians::bake::sketch {

/// The attributes that all the edges of one street share.
struct Street {
  enum class Kind : uint8_t { road, quay, bridge, roundabout, walk, path };

  Kind kind = Kind::road;
  float width_m = 12;  ///< From wall to wall.
  std::string name;
  bool invented = false;  ///< A generated side street, which may be continued across a junction.
  bool fixed = false;     ///< Its position is exact, so other streets move to meet it.

  /// Whether it is for walkers only, as a narrow bridge is.
  [[nodiscard]] bool is_on_foot() const {
    return kind == Kind::walk || kind == Kind::path || (kind == Kind::bridge && width_m <= 11);
  }
  /// The width from kerb to kerb, or the whole width of a way for walkers.
  [[nodiscard]] float roadway_m() const {
    if (is_on_foot()) return width_m;
    return std::clamp(std::max(width_m / 2, width_m - 17), 3.6F, kind == Kind::road ? 24.0F : 30.0F);
  }
  /// Whether it is a quay on a river bank, and not the narrower kind on an island.
  [[nodiscard]] bool is_broad_quay() const { return kind == Kind::quay && width_m > 14; }
};

/// A half-edge: twice the edge's index, plus 1 for the direction from `to` to `from`.
using Side = uint32_t;

/// The sketch's streets as a planar graph. A street that is added gets a node wherever it meets an existing one.
class Network {
 public:
  /// A junction, bend or dead end, with the half-edges that leave it.
  struct Node {
    geo::Vec2 at;
    std::vector<Side> leaving;
  };
  /// A straight segment of a street. A removed edge stays in `edges`, so that indices remain valid.
  struct Edge {
    uint32_t from = 0;
    uint32_t to = 0;
    uint32_t street = 0;
    bool removed = false;
  };
  /// A point on an edge.
  struct Spot {
    uint32_t edge = 0;
    geo::Vec2 at;
  };

  explicit Network(const geo::Box& area) : grid_(geo::Grid::over(area, 80)), cells_(grid_.cells()) {}

  uint32_t add_street(Street street);
  uint32_t add_node(geo::Vec2 at);
  /// Adds an edge that the caller knows to cross nothing, and returns its side that leaves `from`.
  Side link(uint32_t from, uint32_t to, uint32_t street);
  /// Joins two nodes, with a junction at every street on the way.
  void connect(uint32_t from, uint32_t to, uint32_t street);
  /// Adds a polyline. Its ends snap to a street within `end_reach_m`, and its bends to one within `bend_reach_m`.
  void draw(geo::LineView line, uint32_t street, float end_reach_m, float bend_reach_m);
  /// The node at a spot: an end of its edge within `reach_m`, or else a new one that splits it.
  uint32_t node_on(Spot spot, float reach_m);
  void remove(uint32_t edge);
  void remove_if(const std::function<bool(uint32_t edge)>& unwanted);

  [[nodiscard]] std::optional<Spot> nearest(geo::Vec2 to, float reach_m,
                                            const std::function<bool(uint32_t edge)>& wanted = {}) const;
  /// The first edge that the segment from `from` to `to` crosses, ignoring edges that end at either point.
  [[nodiscard]] std::optional<Spot> first_met(geo::Vec2 from, geo::Vec2 to) const;
  /// The sides round the face on the right of `side`, clockwise.
  [[nodiscard]] std::vector<Side> face(Side side) const;
  /// One side of every face but the outside.
  [[nodiscard]] std::vector<Side> faces() const;
  [[nodiscard]] geo::Line outline(const std::vector<Side>& sides) const;

  [[nodiscard]] uint32_t start(Side side) const { return side % 2 == 0 ? edges[side / 2].from : edges[side / 2].to; }
  [[nodiscard]] uint32_t end(Side side) const { return start(side ^ 1U); }
  [[nodiscard]] geo::Vec2 start_at(Side side) const { return nodes[start(side)].at; }
  [[nodiscard]] geo::Vec2 end_at(Side side) const { return nodes[end(side)].at; }
  [[nodiscard]] geo::Vec2 heading(Side side) const { return unit(end_at(side) - start_at(side)); }
  [[nodiscard]] geo::Vec2 middle(Side side) const { return lerp(start_at(side), end_at(side), 0.5F); }
  [[nodiscard]] float length_m(Side side) const { return distance(start_at(side), end_at(side)); }
  [[nodiscard]] const Street& street(Side side) const { return streets[edges[side / 2].street]; }

  [[nodiscard]] bool is_on(uint32_t node, Street::Kind kind) const {
    return std::ranges::any_of(nodes[node].leaving, [&](Side side) { return street(side).kind == kind; });
  }
  [[nodiscard]] bool is_on_quay(uint32_t node) const { return is_on(node, Street::Kind::quay); }

  /// Visits every edge that may touch `box`, some more than once.
  template <class Visit>
  void near(const geo::Box& box, Visit&& visit) const {
    grid_.for_cells(box, [&](size_t cell) {
      for (const uint32_t edge : cells_[cell]) {
        if (!edges[edge].removed) visit(edge);
      }
    });
  }

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Street> streets;

 private:
  uint32_t node_near(geo::Vec2 at, float reach_m);
  /// A node that a street from `a` to `b` must pass through: an existing one on its line, or a new one at a crossing.
  std::optional<uint32_t> node_between(geo::Vec2 a, geo::Vec2 b);
  void index(uint32_t edge);

  geo::Grid grid_;
  std::vector<std::vector<uint32_t>> cells_;
};

}  // namespace parisians::bake::sketch
