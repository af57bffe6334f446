// Where lanes end, and which nodes act as one junction.

#include "parisians/base/disjoint_sets.hpp"
#include "roads.hpp"

namespace parisians::bake {

namespace {

constexpr float kShortestLaneM = 7.5F;
constexpr float kShortestBusLaneM = 13.2F;
/// A shorter lane holds no bus, and lets a queue through one car at a time.
constexpr float kShortLaneM = 14;
/// A junction wider than this keeps conflicting traffic waiting too long.
constexpr float kWideJunctionM = 45;
/// A junction may grow to this width if that lets buses through.
constexpr float kWidestJunctionM = 85;

/// How far short of one end a road's lanes stop: enough to turn in, and to put nearby crossings inside the junction.
float trim_m(const Road& road, size_t end, int arms) {
  constexpr float kZebraToLineM = 2.7F;
  if (road.ends[end].node == kNoNode) return road.ends[end].clear_m;
  const float turning_m = road.has_buses() ? 4.5F : 3;
  const float wanted_m = std::max(road.ends[end].clear_m + (arms > 2 ? turning_m : 0.5F), kZebraToLineM);
  float trim = wanted_m;
  for (const float crossing_m : road.crossings_m) {
    const float out_m = end == 0 ? crossing_m : road.length_m - crossing_m;
    if (out_m < wanted_m + 7 && out_m <= road.length_m / 2 + 1) trim = std::max(trim, out_m + kZebraToLineM);
  }
  return trim;
}

float lane_m(const Road& road) { return road.length_m - road.ends[0].trim_m - road.ends[1].trim_m; }

/// Reduces the trim at both ends until the lanes are `wanted_m` long. False if there is too little to spare.
bool stretch_lanes(Road& road, float wanted_m) {
  const auto spare_m = [](const Road::End& end) { return std::max(0.0F, end.trim_m - end.clear_m - 2); };
  const float lacking_m = wanted_m - lane_m(road);
  const float both_m = spare_m(road.ends[0]) + spare_m(road.ends[1]);
  if (lacking_m <= 0) return true;
  if (lacking_m > both_m) return false;
  for (Road::End& end : road.ends) end.trim_m -= spare_m(end) * lacking_m / both_m;
  return true;
}

/// Drops each road that ends at a gate and is too short for lanes. A road left alone at a node gets a gate there.
void drop_stubs(std::vector<Road>& roads, const std::vector<std::vector<uint32_t>>& at_node) {
  for (Road& stub : roads) {
    const size_t gate = stub.ends[0].node == kNoNode ? 0 : 1;
    if (stub.use == Road::Use::none || stub.ends[gate].node != kNoNode || lane_m(stub) >= kShortestLaneM) continue;
    stub.use = Road::Use::none;
  }
  for (uint32_t node = 0; node < at_node.size(); ++node) {
    const auto is_used = [&](uint32_t road) { return roads[road].use != Road::Use::none; };
    if (std::ranges::count_if(at_node[node], is_used) != 1) continue;
    Road& road = roads[*std::ranges::find_if(at_node[node], is_used)];
    const size_t end = road.ends[0].node == node ? 0 : 1;
    const bool is_hidden = road.setting(end == 0 ? 0 : road.length_m).cover == city::Cover::tunnel;
    road.ends[end].node = kNoNode;
    road.ends[end].gate = is_hidden ? city::Lane::Gate::tunnel : city::Lane::Gate::parking;
  }
}

}  // namespace

std::vector<uint32_t> cluster_junctions(std::vector<Road>& roads, const StreetGraph& graph) {
  std::vector<std::vector<uint32_t>> at_node(graph.nodes.size());
  for (uint32_t number = 0; number < roads.size(); ++number) {
    for (const Road::End& end : roads[number].ends) {
      if (end.node != kNoNode && roads[number].use != Road::Use::none) at_node[end.node].push_back(number);
    }
  }
  std::vector<Road*> short_roads;
  for (Road& road : roads) {
    for (size_t end = 0; end < 2; ++end) {
      const uint32_t node = road.ends[end].node;
      road.ends[end].trim_m = trim_m(road, end, node == kNoNode ? 0 : static_cast<int>(at_node[node].size()));
    }
    if (road.use != Road::Use::none && lane_m(road) < kShortLaneM) short_roads.push_back(&road);
  }
  drop_stubs(roads, at_node);

  base::DisjointSets junctions(graph.nodes.size());
  std::vector<geo::Box> boxes(graph.nodes.size());
  std::ranges::stable_sort(short_roads, {}, [](const Road* road) { return lane_m(*road); });
  for (Road* road : short_roads) {
    if (road->ends[0].node == kNoNode || road->ends[1].node == kNoNode) {
      if (lane_m(*road) < kShortestLaneM) road->use = Road::Use::none;
      continue;
    }
    const std::array pieces{junctions.find(road->ends[0].node), junctions.find(road->ends[1].node)};
    geo::Box box = geo::bounds(road->line);
    for (const uint32_t piece : pieces) {
      if (boxes[piece].empty()) continue;
      box.add(boxes[piece].min);
      box.add(boxes[piece].max);
    }
    const float across_m = length(box.size());
    const bool needs_buses = road->has_buses() && across_m < kWidestJunctionM;
    if (across_m > kWideJunctionM && stretch_lanes(*road, needs_buses ? kShortestBusLaneM : kShortestLaneM)) continue;
    road->use = Road::Use::link;
    junctions.join(pieces[0], pieces[1]);
    boxes[junctions.find(pieces[0])] = box;
  }
  std::vector<uint32_t> of_node(graph.nodes.size());
  for (uint32_t node = 0; node < of_node.size(); ++node) of_node[node] = junctions.find(node);
  return of_node;
}

}  // namespace parisians::bake
