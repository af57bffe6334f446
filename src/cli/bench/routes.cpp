#include "parisians/base/random.hpp"
#include "parisians/city/plain_search.hpp"
#include "parisians/sim/journeys/router.hpp"
#include "subjects.hpp"

namespace parisians::cli {
namespace {

constexpr size_t kPairs = 1000;

struct Trip {
  uint32_t from = 0;
  uint32_t to = 0;
};

uint32_t routed_cm(sim::Router& router, Trip trip) {
  const std::optional<sim::Path> path = router.find(trip.from, trip.to);
  return path ? path->length_cm : city::PlainSearch::kNever;
}

/// `kPairs` pairs of walkway nodes, sampled uniformly from those joined by a route of up to 2 km.
std::vector<Trip> short_trips(const city::City& city, sim::Router& router) {
  constexpr uint32_t kLongestCm = 200000;
  const std::span<const city::WalkNode> nodes = city.walkways.nodes;
  const auto on_map = [&](uint32_t node) { return to_map(city.ground.frame(), nodes[node].at); };
  base::Random random(1);
  std::vector<Trip> trips;
  trips.reserve(kPairs);
  while (trips.size() < kPairs) {
    const Trip trip{static_cast<uint32_t>(random.below(nodes.size())),
                    static_cast<uint32_t>(random.below(nodes.size()))};
    if (distance(on_map(trip.from), on_map(trip.to)) * 100 <= kLongestCm && routed_cm(router, trip) <= kLongestCm)
      trips.push_back(trip);
  }
  return trips;
}

/// The share of the pavement, by area, that has an entry to the walkway network nearby.
double pavement_with_entry_share(const city::City& city) {
  const city::GroundFrame& frame = city.ground.frame();
  base::Random random(1);
  int tried = 0;
  int joined = 0;
  for (int draw = 0; draw < 200000; ++draw) {
    const city::Point at{
        static_cast<int32_t>(random.below(frame.columns)) * city::Point::kPerCell + city::Point::kPerCell / 2,
        static_cast<int32_t>(random.below(frame.rows)) * city::Point::kPerCell + city::Point::kPerCell / 2};
    if (city.ground.at(city::Level::top, at.cell()) != city::Ground::pavement) continue;
    ++tried;
    joined += city.walkways.entry_near(city.ground, at) ? 1 : 0;
  }
  return static_cast<double>(joined) / std::max(tried, 1);
}

}  // namespace

void bench_routes(const city::City& city, Stats& stats) {
  if (city.walkways.nodes.empty()) return;
  sim::Router router(city.walkways);
  city::PlainSearch reference(city.walkways.nodes.size());
  const std::vector<Trip> trips = short_trips(city, router);
  std::vector<uint32_t> fast(kPairs);
  std::vector<uint32_t> plain(kPairs);
  const auto each_us = [&](auto&& take) {
    return 1e6 / kPairs * time_s([&] {
             for (size_t i = 0; i < kPairs; ++i) take(i);
           });
  };
  const double route_us = each_us([&](size_t i) { fast[i] = routed_cm(router, trips[i]); });
  const double reference_us =
      each_us([&](size_t i) { plain[i] = reference.run(city.walkways, trips[i].from, trips[i].to); });
  if (fast != plain)
    throw std::runtime_error(
        "the router and the reference found different lengths. Please report this, with the city.");
  stats["route_speedup"] = reference_us / route_us;
  stats["route_us"] = route_us;
  stats["reference_route_us"] = reference_us;
  stats["pavement_routable_percent"] = 100 * pavement_with_entry_share(city);
}

}  // namespace parisians::cli
