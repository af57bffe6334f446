#include "levels.hpp"

#include "curves.hpp"

namespace parisians::bake {

using city::Cover;
using city::StreetClass;
using city::StreetEdge;

namespace {

/// Calls `visit` wherever `line` crosses an edge that shares no node with `edge`. It is given the crossed edge, the
/// point, the direction of `line` and the sine of the crossing angle.
template <class Visit>
void for_crossings(const StreetGraph& graph, const SegmentLookup& others, const StreetEdge& edge, geo::LineView line,
                   Visit&& visit) {
  for (size_t i = 1; i < line.size(); ++i) {
    others.near(geo::Box::spanning(line[i - 1], line[i]), [&](const Segment& other) {
      if (share_a_node(edge, graph.edges[other.owner])) return;
      if (const auto share = meet(line[i - 1], line[i], other.a, other.b)) {
        visit(other.owner, lerp(line[i - 1], line[i], *share), unit(line[i] - line[i - 1]),
              std::abs(cross(unit(line[i] - line[i - 1]), unit(other.b - other.a))));
      }
    });
  }
}

/// Marks a stretch of an edge as under a deck. Any part past the edge's ends goes on to the adjoining edges.
void put_under(const StreetGraph& graph, uint32_t number, Levels::Shade stretch, std::vector<Levels>& levels) {
  const StreetEdge& edge = graph.edges[number];
  levels[number].under_deck.push_back(stretch);
  for (const auto& [node, past_m] : {std::pair{edge.from, -stretch.from_m}, {edge.to, stretch.to_m - edge.length_m}}) {
    for (const Arm& arm : graph.arms[node]) {
      const StreetEdge& next = graph.edges[arm.edge];
      if (past_m <= 0 || arm.edge == number || next.layer != edge.layer) continue;
      const Stretch rest = arm.at_start ? Stretch{-1, past_m} : Stretch{next.length_m - past_m, next.length_m + 1};
      levels[arm.edge].under_deck.push_back({rest, stretch.deck});
    }
  }
}

void find_covers(const StreetGraph& graph, std::span<const Deck> decks, const SegmentLookup& roads,
                 std::vector<Levels>& levels) {
  for (const Deck& deck : decks) {
    const StreetEdge& above = graph.edges[deck.edge];
    levels[deck.edge].on_deck.push_back(deck.stretch);
    const geo::Line line = geo::slice(graph.line(deck.edge), deck.stretch.from_m, deck.stretch.to_m);
    for_crossings(graph, roads, above, line, [&](uint32_t number, geo::Vec2 at, geo::Vec2 heading, float sine) {
      const StreetEdge& below = graph.edges[number];
      const bool is_lower = below.layer < above.layer || (below.layer == 0 && below.kind == StreetClass::motorway);
      if (!is_lower) return;
      const float to_parapet_m = above.width_m / 2 + std::max(above.left_pavement_m, above.right_pavement_m) + 0.5F;
      // At a skew crossing, one corner of a vehicle passes the parapet before its middle does.
      const float half_m = (to_parapet_m + 1.3F * std::sqrt(std::max(0.0F, 1 - sine * sine))) / std::max(sine, 0.25F);
      const float at_m = along_m(graph.line(number), at);
      put_under(graph, number, {{at_m - half_m, at_m + half_m}, heading}, levels);
    });
  }
}

/// Which way an edge's layer may move: bridges go up, and tunnels and motorways go down.
int leeway(const StreetEdge& edge) {
  if (edge.is(StreetEdge::kTunnel)) return -1;
  if (edge.is(StreetEdge::kBridge)) return 1;
  return edge.kind == StreetClass::motorway ? -1 : 0;
}

}  // namespace

std::pair<Cover, geo::Vec2> Levels::cover(const StreetEdge& edge, float along_m) const {
  const auto holds = [&](Stretch stretch) { return along_m >= stretch.from_m && along_m <= stretch.to_m; };
  if (edge.is(StreetEdge::kTunnel)) return {Cover::tunnel, {}};
  if (const auto shade = std::ranges::find_if(under_deck, holds); shade != under_deck.end())
    return {Cover::under_bridge, shade->deck};
  return {edge.is(StreetEdge::kBridge) || std::ranges::any_of(on_deck, holds) ? Cover::on_bridge : Cover::open, {}};
}

std::vector<Levels> settle_levels(const StreetGraph& graph, std::span<const Deck> decks,
                                  const std::vector<bool>& driven, const geo::Box& area) {
  std::vector<Levels> levels(graph.edges.size());
  std::vector<Segment> segments;
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    const StreetEdge& edge = graph.edges[number];
    levels[number].layer = edge.is(StreetEdge::kTunnel) ? int8_t{-2} : edge.layer;
    if (driven[number]) add_segments(graph.line(number), false, number, area, segments);
  }
  const SegmentLookup roads(std::move(segments), area);
  find_covers(graph, decks, roads, levels);
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    const StreetEdge& edge = graph.edges[number];
    if (!driven[number] || leeway(edge) == 0) continue;
    std::vector<int8_t> taken;
    for_crossings(graph, roads, edge, graph.line(number),
                  [&](uint32_t other, geo::Vec2, geo::Vec2, float) { taken.push_back(levels[other].layer); });
    int8_t& layer = levels[number].layer;
    while (std::abs(layer) < 100 && std::ranges::count(taken, layer) > 0)
      layer = static_cast<int8_t>(layer + leeway(edge));
  }
  return levels;
}

}  // namespace parisians::bake
