#include "street_graph.hpp"

#include <unordered_map>

#include "osm/tagging.hpp"
#include "osm/traffic_tags.hpp"
#include "parisians/base/disjoint_sets.hpp"
#include "parisians/geo/heading.hpp"
#include "signs.hpp"

namespace parisians::bake {

using city::StreetEdge;

namespace {

struct NodeUse {
  int ways = 0;
  bool on_road = false;
  uint32_t flags = 0;
  std::optional<uint32_t> number;
};

void list_arms(StreetGraph& graph) {
  constexpr float kSightM = 6;  // An arm's direction is sampled this far out, past any kink at the node.
  graph.arms.resize(graph.nodes.size());
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    const StreetEdge& edge = graph.edges[number];
    const geo::LineView line = graph.line(number);
    const float sight_m = std::min(kSightM, edge.length_m / 2);
    graph.arms[edge.from].push_back({number, true, unit(pose_along(line, sight_m).at - line.front())});
    graph.arms[edge.to].push_back({number, false, unit(pose_along(line, edge.length_m - sight_m).at - line.back())});
  }
  for (std::vector<Arm>& arms : graph.arms) {
    std::stable_sort(arms.begin(), arms.end(),
                     [](const Arm& a, const Arm& b) { return heading_of(a.outward) < heading_of(b.outward); });
  }
}

}  // namespace

std::vector<Arm> StreetGraph::road_arms(uint32_t node) const {
  std::vector<Arm> roads = arms[node];
  std::erase_if(roads, [&](const Arm& arm) { return !edges[arm.edge].surface_road(); });
  return roads;
}

bool StreetGraph::is_junction(uint32_t node) const {
  return std::ranges::count_if(arms[node], [&](const Arm& arm) {
           return edges[arm.edge].surface_road() && edges[arm.edge].kind != city::StreetClass::service;
         }) >= 3;
}

Arm StreetGraph::far_arm(const Arm& arm) const {
  return *std::ranges::find_if(
      arms[far_node(arm)], [&](const Arm& other) { return other.edge == arm.edge && other.at_start != arm.at_start; });
}

float StreetGraph::clearance_m(uint32_t node, const Arm& arm) const {
  float clearance = 0;
  for (const Arm& other : road_arms(node)) {
    const float cosine = dot(arm.outward, other.outward);
    if ((other.edge == arm.edge && other.at_start == arm.at_start) || cosine < -0.85F) continue;
    const float sine = std::max(std::abs(cross(arm.outward, other.outward)), 0.25F);
    clearance = std::max(clearance, (edges[other.edge].width_m + edges[arm.edge].width_m * cosine) / 2 / sine);
  }
  return clearance;
}

StreetGraph build_street_graph(const Survey& survey) {
  std::vector<std::pair<const SurveyWay*, StreetEdge>> streets;
  std::unordered_map<int64_t, NodeUse> uses;
  for (const SurveyWay& way : survey.ways) {
    const auto street = street_of(way.tags);
    if (!street) continue;
    streets.emplace_back(&way, *street);
    for (const int64_t node : way.nodes) {
      NodeUse& use = uses[node];
      ++use.ways;
      use.on_road |= has_carriageway(street->kind);
    }
  }
  for (const SurveyPoint& point : survey.points) {
    const auto use = uses.find(point.id);
    if (use == uses.end()) continue;
    constexpr uint32_t kOfPaths = uint32_t{city::StreetNode::kCrossing} | kBarsWalkers | kAtGrade;
    use->second.flags = street_node_flags(point.tags) & (use->second.on_road ? ~0U : kOfPaths);
  }

  StreetGraph graph;
  graph.keeps_left = keeps_left(survey);
  GraphNumbers numbers{.node = [&](int64_t id) { return uses[id].number; }};
  const auto node_at = [&](const SurveyWay& way, size_t i) {
    NodeUse& use = uses[way.nodes[i]];
    if (!use.number) {
      use.number = static_cast<uint32_t>(graph.nodes.size());
      graph.nodes.push_back({way.line[i], *use.number, use.flags});
    }
    return *use.number;
  };
  const geo::Box kept = survey.about.extent.box().grown(100);
  for (auto& [way, edge] : streets) {
    edge.name = graph.names.add(std::string(way->tags["name"]));
    const std::array<Passage, 2> passages = passages_of(way->tags, edge);
    for (size_t first = 0, last = 1; last < way->nodes.size(); ++last) {
      const NodeUse& use = uses[way->nodes[last]];
      if (last + 1 < way->nodes.size() && use.ways == 1 && use.flags == 0) continue;
      const geo::LineView piece = geo::LineView(way->line).subspan(first, last - first + 1);
      const size_t start = std::exchange(first, last);
      if (!geo::bounds(piece).touches(kept) || geo::length(piece) == 0) continue;
      edge.from = node_at(*way, start);
      edge.to = node_at(*way, last);
      edge.first_point = static_cast<uint32_t>(graph.points.size());
      std::unique_copy(piece.begin(), piece.end(), std::back_inserter(graph.points));
      if (is_reversed(way->tags)) {
        std::reverse(graph.points.begin() + edge.first_point, graph.points.end());
        std::swap(edge.from, edge.to);
      }
      edge.point_count = static_cast<uint32_t>(graph.points.size()) - edge.first_point;
      edge.length_m = geo::length(piece);
      if (has_carriageway(edge.kind) && !survey.restrictions.empty())
        numbers.edges_of_way[way->id].push_back(static_cast<uint32_t>(graph.edges.size()));
      graph.edges.push_back(edge);
      graph.passages.push_back(passages);
    }
  }
  list_arms(graph);
  graph.restrictions = place_restrictions(survey, graph, numbers);
  return graph;
}

std::vector<uint32_t> group_streets(const StreetGraph& graph) {
  base::DisjointSets streets(graph.edges.size());
  for (const std::vector<Arm>& arms : graph.arms) {
    for (size_t i = 0; i < arms.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        const StreetEdge& a = graph.edges[arms[i].edge];
        const StreetEdge& b = graph.edges[arms[j].edge];
        const bool alike =
            a.name == b.name && a.kind == b.kind && a.is(StreetEdge::kOneWay) == b.is(StreetEdge::kOneWay);
        if (alike && dot(arms[i].outward, arms[j].outward) < -0.8F) streets.join(arms[i].edge, arms[j].edge);
      }
    }
  }
  std::vector<uint32_t> groups(graph.edges.size());
  for (uint32_t edge = 0; edge < groups.size(); ++edge) groups[edge] = streets.find(edge);
  return groups;
}

}  // namespace parisians::bake
