#include "osm/traffic_tags.hpp"
#include "signs.hpp"

namespace parisians::bake {
namespace {

using Edges = std::vector<uint32_t>;

Edges edges_of(const GraphNumbers& numbers, std::span<const int64_t> ways) {
  Edges edges;
  for (const int64_t way : ways) {
    const auto found = numbers.edges_of_way.find(way);
    if (found != numbers.edges_of_way.end()) edges.insert(edges.end(), found->second.begin(), found->second.end());
  }
  return edges;
}

std::vector<Arm> arms_among(const StreetGraph& graph, uint32_t node, const Edges& edges) {
  std::vector<Arm> arms = graph.arms[node];
  std::erase_if(arms, [&](const Arm& arm) { return std::ranges::find(edges, arm.edge) == edges.end(); });
  return arms;
}

/// The edge by which `way` arrives at `node`, or leaves it. None if that is ambiguous, as for a two-way through street.
std::optional<uint32_t> edge_at(const StreetGraph& graph, uint32_t node, const Edges& way, bool leaving) {
  std::vector<Arm> arms = arms_among(graph, node, way);
  if (arms.size() > 1) {
    std::erase_if(arms, [&](const Arm& arm) {
      return graph.edges[arm.edge].is(city::StreetEdge::kOneWay) && arm.at_start != leaving;
    });
  }
  return arms.size() == 1 ? std::optional(arms[0].edge) : std::nullopt;
}

/// A path through all the `via` edges of a restriction, which the map may list in any order.
struct Passing {
  uint32_t start = 0;
  uint32_t end = 0;
  Edges via;
};

std::optional<Passing> pass_through(const StreetGraph& graph, uint32_t start, const Edges& via) {
  Passing passing{start, start};
  const auto is_passed = [&](uint32_t edge) { return std::ranges::find(passing.via, edge) != passing.via.end(); };
  while (!std::ranges::all_of(via, is_passed)) {
    std::vector<Arm> onward = arms_among(graph, passing.end, via);
    std::erase_if(onward, [&](const Arm& arm) { return is_passed(arm.edge); });
    if (onward.size() != 1) return std::nullopt;
    passing.via.push_back(onward[0].edge);
    passing.end = graph.far_node(onward[0]);
  }
  return passing;
}

std::vector<Passing> passings_of(const SurveyRestriction& turn, const StreetGraph& graph, const GraphNumbers& numbers) {
  constexpr size_t kLongestVia = 64;
  std::vector<Passing> passings;
  if (turn.via_ways.empty() && turn.via_nodes.size() == 1) {
    if (const auto node = numbers.node(turn.via_nodes[0])) passings.push_back({*node, *node});
  }
  const Edges via = edges_of(numbers, turn.via_ways);
  if (via.size() > kLongestVia) return passings;
  for (const uint32_t edge : via) {
    for (const uint32_t end : {graph.edges[edge].from, graph.edges[edge].to}) {
      if (auto passing = pass_through(graph, end, via)) passings.push_back(std::move(*passing));
    }
  }
  return passings;
}

/// The result of `edge_at` for each of `ways`, leaving out duplicates and ambiguous ways.
Edges edges_at(const StreetGraph& graph, const GraphNumbers& numbers, uint32_t node, const std::vector<int64_t>& ways,
               bool leaving) {
  Edges edges;
  for (const int64_t& way : ways) {
    const auto edge = edge_at(graph, node, edges_of(numbers, {&way, 1}), leaving);
    if (edge && std::ranges::find(edges, *edge) == edges.end()) edges.push_back(*edge);
  }
  return edges;
}

void add_rules(Restriction rule, const Tags& tags, std::vector<Restriction>& rules) {
  for (const bool only : {false, true}) {
    rule.only = only;
    rule.binds = restricted_vehicles(tags, only ? "only_" : "no_");
    if (rule.binds != 0) rules.push_back(rule);
  }
}

}  // namespace

std::vector<Restriction> place_restrictions(const Survey& survey, const StreetGraph& graph,
                                            const GraphNumbers& numbers) {
  std::vector<Restriction> rules;
  for (const SurveyRestriction& turn : survey.restrictions) {
    for (const Passing& passing : passings_of(turn, graph, numbers)) {
      const Edges exits = edges_at(graph, numbers, passing.end, turn.to, true);
      for (const uint32_t from : edges_at(graph, numbers, passing.start, turn.from, false)) {
        for (const uint32_t to : exits) add_rules({from, passing.start, passing.via, to}, turn.tags, rules);
      }
    }
  }
  return rules;
}

}  // namespace parisians::bake
