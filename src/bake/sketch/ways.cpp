// The network as tagged ways, which is how the bake takes streets.

#include <fmt/core.h>

#include <set>

#include "traffic.hpp"

namespace parisians::bake::sketch {

using Kind = Street::Kind;

namespace {

Tags tags_of(const Street& street) {
  Tags tags;
  if (!street.name.empty()) tags.add("name", street.name);
  const float width_m = street.width_m;
  if (street.is_on_foot()) {
    tags.add("highway", street.kind == Kind::path ? "footway" : "pedestrian");
  } else {
    const bool main = width_m >= 26 || (street.kind != Kind::road && width_m >= 17);
    tags.add("highway",
             main ? "primary" : (width_m >= 19 ? "secondary" : (width_m >= 15.5F ? "tertiary" : "residential")));
  }
  if (street.kind == Kind::roundabout) tags.add("junction", "roundabout");
  tags.add("width", fmt::format("{:.1f}", std::min(street.roadway_m(), 60.0F)));
  return tags;
}

/// Adds `way` to the survey. Only a way between two quays or near a cutting can be a bridge, so others skip the search.
void write_way(Plan& plan, SurveyWay way, float width_m, bool between_quays) {
  const Region cuttings = plan.cuttings_in(geo::bounds(way.line));
  if (!between_quays && cuttings.empty()) return plan.survey.ways.push_back(std::move(way));
  plan.add_with_bridges(way, [&](geo::Pose pose) {
    return covers(cuttings, pose.at) || (between_quays && plan.is_over_water(pose, width_m));
  });
}

}  // namespace

void write_ways(Plan& plan) {
  const Network& network = plan.network;
  std::vector<bool> written(network.edges.size());
  std::set<uint32_t> crossed;
  const std::vector<bool> shut = close_sides(network);
  // The side that continues the same street past a node that is only a bend.
  const auto onward = [&](Side side) -> std::optional<Side> {
    const std::vector<Side>& arms = network.nodes[network.end(side)].leaving;
    if (arms.size() != 2) return std::nullopt;
    const Side next = arms[0] == (side ^ 1U) ? arms[1] : arms[0];
    if (written[next / 2] || network.edges[next / 2].street != network.edges[side / 2].street) return std::nullopt;
    if (shut[next] != shut[side] || shut[next ^ 1U] != shut[side ^ 1U]) return std::nullopt;
    written[next / 2] = true;
    return next;
  };
  for (uint32_t edge = 0; edge < network.edges.size(); ++edge) {
    if (written[edge] || network.edges[edge].removed) continue;
    written[edge] = true;
    SurveyWay way{.tags = tags_of(network.street(2 * edge))};
    const Side ahead = 2 * edge;
    if (shut[ahead] || shut[ahead + 1]) way.tags.add("oneway", shut[ahead] ? "-1" : "yes");
    for (const Side first : {2 * edge + 1, 2 * edge}) {
      std::ranges::reverse(way.nodes);
      std::ranges::reverse(way.line);
      for (std::optional<Side> side = first; side; side = onward(*side)) {
        way.nodes.push_back(id_of(network.end(*side)));
        way.line.push_back(network.end_at(*side));
      }
    }
    const Street& street = network.street(2 * edge);
    // Without a crossing, nobody could reach the island of a roundabout.
    if (street.kind == Kind::roundabout && way.nodes.size() > 3 && crossed.insert(network.edges[edge].street).second) {
      const size_t middle = way.nodes.size() / 2;
      plan.survey.points.push_back({way.nodes[middle], way.line[middle], {{"highway", "crossing"}}});
    }
    const bool between_quays = street.kind != Kind::quay && network.is_on_quay(network.edges[edge].from) &&
                               network.is_on_quay(network.edges[edge].to);
    write_way(plan, std::move(way), std::min(street.width_m, street.roadway_m() + 9),
              between_quays || street.kind == Kind::bridge);
  }
}

}  // namespace parisians::bake::sketch
