#include "spawn.hpp"

#include <optional>
#include <utility>

#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

using city::Ground;
using city::Level;
using city::StreetEdge;

namespace {

constexpr city::GroundSet kStartingGround{Ground::pavement, Ground::path, Ground::square};
constexpr city::GroundSet kStreet{Ground::pavement, Ground::crossing,  Ground::path,
                                  Ground::square,   Ground::underpass, Ground::carriageway};

struct Start {
  Point at;
  geo::Heading heading = 0;
};

/// Whether a path has no way out, as when it is mapped through a hall. Querying the walking network is slow, so only
/// paths among buildings are checked.
bool is_sealed(const city::City& city, const StreetEdge& edge, Point at) {
  const auto& nodes = city.streets.nodes;
  const auto is_covered = [&](uint32_t node) {
    return city.ground.at(nodes[node].at + geo::Vec2{4, 4}) == Ground::building ||
           city.ground.at(nodes[node].at - geo::Vec2{4, 4}) == Ground::building;
  };
  return !has_carriageway(edge.kind) && !city.walkways.nodes.empty() &&
         (is_covered(edge.from) || is_covered(edge.to)) && !city.walkways.entry_near(city.ground, at);
}

/// Whether the walking network does not reach the pavement at `at`, as where houses stand out into the street on both
/// sides of it. A mere scrap of pavement, as along an alley, must reach the network without crossing the road.
bool is_stranded(const city::City& city, const StreetEdge& edge, Point at) {
  constexpr float kProperM = 1.6F;
  const auto is_scrap = [](float pavement_m) { return pavement_m > 0 && pavement_m < kProperM; };
  if (!has_carriageway(edge.kind) || city.walkways.nodes.empty()) return false;
  const bool is_on_scrap =
      edge.kind == city::StreetClass::service || is_scrap(edge.left_pavement_m) || is_scrap(edge.right_pavement_m);
  const auto entry = city.walkways.entry_near(city.ground, at);
  return !entry || (is_on_scrap && !is_clear(city.ground, Level::top, at, entry->at, city::kOffRoad));
}

std::optional<Start> start_on(const city::City& city, const StreetEdge& edge, base::Random& random) {
  const geo::Pose pose = pose_along(city.streets.line(edge), random.unit() * edge.length_m);
  const bool on_right = random.chance(0.5);
  const float pavement_m = on_right ? edge.right_pavement_m : edge.left_pavement_m;
  const float share = random.unit();
  const float out_m =
      has_carriageway(edge.kind) ? edge.width_m / 2 + share * pavement_m : share * (edge.width_m / 2 + pavement_m);
  const Point middle = to_ground(city.ground.frame(), pose.at);
  const Point at = to_ground(city.ground.frame(), pose.at + right_of(pose.forward) * (on_right ? out_m : -out_m));
  // The start must be in sight of the middle of the street, so that it is not in an enclosed yard behind it.
  if (!kStartingGround.has(city.ground.at(Level::top, at.cell())) ||
      !is_clear(city.ground, Level::top, middle, at, kStreet) || is_sealed(city, edge, at) ||
      is_stranded(city, edge, at))
    return std::nullopt;
  return Start{at, geo::heading_of(random.chance(0.5) ? pose.forward : -pose.forward)};
}

/// Picks starting points on the streets, weighted by footfall and length.
class Spawner {
 public:
  explicit Spawner(const city::City& city) : city_(city) {
    const geo::Grid districts = geo::Grid::over(city.about.extent.box(), 250);
    std::vector<std::pair<size_t, uint32_t>> by_place;
    for (uint32_t number = 0; number < city.streets.edges.size(); ++number) {
      const StreetEdge& edge = city.streets.edges[number];
      if (edge.footfall > 0) by_place.emplace_back(districts.cell(city.streets.nodes[edge.from].at), number);
    }
    std::sort(by_place.begin(), by_place.end());
    double total = 0;
    for (const auto& [district, number] : by_place) {
      edges_.push_back(&city.streets.edges[number]);
      running_total_.push_back(total += edges_.back()->footfall * edges_.back()->length_m);
    }
  }

  /// `share`, from 0 to 1, picks a street from the weighted list, which is in spatial order.
  Start find(double share, base::Random& random) const {
    constexpr int kTriesPerStreet = 6;
    for (int tries = 0; !edges_.empty() && tries < 200; ++tries) {
      const auto found =
          std::lower_bound(running_total_.begin(), running_total_.end() - 1, share * running_total_.back());
      for (int i = 0; i < kTriesPerStreet; ++i) {
        if (const auto start = start_on(city_, *edges_[static_cast<size_t>(found - running_total_.begin())], random))
          return *start;
      }
      share = random.unit();
    }
    return anywhere(random);
  }

  /// A start on a street as near to `place` as possible.
  std::optional<Start> near(geo::Vec2 place, base::Random& random) const {
    for (int reach_m = 20; reach_m < 60000; reach_m *= 2) {
      const geo::Box box = geo::Box::around(place, static_cast<float>(reach_m));
      std::vector<const StreetEdge*> close;
      std::copy_if(edges_.begin(), edges_.end(), std::back_inserter(close), [&](const StreetEdge* edge) {
        return geo::Box::spanning(city_.streets.nodes[edge->from].at, city_.streets.nodes[edge->to].at).touches(box);
      });
      for (int tries = 0; tries < 300 && (edges_.empty() || !close.empty()); ++tries) {
        const auto start =
            edges_.empty() ? within(box, random) : start_on(city_, *close[random.below(close.size())], random);
        if (start && box.contains(to_map(city_.ground.frame(), start->at))) return start;
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Start> within(const geo::Box& box, base::Random& random) const {
    const Point at =
        to_ground(city_.ground.frame(), {random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)});
    if (!kStartingGround.has(city_.ground.at(Level::top, at.cell()))) return std::nullopt;
    return Start{at, static_cast<geo::Heading>(random.next())};
  }

  /// For a city with no street graph.
  Start anywhere(base::Random& random) const {
    for (int tries = 0; tries < 1000000; ++tries) {
      if (const auto start = within(city_.about.extent.box(), random)) return *start;
    }
    throw city::CityError(city_.about.name + ": the city has no pavement to stand on. Bake an area that has streets.");
  }

  const city::City& city_;
  std::vector<const StreetEdge*> edges_;
  std::vector<double> running_total_;
};

}  // namespace

size_t natural_population(const city::City& city) {
  constexpr double kBusyMetresPerWalker = 47;  // Gives Paris about 100,000.
  double busy_m = 0;
  for (const StreetEdge& edge : city.streets.edges) busy_m += edge.footfall * edge.length_m;
  const geo::Vec2 size_m = city.about.extent.box().size();
  const double people = busy_m > 0 ? busy_m / kBusyMetresPerWalker : size_m.x * size_m.y / 1400;
  return static_cast<size_t>(std::clamp(people, 12.0, 200000.0));
}

size_t population_of(const city::City& city, const config::WorldSettings& settings, size_t at_least) {
  // With routines, about one in five is out of doors at the busiest hour.
  constexpr size_t kPeoplePerWalker = 5;
  if (settings.walkers >= 0) return std::max(at_least, static_cast<size_t>(settings.walkers));
  return std::max(at_least, natural_population(city) * (settings.life.routines ? kPeoplePerWalker : 1));
}

base::LargeVector<Walker> form_parties(size_t count, size_t alone, const config::WorldSettings& settings,
                                       uint64_t seed) {
  constexpr double kMeanSize = 2.45;
  const double share = settings.company.share;
  const double chance = share / (share + kMeanSize * (1 - share));
  base::Random random(seed, base::hash_text("company"));
  std::vector<uint8_t> sizes;
  for (size_t id = 0; id < count; id += sizes.back()) {
    uint32_t size = 1;
    if (id >= alone && random.chance(chance)) {
      const float roll = random.unit();
      const uint32_t friends = roll < 0.7F ? 2 : (roll < 0.92F ? 3 : 4);
      size = random.chance(settings.company.tour_chance) ? 7 + random.below(4) : friends;
    }
    sizes.push_back(static_cast<uint8_t>(std::min<size_t>(size, count - id)));
  }
  base::LargeVector<Walker> walkers;
  walkers.reserve(sizes.size());
  for (uint32_t id = 0; const uint8_t size : sizes) {
    Walker& walker = walkers.emplace_back();
    walker.id = std::exchange(id, id + size);
    walker.party_size = size;
  }
  return walkers;
}

void spawn_walkers(const city::City& city, std::span<Walker> walkers, std::span<const std::optional<geo::Vec2>> homes,
                   uint64_t seed, TimeMs now, base::ThreadPool& pool) {
  const Spawner spawner(city);
  pool.for_each(walkers.size(), 2048, [&](size_t leader) {
    Walker& walker = walkers[leader];
    walker.random = base::Random(seed, leader);
    const auto at_home =
        walker.id < homes.size() && homes[walker.id] ? spawner.near(*homes[walker.id], walker.random) : std::nullopt;
    const double share = (static_cast<double>(leader) + walker.random.unit()) / static_cast<double>(walkers.size());
    const Start start = at_home ? *at_home : spawner.find(share, walker.random);
    walker.leg = {start.at, start.at, now};
    walker.home = Home::of(start.at);
    walker.heading = start.heading;
    walker.briskness = static_cast<int8_t>(geo::round_int(walker.random.bell() * 40));
  });
}

}  // namespace parisians::sim
