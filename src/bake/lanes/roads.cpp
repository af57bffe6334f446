#include "roads.hpp"

#include "curves.hpp"
#include "parisians/base/disjoint_sets.hpp"

namespace parisians::bake {

using city::StreetClass;
using city::StreetEdge;
using Gate = city::Lane::Gate;

namespace {

constexpr uint8_t kMotors = kCars | kBuses;
constexpr float kVergeM = 1.6F;

/// The carriageway width that is left after making room for walkers to pass along the walls.
float usable_width_m(const StreetGraph& graph, uint32_t number, const Obstacles& obstacles) {
  constexpr float kWayPastM = 1.1F;
  const StreetEdge& edge = graph.edges[number];
  const bool is_tight = std::min(edge.left_pavement_m, edge.right_pavement_m) < 2;
  if (!edge.walkable() || edge.is(StreetEdge::kBridge) || !is_tight) return edge.width_m;
  const Room room = measure_room(graph.line(number), edge.length_m, obstacles.walls);
  return std::min({edge.width_m, 2 * (std::max(room.left_m, room.right_m) - kWayPastM),
                   2 * std::max(1.5F, std::min(room.left_m, room.right_m))});
}

/// Adds to `driven` some short service roads that end at a wall or a ramp, as parking gates, at most one per grid cell.
void add_parking(const StreetGraph& graph, const geo::Box& area, std::vector<bool>& driven) {
  const geo::Grid grid = geo::Grid::over(area, 150);
  std::vector<bool> taken(grid.cells());
  const auto driven_arms = [&](uint32_t node) {
    return std::ranges::count_if(graph.arms[node], [&](const Arm& arm) {
      return driven[arm.edge] && graph.edges[arm.edge].kind > StreetClass::primary;
    });
  };
  for (uint32_t number = 0; number < graph.edges.size(); ++number) {
    const StreetEdge& edge = graph.edges[number];
    if (edge.kind != StreetClass::service || edge.is(StreetEdge::kPrivate) || !edge.surface_road() ||
        edge.is(StreetEdge::kBridge) || edge.length_m < 18 || edge.length_m > 80)
      continue;
    for (const auto& [mouth, door] : {std::pair{edge.from, edge.to}, {edge.to, edge.from}}) {
      const size_t cell = grid.cell(graph.nodes[door].at);
      if (taken[cell] || driven_arms(mouth) != 2 || graph.road_arms(door).size() != 1) continue;
      taken[cell] = true;
      driven[number] = true;
    }
  }
}

uint8_t limit_kmh(const StreetEdge& edge) {
  if (edge.limit_kmh > 0) return static_cast<uint8_t>(std::clamp<int>(edge.limit_kmh, 10, 130));
  if (edge.kind == StreetClass::motorway) return 70;
  if (edge.kind == StreetClass::service) return 15;
  return edge.kind == StreetClass::primary && edge.width_m >= (edge.is(StreetEdge::kOneWay) ? 6.0F : 11.0F) ? 50 : 30;
}

class RoadGatherer {
 public:
  RoadGatherer(const StreetGraph& graph, std::span<const Deck> decks, const Obstacles& obstacles,
               const city::Extent& extent)
      : graph_(graph),
        extent_(extent),
        driven_(graph.edges.size()),
        widths_m_(graph.edges.size()),
        crossings_(graph.edges.size()) {
    const geo::Box area = extent.box().grown(50);
    for (uint32_t number = 0; number < graph.edges.size(); ++number) {
      widths_m_[number] = graph.edges[number].width_m;
      driven_[number] = choose(number, obstacles);
    }
    add_parking(graph, area, driven_);
    levels_ = settle_levels(graph, decks, driven_, area);
    for (const city::Crossing& crossing : graph.crossings) crossings_[crossing.edge].push_back(crossing.along_m);
  }

  [[nodiscard]] std::vector<Road> gather() const {
    std::vector<Road> roads;
    std::vector<bool> done(graph_.edges.size());
    for (uint32_t number = 0; number < graph_.edges.size(); ++number) {
      if (!driven_[number] || done[number]) continue;
      const std::vector<Arm> chain = chain_through(number);
      for (const Arm& arm : chain) done[arm.edge] = true;
      cut_at_rim(short_of_barriers(road_along(chain)), roads);
    }
    open_closed_networks(roads);
    return roads;
  }

 private:
  bool choose(uint32_t number, const Obstacles& obstacles) {
    const StreetEdge& edge = graph_.edges[number];
    if (edge.kind > StreetClass::residential || ((access(number, 0) | access(number, 1)) & kMotors) == 0) return false;
    widths_m_[number] = usable_width_m(graph_, number, obstacles);
    if (edge.kind < StreetClass::residential || edge.is(StreetEdge::kTunnel)) return true;
    // An alley or an archway is left to walkers, who would otherwise have no way along it.
    return widths_m_[number] >= 2.9F && !obstacles.buildings.at(pose_along(graph_.line(number), edge.length_m / 2).at);
  }

  /// The vehicle kinds that may drive an edge in one direction. A contraflow gets no lane.
  [[nodiscard]] uint8_t access(uint32_t number, size_t direction) const {
    const bool is_against = direction == 1 && graph_.edges[number].is(StreetEdge::kOneWay);
    const uint8_t allowed = graph_.passages[number][direction].access;
    return is_against || (allowed & kMotors) == 0 ? 0 : allowed;
  }
  [[nodiscard]] uint8_t access(const Arm& arm) const { return access(arm.edge, arm.at_start ? 0 : 1); }
  [[nodiscard]] static Arm far_end(const Arm& arm) { return {arm.edge, !arm.at_start, {}}; }
  [[nodiscard]] uint32_t node_of(const Arm& arm) const {
    return arm.at_start ? graph_.edges[arm.edge].from : graph_.edges[arm.edge].to;
  }

  /// The other arms at an arm's node that vehicles can go on to.
  [[nodiscard]] std::vector<Arm> others(const Arm& arm) const {
    if ((passes(graph_.nodes[node_of(arm)]) & kMotors) == 0) return {};
    std::vector<Arm> arms = graph_.arms[node_of(arm)];
    std::erase_if(arms, [&](const Arm& other) {
      return !driven_[other.edge] || (other.edge == arm.edge && other.at_start == arm.at_start);
    });
    return arms;
  }

  /// The edge that carries the same road on from the far end of an arm.
  [[nodiscard]] std::optional<Arm> onward(const Arm& arm) const {
    const std::vector<Arm> arms = others(far_end(arm));
    if (arms.size() != 1) return std::nullopt;
    const Arm& next = arms.front();
    const auto is_motorway = [&](const Arm& of) { return graph_.edges[of.edge].kind == StreetClass::motorway; };
    const bool is_alike = (access(arm) == 0) == (access(next) == 0) &&
                          (access(far_end(arm)) == 0) == (access(far_end(next)) == 0) &&
                          is_motorway(arm) == is_motorway(next);
    const bool has_lights = graph_.leaving(arm).sign == Sign::signal || graph_.arriving(next).sign == Sign::signal;
    return is_alike && !has_lights ? std::optional(next) : std::nullopt;
  }

  [[nodiscard]] std::vector<Arm> chain_through(uint32_t number) const {
    Arm back{number, false, {}};
    for (auto next = onward(back); next && next->edge != number; next = onward(back)) back = *next;
    std::vector<Arm> chain{far_end(back)};
    for (auto next = onward(chain.back()); next && next->edge != back.edge; next = onward(*next))
      chain.push_back(*next);
    return chain;
  }

  [[nodiscard]] Road::End end_at(const Arm& arm) const {
    if (!others(arm).empty()) return {.node = node_of(arm), .sign = graph_.arriving(arm).sign};
    if (graph_.edges[arm.edge].is(StreetEdge::kTunnel)) return {.gate = Gate::tunnel};
    // An extract often cuts its roads a little short of the rim.
    return {.gate = extent_.beyond_m(graph_.nodes[node_of(arm)].at) > -60 ? Gate::rim : Gate::parking};
  }

  /// Sets a road's cross-section and access. Its narrowest edge decides the width, ignoring very short ones.
  void take_section(Road& road) const {
    const auto length_m = [&](const Arm& arm) { return graph_.edges[arm.edge].length_m; };
    const Arm& longest = *std::ranges::max_element(road.edges, {}, length_m);
    road.kind = graph_.edges[longest.edge].kind;
    road.is_roundabout = graph_.edges[longest.edge].is(StreetEdge::kRoundabout);
    road.gives_way_to_entries = graph_.edges[longest.edge].is(StreetEdge::kEntersFirst);
    road.lanes = {graph_.leaving(longest).lanes, graph_.arriving(longest).lanes};
    road.access = {kAllVehicles, kAllVehicles};
    road.width_m = widths_m_[longest.edge];
    road.pavement_m = 6;
    float tunnel_m = 0;
    for (const Arm& arm : road.edges) {
      const StreetEdge& edge = graph_.edges[arm.edge];
      const uint8_t unbarred = &arm == road.edges.data() ? kAllVehicles : passes(graph_.nodes[node_of(arm)]);
      road.access[0] &= access(arm) & unbarred;
      road.access[1] &= access(far_end(arm)) & unbarred;
      if (edge.length_m > 8) road.width_m = std::min(road.width_m, widths_m_[arm.edge]);
      // Where there is no pavement, a turning vehicle can still overhang the verge.
      const float pavement_m = std::max(std::min(edge.left_pavement_m, edge.right_pavement_m), kVergeM);
      if (edge.walkable()) road.pavement_m = std::min(road.pavement_m, pavement_m);
      if (edge.is(StreetEdge::kTunnel)) tunnel_m += edge.length_m;
    }
    if (road.kind != StreetClass::motorway && tunnel_m < 120) return;
    for (uint8_t& allowed : road.access) allowed &= kMotors;
  }

  void take_settings(Road& road, const Arm& arm) const {
    const StreetEdge& edge = graph_.edges[arm.edge];
    const Levels& levels = levels_[arm.edge];
    const auto on_road_m = [&](float edge_m) {
      return along_m(road.line, pose_along(graph_.line(arm.edge), edge_m).at);
    };
    std::vector<float> cuts_m{0, edge.length_m};
    const auto cut = [&](Stretch stretch) {
      for (const float cut_m : {stretch.from_m, stretch.to_m}) cuts_m.push_back(std::clamp(cut_m, 0.0F, edge.length_m));
    };
    std::ranges::for_each(levels.on_deck, cut);
    std::ranges::for_each(levels.under_deck, cut);
    std::ranges::sort(cuts_m);
    if (!arm.at_start) std::ranges::reverse(cuts_m);
    for (size_t i = 1; i < cuts_m.size(); ++i) {
      const auto [cover, deck] = levels.cover(edge, (cuts_m[i - 1] + cuts_m[i]) / 2);
      const Setting setting{limit_kmh(edge), cover, levels.layer, deck};
      if (road.settings.empty()) road.settings.emplace_back(0, setting);
      if (cuts_m[i] == cuts_m[i - 1] || setting == road.settings.back().second) continue;
      road.settings.emplace_back(std::max(road.settings.back().first, on_road_m(cuts_m[i - 1])), setting);
    }
    for (const float crossing_m : crossings_[arm.edge]) road.crossings_m.push_back(on_road_m(crossing_m));
  }

  [[nodiscard]] Road road_along(const std::vector<Arm>& chain) const {
    Road road{.edges = chain, .ends = {end_at(chain.front()), end_at(far_end(chain.back()))}};
    take_section(road);
    geo::Line line{graph_.nodes[node_of(chain.front())].at};
    for (const Arm& arm : chain) {
      const geo::LineView part = graph_.line(arm.edge);
      if (arm.at_start) line.insert(line.end(), part.begin() + 1, part.end());
      if (!arm.at_start) line.insert(line.end(), part.rbegin() + 1, part.rend());
    }
    road.line = round_corners(geo::simplify(line, 0.15F), 0.35F, 2.5F + std::min(road.width_m, 14.0F) / 2);
    road.length_m = geo::length(road.line);
    for (const Arm& arm : chain) take_settings(road, arm);
    return road;
  }

  /// The part of a road between two distances along it. An end that is cut becomes a `gate`.
  static Road part_of(const Road& whole, float from_m, float to_m, Gate gate) {
    Road part = whole;
    part.line = geo::slice(whole.line, from_m, to_m);
    part.length_m = geo::length(part.line);
    part.settings = {{0, whole.setting(from_m)}};
    for (const auto& [at_m, setting] : whole.settings) {
      if (at_m > from_m && at_m < to_m) part.settings.emplace_back(at_m - from_m, setting);
    }
    for (float& crossing_m : part.crossings_m) crossing_m -= from_m;
    if (from_m > 0) part.ends[0] = {.gate = gate};
    if (to_m < whole.length_m) part.ends[1] = {.gate = gate};
    return part;
  }

  /// Ends a road a vehicle's length before a barrier, because vehicles come and go with their bodies past the end.
  [[nodiscard]] Road short_of_barriers(Road road) const {
    const float clear_m = std::min(8.0F, road.length_m / 3);
    const auto trim_m = [&](const Arm& arm) {
      return (passes(graph_.nodes[node_of(arm)]) & kMotors) == 0 ? clear_m : 0;
    };
    const float from_m = trim_m(road.edges.front());
    const float to_m = road.length_m - trim_m(far_end(road.edges.back()));
    if (from_m == 0 && to_m == road.length_m) return road;
    return part_of(road, from_m, to_m, Gate::parking);
  }

  /// Vehicles enter and leave only by gates, so a network with none, as on an island, gets a gap with a parking gate on
  /// each side in its quietest long road.
  void open_closed_networks(std::vector<Road>& roads) const {
    constexpr float kShortestM = 60;
    constexpr float kGapM = 16;
    const auto outside = static_cast<uint32_t>(graph_.nodes.size());
    base::DisjointSets networks(graph_.nodes.size() + 1);
    const auto vertex = [&](const Road::End& end) { return end.gate == Gate::none ? end.node : outside; };
    for (const Road& road : roads) networks.join(vertex(road.ends[0]), vertex(road.ends[1]));
    std::map<uint32_t, size_t> chosen;
    const auto quietness = [&](size_t number) { return std::pair(roads[number].kind, roads[number].length_m); };
    for (size_t number = 0; number < roads.size(); ++number) {
      const uint32_t network = networks.find(vertex(roads[number].ends[0]));
      if (network == networks.find(outside) || roads[number].length_m < kShortestM) continue;
      size_t& best = chosen.try_emplace(network, number).first->second;
      if (quietness(number) > quietness(best)) best = number;
    }
    for (const auto& [network, number] : chosen) {
      const Road whole = roads[number];
      roads[number] = part_of(whole, 0, (whole.length_m - kGapM) / 2, Gate::parking);
      roads.push_back(part_of(whole, (whole.length_m + kGapM) / 2, whole.length_m, Gate::parking));
    }
  }

  void cut_at_rim(Road road, std::vector<Road>& roads) const {
    const auto is_inside = [&](geo::Vec2 point) { return extent_.beyond_m(point) < -1; };
    if (road.length_m < 0.01F) return;
    if (std::ranges::all_of(road.line, is_inside)) return roads.push_back(std::move(road));
    const int steps = std::min(geo::ceil_int(road.length_m), 20000);
    const auto at_m = [&](int step) { return road.length_m * (static_cast<float>(step) / static_cast<float>(steps)); };
    for (int first = 0, step = 0; step <= steps + 1; ++step) {
      if (step <= steps && is_inside(pose_along(road.line, at_m(step)).at)) continue;
      if (step - 1 > first) roads.push_back(part_of(road, at_m(first), at_m(step - 1), Gate::rim));
      first = step + 1;
    }
  }

  const StreetGraph& graph_;
  city::Extent extent_;
  std::vector<bool> driven_;
  std::vector<float> widths_m_;
  std::vector<std::vector<float>> crossings_;
  std::vector<Levels> levels_;
};

}  // namespace

Setting Road::setting(float along_m) const {
  return std::ranges::upper_bound(settings.begin() + 1, settings.end(), along_m, {},
                                  &std::pair<float, Setting>::first)[-1]
      .second;
}

std::vector<Road> gather_roads(const StreetGraph& graph, std::span<const Deck> decks, const Obstacles& obstacles,
                               const city::Extent& extent) {
  return RoadGatherer(graph, decks, obstacles, extent).gather();
}

}  // namespace parisians::bake
