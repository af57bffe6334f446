#include "parisians/sim/journeys/route_line.hpp"

namespace parisians::sim {

using city::Walkways;

namespace {

float length_of(const RouteLine& line) {
  float sum = 0;
  for (size_t i = 1; i < line.size(); ++i) sum += length(line[i - 1].at.step_to(line[i].at));
  return sum;
}

city::Level level_between(const Walkways& walkways, uint32_t a, uint32_t b) {
  const city::WalkLink* link = walkways.link_between(a, b);
  return link != nullptr ? link->level : city::Level::top;
}

RouteLine line_of(const Walkways& walkways, const Walkways::Entry& from, const Path& path, const Walkways::Entry& to) {
  city::Level level = level_between(walkways, from.from, from.to);
  RouteLine line{{from.at, level}};
  line.reserve(path.nodes.size() + 2);
  for (size_t i = 0; i < path.nodes.size(); ++i) {
    if (i > 0) level = level_between(walkways, path.nodes[i - 1], path.nodes[i]);
    line.push_back({walkways.nodes[path.nodes[i]].at, level});
  }
  line.push_back({to.at, level_between(walkways, to.from, to.to)});
  return line;
}

}  // namespace

std::optional<RouteLine> line_between(const Walkways& walkways, Router& router, const Walkways::Entry& from,
                                      const Walkways::Entry& to) {
  if (std::minmax(from.from, from.to) == std::minmax(to.from, to.to)) {
    const city::Level level = level_between(walkways, from.from, from.to);
    return RouteLine{{from.at, level}, {to.at, level}};
  }
  std::optional<RouteLine> best;
  for (const uint32_t first : {from.from, from.to}) {
    for (const uint32_t last : {to.from, to.to}) {
      const std::optional<Path> path = router.find(first, last);
      if (!path) return std::nullopt;
      RouteLine line = line_of(walkways, from, *path, to);
      if (!best || length_of(line) < length_of(*best)) best = std::move(line);
    }
  }
  return best;
}

RouteLine straighten(const city::GroundMap& ground, const RouteLine& line) {
  constexpr size_t kMostSkipped = 48;
  if (line.empty()) return {};
  RouteLine taut{line.front()};
  for (size_t here = 0; here + 1 < line.size();) {
    const city::Level level = line[here + 1].level;
    size_t next = here + 1;
    while (next + 1 < line.size() && next - here < kMostSkipped && line[next + 1].level == level) ++next;
    while (next > here + 1 && !is_clear(ground, level, line[here].at, line[next].at, city::kFootways)) --next;
    if (line[next].at != taut.back().at) taut.push_back(line[next]);
    here = next;
  }
  return taut;
}

std::optional<Footing> footing_near(const city::City& city, geo::Vec2 wanted) {
  for (int away_m = 0; away_m <= Footing::kFarthestM && !city.walkways.nodes.empty(); ++away_m) {
    for (const geo::Vec2 spot : geo::circle(wanted, static_cast<float>(away_m), 3 + 4 * away_m)) {
      if (!city::kWalkable.has(city.ground.at(spot))) continue;
      const city::Point at = to_ground(city.ground.frame(), spot);
      if (const auto entry = city.walkways.entry_near(city.ground, at)) return Footing{at, *entry};
    }
  }
  return std::nullopt;
}

std::optional<RouteLine> walk_between(const city::City& city, Router& router, const Footing& from, const Footing& to) {
  std::optional<RouteLine> line = line_between(city.walkways, router, from.entry, to.entry);
  if (!line) return std::nullopt;
  line->front().level = city::Level::top;
  line->insert(line->begin(), {from.at});
  line->push_back({to.at});
  if (from.at == to.at) line->resize(1);
  return straighten(city.ground, *line);
}

}  // namespace parisians::sim
