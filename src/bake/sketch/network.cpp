#include "network.hpp"

#include <set>

namespace parisians::bake::sketch {

using geo::Vec2;

namespace {

/// Junctions closer than this are merged.
constexpr float kSameJunctionM = 3;

}  // namespace

uint32_t Network::add_street(Street street) {
  streets.push_back(std::move(street));
  return static_cast<uint32_t>(streets.size() - 1);
}

uint32_t Network::add_node(Vec2 at) {
  nodes.push_back({at, {}});
  return static_cast<uint32_t>(nodes.size() - 1);
}

void Network::index(uint32_t edge) {
  grid_.for_cells(geo::Box::spanning(start_at(2 * edge), end_at(2 * edge)),
                  [&](size_t cell) { cells_[cell].push_back(edge); });
}

Side Network::link(uint32_t from, uint32_t to, uint32_t street) {
  const auto edge = static_cast<uint32_t>(edges.size());
  edges.push_back({from, to, street});
  nodes[from].leaving.push_back(2 * edge);
  nodes[to].leaving.push_back(2 * edge + 1);
  index(edge);
  return 2 * edge;
}

uint32_t Network::node_on(Spot spot, float reach_m) {
  const Edge old = edges[spot.edge];
  const float from_m = distance(nodes[old.from].at, spot.at);
  const float to_m = distance(nodes[old.to].at, spot.at);
  if (std::min(from_m, to_m) <= reach_m) return from_m < to_m ? old.from : old.to;
  const uint32_t node = add_node(spot.at);
  std::erase(nodes[old.to].leaving, 2 * spot.edge + 1);
  edges[spot.edge].to = node;
  nodes[node].leaving.push_back(2 * spot.edge + 1);
  link(node, old.to, old.street);
  return node;
}

void Network::remove(uint32_t edge) {
  edges[edge].removed = true;
  std::erase(nodes[edges[edge].from].leaving, 2 * edge);
  std::erase(nodes[edges[edge].to].leaving, 2 * edge + 1);
}

void Network::remove_if(const std::function<bool(uint32_t)>& unwanted) {
  for (uint32_t edge = 0; edge < edges.size(); ++edge) {
    if (!edges[edge].removed && unwanted(edge)) remove(edge);
  }
}

std::optional<Network::Spot> Network::nearest(Vec2 to, float reach_m,
                                              const std::function<bool(uint32_t)>& wanted) const {
  std::optional<Spot> best;
  near(geo::Box::around(to, reach_m), [&](uint32_t edge) {
    const Vec2 at = nearest_on_segment(start_at(2 * edge), end_at(2 * edge), to);
    if (distance(at, to) >= reach_m || (wanted && !wanted(edge))) return;
    reach_m = distance(at, to);
    best = {edge, at};
  });
  return best;
}

std::optional<Network::Spot> Network::first_met(Vec2 from, Vec2 to) const {
  std::optional<Spot> first;
  float least = 2;
  near(geo::Box::spanning(from, to), [&](uint32_t edge) {
    const Vec2 a = start_at(2 * edge);
    const Vec2 b = end_at(2 * edge);
    if (a == from || b == from || a == to || b == to) return;
    // Rounding can make two distant collinear segments seem to cross.
    if (!geo::Box::spanning(a, b).touches(geo::Box::spanning(from, to))) return;
    const auto share = meet(from, to, a, b);
    if (!share || *share >= least) return;
    least = *share;
    first = {edge, lerp(from, to, least)};
  });
  return first;
}

std::optional<uint32_t> Network::node_between(Vec2 a, Vec2 b) {
  std::optional<uint32_t> via;
  near(geo::Box::spanning(a, b).grown(kSameJunctionM), [&](uint32_t edge) {
    for (const uint32_t node : {edges[edge].from, edges[edge].to}) {
      const Vec2 at = nodes[node].at;
      const bool between = dot(at - a, unit(b - a)) > 1 && dot(at - b, unit(a - b)) > 1;
      if (between && std::abs(cross(unit(b - a), at - a)) < kSameJunctionM / 2) via = node;
    }
  });
  if (via) return via;
  const auto spot = first_met(a, b);
  return spot ? std::optional(node_on(*spot, 1)) : std::nullopt;
}

void Network::connect(uint32_t from, uint32_t to, uint32_t street) {
  std::vector<uint32_t> ahead{to};
  // In a cluster of junctions snapping could send a line back and forth for ever, so no node is visited twice.
  std::set<uint32_t> stops{from, to};
  while (!ahead.empty()) {
    const uint32_t next = ahead.back();
    if (from != next && std::ranges::none_of(nodes[from].leaving, [&](Side side) { return end(side) == next; })) {
      const auto via = node_between(nodes[from].at, nodes[next].at);
      if (via && stops.insert(*via).second) {
        ahead.push_back(*via);
        continue;
      }
      link(from, next, street);
    }
    from = next;
    ahead.pop_back();
  }
}

uint32_t Network::node_near(Vec2 at, float reach_m) {
  std::optional<uint32_t> junction;
  float least_m = reach_m;
  near(geo::Box::around(at, reach_m), [&](uint32_t edge) {
    for (const uint32_t node : {edges[edge].from, edges[edge].to}) {
      if (nodes[node].leaving.size() == 2 || distance(nodes[node].at, at) >= least_m) continue;
      least_m = distance(nodes[node].at, at);
      junction = node;
    }
  });
  if (junction) return *junction;
  const auto spot = nearest(at, reach_m * 0.7F);
  return spot ? node_on(*spot, std::max(kSameJunctionM, reach_m / 3)) : add_node(at);
}

void Network::draw(geo::LineView line, uint32_t street, float end_reach_m, float bend_reach_m) {
  // Every node is found before any edge is added, so that a line never snaps to itself.
  std::vector<uint32_t> stops;
  for (size_t i = 0; i < line.size(); ++i) {
    const bool is_end = i == 0 || i + 1 == line.size();
    stops.push_back(i > 0 && line[i] == line[0] ? stops[0] : node_near(line[i], is_end ? end_reach_m : bend_reach_m));
  }
  for (size_t i = 1; i < stops.size(); ++i) connect(stops[i - 1], stops[i], street);
}

std::vector<Side> Network::face(Side side) const {
  std::vector<Side> sides;
  Side here = side;
  do {
    sides.push_back(here);
    const Vec2 forward = heading(here);
    Side rightmost = here ^ 1U;
    float sharpest = -4;
    const std::vector<Side>& choices = nodes[end(here)].leaving;
    for (const Side onward : choices) {
      if (onward == (here ^ 1U)) continue;
      const float turn =
          choices.size() == 2 ? 0 : std::atan2(cross(forward, heading(onward)), dot(forward, heading(onward)));
      if (turn > sharpest) rightmost = onward;
      sharpest = std::max(sharpest, turn);
    }
    here = rightmost;
  } while (here != side && sides.size() <= 2 * edges.size());
  return sides;
}

std::vector<Side> Network::faces() const {
  std::vector<Side> found;
  std::vector<bool> seen(2 * edges.size());
  for (Side side = 0; side < seen.size(); ++side) {
    if (seen[side] || edges[side / 2].removed) continue;
    const std::vector<Side> sides = face(side);
    for (const Side member : sides) seen[member] = true;
    if (geo::signed_area(outline(sides)) > 1) found.push_back(side);
  }
  return found;
}

geo::Line Network::outline(const std::vector<Side>& sides) const {
  geo::Line ring;
  ring.reserve(sides.size());
  for (const Side side : sides) ring.push_back(start_at(side));
  return ring;
}

}  // namespace parisians::bake::sketch
