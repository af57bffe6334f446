#include "occasion_ground.hpp"

#include "parisians/geo/heading.hpp"

namespace parisians::people {

using city::Ground;
using config::Show;
using geo::Vec2;

namespace {

bool is_open_paving(const city::GroundMap& ground, Vec2 at) {
  constexpr city::GroundSet kPaving{Ground::pavement, Ground::square, Ground::path};
  return kPaving.has(ground.at(at));
}

/// The points of a lattice within `within_m` of the origin, nearest first.
std::vector<Vec2> lattice(Vec2 apart_m, float within_m) {
  std::vector<Vec2> points;
  const int columns = geo::floor_int(within_m / apart_m.x);
  const int rows = geo::floor_int(within_m / apart_m.y);
  for (int row = -rows; row <= rows; ++row) {
    for (int column = -columns; column <= columns; ++column)
      points.push_back({apart_m.x * static_cast<float>(column), apart_m.y * static_cast<float>(row)});
  }
  std::erase_if(points, [&](Vec2 at) { return length(at) > within_m; });
  std::ranges::stable_sort(points, {}, [](Vec2 at) { return dot(at, at); });
  return points;
}

/// A stall is drawn upright, over the ground to its north, and its customers stand to its south.
bool lay_out_market(const city::GroundMap& ground, Occasion& market, float within_m) {
  constexpr size_t kFewestStalls = 4;
  constexpr size_t kMostStalls = 14;
  constexpr float kLongestMarketM = 32;
  for (const Vec2 off : lattice({5, 9}, within_m)) {
    const Vec2 at = market.at + off;
    const auto is_paved = [&](Vec2 corner) { return is_open_paving(ground, at + corner); };
    if (!std::ranges::all_of(
            std::array<Vec2, 6>{{{0, 0}, {-2.6F, 0.5F}, {2.6F, 0.5F}, {-2.4F, -2}, {2.4F, -2}, {0, 3.4F}}}, is_paved))
      continue;
    if (market.stalls.size() < kFewestStalls && !market.stalls.empty() &&
        distance(at, market.stalls[0]) > kLongestMarketM)
      market.stalls.clear();
    if (market.stalls.empty() || distance(at, market.stalls[0]) < kLongestMarketM) market.stalls.push_back(at);
    if (market.stalls.size() == kMostStalls) break;
  }
  if (market.stalls.size() < kFewestStalls) return false;
  market.at = geo::bounds(market.stalls).centre();
  for (const Vec2 stall : market.stalls) market.standing_room.push_back({stall + Vec2{0, 3}, {0, -1}});
  return true;
}

bool lay_out_ring(const city::GroundMap& ground, Occasion& occasion, float within_m) {
  constexpr int kPlaces = 11;
  const float radius_m = occasion.show == Show::busker ? 4.4F : 6.5F;
  for (const Vec2 off : lattice({3, 3}, within_m)) {
    const Vec2 middle = occasion.at + off;
    if (!is_open_paving(ground, middle)) continue;
    occasion.standing_room.clear();
    for (int place = 0; place < kPlaces; ++place) {
      // The ring fills evenly, and not from one side.
      const Vec2 out = geo::direction(geo::turned(0, place * 4 * geo::kFullTurn / kPlaces));
      if (!is_open_paving(ground, middle + out * radius_m) || !is_open_paving(ground, middle + out * (radius_m / 2)))
        break;
      occasion.standing_room.push_back({middle + out * radius_m, -out});
    }
    if (occasion.standing_room.size() < kPlaces) continue;
    occasion.at = middle;
    return true;
  }
  occasion.standing_room.clear();
  return false;
}

}  // namespace

bool find_ground(const city::GroundMap& ground, Occasion& occasion, float within_m) {
  if (occasion.show > Show::wedding) return true;
  return occasion.show == Show::market ? lay_out_market(ground, occasion, within_m)
                                       : lay_out_ring(ground, occasion, within_m);
}

}  // namespace parisians::people
