// The permitted movements through each junction, from road to road.

#include <map>

#include "curves.hpp"
#include "plan.hpp"

namespace parisians::bake {

namespace {

constexpr float kLongestLinksM = 220;

class MovementFinder {
 public:
  explicit MovementFinder(const LanePlan& plan) : plan_(plan), leaving_(plan.graph.nodes.size()) {
    for (uint32_t road = 0; road < plan.roads.size(); ++road) {
      for (const Way way : {Way{road, 0}, Way{road, 1}}) {
        const uint32_t node = plan.start_of(way).node;
        if (plan.roads[road].use != Road::Use::none && plan.lane_count(way) > 0 && node != kNoNode)
          leaving_[node].push_back(way);
      }
    }
    for (const Restriction& restriction : plan.graph.restrictions)
      restrictions_.emplace(restriction.from, &restriction);
  }

  /// The movements from `entry`: the shortest lawful path over the junction's links to each road that leaves it.
  [[nodiscard]] std::vector<Movement> from(Way entry) const {
    std::vector<Movement> movements;
    std::vector<Way> reached{entry};
    std::multimap<float, std::vector<Way>> paths{{0, {entry}}};
    while (!paths.empty() && paths.begin()->first < kLongestLinksM) {
      const auto [links_m, path] = *paths.begin();
      paths.erase(paths.begin());
      for (const Way next : leaving_[plan_.end_of(path.back()).node]) {
        if (next == Way{path.back().road, 1 - path.back().direction} || std::ranges::count(reached, next) > 0) continue;
        std::vector<Way> longer = path;
        longer.push_back(next);
        const uint8_t access = allowed(longer);
        if ((access & (kCars | kBuses)) == 0 || doubles_back(path.back(), next)) continue;
        reached.push_back(next);
        const Road& road = plan_.roads[next.road];
        if (road.use == Road::Use::lanes) movements.push_back(along(longer, access));
        if (road.use == Road::Use::link) paths.emplace(links_m + road.length_m, std::move(longer));
      }
    }
    return movements;
  }

 private:
  /// The direction in which a way leaves its start.
  [[nodiscard]] geo::Vec2 outward(Way way) const {
    const geo::Line& line = plan_.roads[way.road].line;
    return way.direction == 0 ? unit(line[1] - line[0]) : unit(line.end()[-2] - line.back());
  }
  [[nodiscard]] bool doubles_back(Way from, Way to) const {
    return dot(outward({from.road, 1 - from.direction}), outward(to)) > 0.93F;
  }

  [[nodiscard]] uint8_t allowed(const std::vector<Way>& path) const {
    uint8_t access = kAllVehicles;
    std::vector<uint32_t> edges;
    std::vector<std::pair<size_t, uint32_t>> arrivals;  // (Index in `edges` after a node, that node).
    for (const Way& way : path) {
      const Road& road = plan_.roads[way.road];
      access &= road.access[way.direction];
      if (!edges.empty()) arrivals.emplace_back(edges.size(), plan_.start_of(way).node);
      for (size_t i = 0; i < road.edges.size(); ++i)
        edges.push_back(road.edges[way.direction == 0 ? i : road.edges.size() - 1 - i].edge);
    }
    for (const auto& [place, node] : arrivals) {
      access &= passes(plan_.graph.nodes[node]);
      for (auto [rule, end] = restrictions_.equal_range(edges[place - 1]); rule != end; ++rule) {
        if (rule->second->node == node && forbids(*rule->second, std::span(edges).subspan(place)))
          access &= ~rule->second->binds;
      }
    }
    return access;
  }

  static bool forbids(const Restriction& rule, std::span<const uint32_t> onward) {
    std::vector<uint32_t> named = rule.via;
    named.push_back(rule.to);
    const auto [in_rule, in_path] = std::ranges::mismatch(named, onward);
    return rule.only ? in_rule != named.end() && in_path != onward.end() : in_rule == named.end();
  }

  [[nodiscard]] Movement along(const std::vector<Way>& path, uint8_t access) const {
    Movement movement{.to = path.back(), .access = access, .has_links = path.size() > 2};
    for (size_t i = 0; i < path.size(); ++i) {
      const Road& road = plan_.roads[path[i].road];
      movement.guide.add(road, path[i].direction, i == 0 ? road.length_m - plan_.end_of(path[i]).trim_m : 0,
                         i + 1 == path.size() ? plan_.start_of(path[i]).trim_m : road.length_m);
    }
    movement.angle = plan_.kerb_side() * angle_between(plan_.lanes[plan_.lane_at(path.front(), 0)].end().forward,
                                                       plan_.lanes[plan_.lane_at(path.back(), 0)].start().forward);
    return movement;
  }

  const LanePlan& plan_;
  std::vector<std::vector<Way>> leaving_;
  std::multimap<uint32_t, const Restriction*> restrictions_;
};

}  // namespace

std::vector<std::array<std::vector<Movement>, 2>> find_movements(const LanePlan& plan, base::ThreadPool& pool) {
  const MovementFinder finder(plan);
  std::vector<std::array<std::vector<Movement>, 2>> movements(plan.roads.size());
  pool.for_each(plan.lanes.size(), 128, [&](size_t lane) {
    const Way way = plan.lanes[lane].way;
    if (plan.lanes[lane].place == 0 && plan.end_of(way).node != kNoNode)
      movements[way.road][way.direction] = finder.from(way);
  });
  return movements;
}

}  // namespace parisians::bake
