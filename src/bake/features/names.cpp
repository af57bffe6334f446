#include "names.hpp"

#include <map>

#include "osm/rings.hpp"
#include "osm/tagging.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::Shape;
using city::StreetEdge;
using geo::Line;
using geo::Vec2;

namespace {

/// Longer names are descriptions, and would not fit.
constexpr size_t kLongestNameBytes = 64;

/// Extends `line` from the far end of `arm` along unused edges of the same name, as far as the street runs on.
void follow(const StreetGraph& graph, Arm arm, std::vector<bool>& used, Line& line) {
  for (;;) {
    const StreetEdge& edge = graph.edges[arm.edge];
    const std::vector<Arm>& arms = graph.arms[arm.at_start ? edge.to : edge.from];
    const Vec2 heading = unit(line.back() - line[line.size() - 2]);
    const auto next = std::find_if(arms.begin(), arms.end(), [&](const Arm& other) {
      const StreetEdge& onward = graph.edges[other.edge];
      return !used[other.edge] && onward.name == edge.name && onward.kind <= city::StreetClass::pedestrian &&
             !onward.is(StreetEdge::kTunnel) && dot(other.outward, heading) > 0.8F;
    });
    if (next == arms.end()) return;
    arm = *next;
    used[arm.edge] = true;
    const geo::LineView more = graph.line(arm.edge);
    if (arm.at_start) {
      line.insert(line.end(), more.begin() + 1, more.end());
    } else {
      line.insert(line.end(), more.rbegin() + 1, more.rend());
    }
  }
}

void name_streets(const StreetGraph& graph, std::vector<Shape>& names) {
  std::vector<bool> used(graph.edges.size());
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    const StreetEdge& edge = graph.edges[number];
    const bool is_footbridge = edge.kind == city::StreetClass::path && edge.is(StreetEdge::kBridge);
    if (used[number] || edge.name == 0 || edge.is(StreetEdge::kTunnel)) continue;
    if (edge.kind > city::StreetClass::pedestrian && !is_footbridge) continue;
    used[number] = true;
    Line line(graph.line(number).begin(), graph.line(number).end());
    follow(graph, {number, true}, used, line);
    std::reverse(line.begin(), line.end());
    follow(graph, {number, false}, used, line);
    if (geo::length(line) < 25) continue;
    names.push_back({{FeatureKind::street_name, static_cast<uint8_t>(edge.kind), 0, 0, edge.width_m},
                     {geo::simplify(line, 0.8F)},
                     std::string(graph.view().name(edge))});
  }
}

/// "La Seine - Bras Marie" is lettered as "Bras Marie".
std::string arm_of(const std::string& name) {
  const size_t dash = name.find(" - ");
  return dash == std::string::npos ? name : name.substr(dash + 3);
}

void name_rivers(const Survey& survey, std::span<const Shape> land, const Obstacles& obstacles,
                 std::vector<Shape>& names) {
  std::map<std::string, std::vector<osm::NodeChain>> rivers;
  std::map<int64_t, Vec2> nodes;
  for (const SurveyWay& way : survey.ways) {
    if (!way.tags.is("waterway", {"river", "canal"}) || !way.tags.has("name") || is_hidden(way.tags)) continue;
    rivers[std::string(way.tags["name"])].push_back(way.nodes);
    for (size_t i = 0; i < way.nodes.size(); ++i) nodes[way.nodes[i]] = way.line[i];
  }
  for (auto& [name, ways] : rivers) {
    for (const osm::NodeChain& chain : osm::join_ways(std::move(ways))) {
      Line line;
      std::vector<float> widths_m;
      for (const int64_t node : chain) line.push_back(nodes[node]);
      for (size_t i = 1; i < line.size(); ++i) {
        const Vec2 at = lerp(line[i - 1], line[i], 0.5F);
        const Vec2 across = right_of(unit(line[i] - line[i - 1]));
        widths_m.push_back(
            obstacles.water.at(at) ? obstacles.walls.ray(at, across, 100) + obstacles.walls.ray(at, -across, 100) : 0);
      }
      std::sort(widths_m.begin(), widths_m.end());
      // A river outside any water area is either drawn as a stream from this same line, or culverted.
      const auto stream = std::find_if(land.begin(), land.end(), [&, &name = name](const Shape& shape) {
        return shape.kind == FeatureKind::stream && shape.name == name;
      });
      const float width_m = stream != land.end() ? stream->size_m : widths_m[widths_m.size() / 2];
      names.push_back({{.kind = FeatureKind::water_name, .size_m = width_m},
                       {geo::smooth(geo::simplify(line, 6), 3)},
                       arm_of(name)});
    }
  }
}

}  // namespace

std::vector<Shape> gather_names(const Survey& survey, const StreetGraph& graph, std::span<const Shape> land,
                                const Obstacles& obstacles, std::span<const NamedPlace> places) {
  std::vector<Shape> names;
  name_streets(graph, names);
  name_rivers(survey, land, obstacles, names);
  for (const NamedPlace& place : places) {
    // A rank of 0 marks a label from before version 2 of the features.
    const auto fame = static_cast<uint8_t>(std::max(geo::round_int(place.fame), 1));
    if (place.label)
      names.push_back({{.kind = *place.label, .rank = fame, .size_m = place.size_m}, {{place.at}}, place.name});
  }
  std::erase_if(names, [](const Shape& name) { return name.name.size() > kLongestNameBytes; });
  return names;
}

}  // namespace parisians::bake
