#include "knots.hpp"

#include "parisians/base/disjoint_sets.hpp"

namespace parisians::bake::sketch {

using geo::Vec2;

namespace {

/// The sides from a dead end back to the first junction.
std::vector<Side> stub_from(const Network& network, uint32_t node) {
  std::vector<Side> stub{network.nodes[node].leaving[0]};
  for (;;) {
    const std::vector<Side>& onward = network.nodes[network.end(stub.back())].leaving;
    if (onward.size() != 2) return stub;
    stub.push_back(onward[0] == (stub.back() ^ 1U) ? onward[1] : onward[0]);
  }
}

/// A street's rank when two compete for a position: a fixed street wins, and then the wider.
float standing(const Street& street) { return street.width_m + (street.fixed ? 1000.0F : 0.0F); }

const Street& chief_street(const Network& network, uint32_t node) {
  return network.street(
      *std::ranges::max_element(network.nodes[node].leaving, {}, [&](Side s) { return standing(network.street(s)); }));
}

/// Reconnects an edge with the start of `side` moved to `to_node`, keeping the edge's direction.
void move_start(Network& network, Side side, uint32_t to_node) {
  const Network::Edge old = network.edges[side / 2];
  network.remove(side / 2);
  network.connect(side % 2 == 0 ? to_node : old.from, side % 2 == 0 ? old.to : to_node, old.street);
}

bool merge_junctions(Network& network, uint32_t edge) {
  uint32_t kept = network.edges[edge].from;
  uint32_t lost = network.edges[edge].to;
  if (standing(chief_street(network, kept)) < standing(chief_street(network, lost))) std::swap(kept, lost);
  const Street& lesser = chief_street(network, lost);
  const float reach_m = lesser.fixed ? 1 : std::clamp(chief_street(network, kept).width_m * 0.7F, 9.0F, 22.0F);
  if (network.length_m(2 * edge) > reach_m) return false;
  network.remove(edge);
  // The loop is bounded, because a reconnected street may pass through `lost` again.
  for (size_t left = network.nodes[lost].leaving.size(); left > 0 && !network.nodes[lost].leaving.empty(); --left)
    move_start(network, network.nodes[lost].leaving.front(), kept);
  return true;
}

/// Merges the first stretch of two streets that leave a junction at so small an angle that their roadways overlap.
bool close_wedge(Network& network, Side side) {
  const Street& street = network.street(side);
  for (const Side other : network.nodes[network.start(side)].leaving) {
    const Street& beside = network.street(other);
    if (other == side || dot(network.heading(side), network.heading(other)) < 0.9F) continue;
    if (network.length_m(other) < network.length_m(side)) continue;
    const Vec2 foot = nearest_on_segment(network.start_at(other), network.end_at(other), network.end_at(side));
    const bool both_fixed = street.fixed && beside.fixed;
    if (distance(foot, network.end_at(side)) > (both_fixed ? 1 : (street.width_m + beside.width_m) * 0.45F)) continue;
    if (standing(beside) > standing(street) && !chief_street(network, network.end(side)).fixed) {
      const uint32_t lost = network.end(side);
      network.remove(side / 2);
      const uint32_t kept = network.node_on({other / 2, foot}, 5);
      for (size_t left = network.nodes[lost].leaving.size();
           left > 0 && kept != lost && !network.nodes[lost].leaving.empty(); --left)
        move_start(network, network.nodes[lost].leaving.front(), kept);
    } else if (!beside.fixed || both_fixed) {
      move_start(network, other, network.end(side));
    } else {
      continue;
    }
    return true;
  }
  return false;
}

/// Removes the lesser of any two edges that still cross or coincide, because face tracing needs a planar graph.
void drop_overlaps(Network& network) {
  network.remove_if([&](uint32_t edge) {
    const Side side = 2 * edge;
    const auto outranks = [&](Side other) { return standing(network.street(other)) >= standing(network.street(side)); };
    const auto coincides = [&](Side own) {
      return std::ranges::any_of(network.nodes[network.start(own)].leaving, [&](Side other) {
        return other != own && distance(network.heading(own), network.heading(other)) < 0.002F && outranks(other);
      });
    };
    while (const auto met = network.first_met(network.start_at(side), network.end_at(side))) {
      if (outranks(2 * met->edge)) return true;
      network.remove(met->edge);
    }
    return network.length_m(side) < 0.01F || coincides(side) || coincides(side + 1);
  });
}

}  // namespace

void tie_ends(Network& network, float reach_m, const std::function<bool(Vec2)>& wanted) {
  constexpr float kLongestOvershootM = 70;
  // Nodes added by this loop are junctions, so they need no visit.
  for (uint32_t node = 0, count = static_cast<uint32_t>(network.nodes.size()); node < count; ++node) {
    const Vec2 at = network.nodes[node].at;
    if (network.nodes[node].leaving.size() != 1 || !wanted(at)) continue;
    const std::vector<Side> stub = stub_from(network, node);
    float length_m = 0;
    for (const Side side : stub) length_m += network.length_m(side);
    const auto ahead = network.first_met(at, at - network.heading(stub[0]) * reach_m);
    if (!ahead || (length_m < kLongestOvershootM && length_m < distance(at, ahead->at))) continue;
    network.connect(node, network.node_on(*ahead, 10), network.edges[stub[0] / 2].street);
  }
}

void prune_dead_ends(Network& network) {
  for (uint32_t node = 0; node < network.nodes.size(); ++node) {
    for (uint32_t tip = node; network.nodes[tip].leaving.size() == 1;) {
      const Side side = network.nodes[tip].leaving[0];
      tip = network.end(side);
      network.remove(side / 2);
    }
  }
}

void untangle(Network& network) {
  constexpr int kMostRounds = 8;
  bool changed = true;
  for (int round = 0; round < kMostRounds && changed; ++round) {
    changed = false;
    for (uint32_t edge = 0, count = static_cast<uint32_t>(network.edges.size()); edge < count; ++edge) {
      if (network.edges[edge].removed) continue;
      changed |= merge_junctions(network, edge) || close_wedge(network, 2 * edge) || close_wedge(network, 2 * edge + 1);
    }
  }
  drop_overlaps(network);
}

void join_pieces(Network& network, float reach_m) {
  base::DisjointSets joined(network.nodes.size());
  for (const Network::Edge& edge : network.edges) {
    if (!edge.removed) joined.join(edge.from, edge.to);
  }
  std::vector<std::vector<uint32_t>> members(network.nodes.size());
  for (uint32_t node = 0; node < members.size(); ++node) {
    if (!network.nodes[node].leaving.empty()) members[joined.find(node)].push_back(node);
  }
  const size_t largest = std::ranges::max_element(members, {}, &std::vector<uint32_t>::size)->size();
  for (const std::vector<uint32_t>& piece : members) {
    if (piece.empty() || piece.size() == largest) continue;
    for (const Vec2 outward : {Vec2{0.8F, 0.6F}, Vec2{-0.8F, -0.6F}}) {
      const uint32_t node =
          *std::ranges::max_element(piece, {}, [&](uint32_t n) { return dot(network.nodes[n].at, outward); });
      const Vec2 at = network.nodes[node].at;
      const bool on_foot = chief_street(network, node).kind == Street::Kind::path;
      if (const auto spot = network.first_met(at, at + outward * reach_m))
        network.connect(node, network.node_on(*spot, 10),
                        network.add_street(on_foot ? Street{Street::Kind::path, 4} : Street{}));
    }
  }
}

}  // namespace parisians::bake::sketch
