#include "parisians/sim/walkers/crowding.hpp"

#include <algorithm>

namespace parisians::sim {
namespace {

struct Body {
  /// The level, the row and the column of its square, so that the squares of a row sort next to each other.
  uint64_t square = 0;
  geo::Vec2 at;
  uint32_t leader = 0;
};

constexpr uint64_t kNextRow = uint64_t{1} << 24U;

uint64_t key_of_square(geo::Vec2 at, city::Level level) {
  const auto index = [](float metres) {
    return static_cast<uint64_t>(geo::floor_int(metres / Crowding::kSquareM) + static_cast<int64_t>(kNextRow / 2));
  };
  return (static_cast<uint64_t>(level) * kNextRow + index(at.y)) * kNextRow + index(at.x);
}

}  // namespace

Crowding Crowding::of(const Walkers& walkers, TimeMs time) {
  Crowding found;
  std::vector<Body> bodies;
  bodies.reserve(walkers.outdoors());
  for (uint32_t leader = 0; leader < walkers.leaders().size(); ++leader) {
    const Walker& walker = walkers.leaders()[leader];
    const bool is_below =
        walker.leg.level == city::Level::under && !walkers.ground().is_one_level(walker.leg.at(time).cell());
    for (int rank = 0; rank < walker.party_size && is_outdoors(walker.activity); ++rank) {
      const geo::Vec2 at = walkers.view_of(leader, rank, time, 0).at;
      bodies.push_back({key_of_square(at, is_below ? city::Level::under : city::Level::top), at, leader});
      found.waiting += walker.leg.from == walker.leg.to ? 1 : 0;
    }
  }
  std::ranges::sort(bodies, {}, &Body::square);
  found.outdoors = bodies.size();
  std::array<size_t, 3> row_starts{};
  size_t in_square = 0;
  for (size_t one = 0; one < bodies.size(); ++one) {
    const Body& body = bodies[one];
    in_square = one > 0 && bodies[one - 1].square == body.square ? in_square + 1 : 1;
    if (in_square > found.fullest) std::tie(found.fullest, found.fullest_at) = std::pair(in_square, body.at);
    bool overlaps = false;
    for (size_t row = 0; row < row_starts.size(); ++row) {
      const uint64_t middle = body.square + row * kNextRow - kNextRow;
      size_t& start = row_starts[row];
      while (start < bodies.size() && bodies[start].square < middle - 1) ++start;
      for (size_t other = start; !overlaps && other < bodies.size() && bodies[other].square <= middle + 1; ++other)
        overlaps = bodies[other].leader != body.leader && distance(bodies[other].at, body.at) < kOverlapM;
    }
    found.overlapping += overlaps ? 1 : 0;
  }
  return found;
}

}  // namespace parisians::sim
