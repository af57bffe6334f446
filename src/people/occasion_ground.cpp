#include "occasion_ground.hpp"

#include "parisians/geo/heading.hpp"

namespace parisians::people {

using city::Ground;
using config::Show;
using geo::Vec2;

namespace {

constexpr size_t kMostStalls = 14;

/// The paving round a place, less what tracks, trees and the names of places take up on the sheet at street zoom.
class OpenGround {
 public:
  OpenGround(const city::City& city, const geo::Box& area) : ground_(city.ground) {
    const city::FeatureSet& features = city.features.scales[0];
    for (const city::Feature* feature : features.find(area)) {
      if (feature->kind == city::FeatureKind::railway || feature->kind == city::FeatureKind::tramway)
        tracks_.push_back(features.ring(*feature));
      if (feature->kind != city::FeatureKind::tree) continue;
      // In relief, the crown stands to the north of the trunk.
      const Vec2 foot = feature->box.centre();
      taken_.push_back({foot - Vec2{0.36F, 0.95F} * feature->size_m, foot + Vec2{0.36F, 0.05F} * feature->size_m});
    }
    for (const city::Feature* name : city.features.names.find(area)) {
      if (name->kind == city::FeatureKind::square_name || name->kind == city::FeatureKind::park_name)
        taken_.push_back(geo::Box::around(name->box.centre(), Vec2{12, 3}));
    }
  }

  [[nodiscard]] bool is_paved(Vec2 at) const {
    constexpr city::GroundSet kPaving{Ground::pavement, Ground::square, Ground::path};
    return kPaving.has(ground_.at(at));
  }
  [[nodiscard]] bool is_clear(const geo::Box& box) const {
    const float reach_m = 2 + length(box.size()) / 2;
    return std::ranges::none_of(taken_, [&](const geo::Box& taken) { return taken.touches(box); }) &&
           std::ranges::none_of(
               tracks_, [&](geo::LineView track) { return geo::distance_to_line(track, box.centre()) < reach_m; });
  }

 private:
  const city::GroundMap& ground_;
  std::vector<geo::Box> taken_;
  std::vector<geo::LineView> tracks_;
};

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
bool has_room_for_stall(const OpenGround& ground, Vec2 at) {
  constexpr std::array<Vec2, 6> kCorners{{{0, 0}, {-2.6F, 0.5F}, {2.6F, 0.5F}, {-2.4F, -2}, {2.4F, -2}, {0, 3.4F}}};
  return std::ranges::all_of(kCorners, [&](Vec2 corner) { return ground.is_paved(at + corner); }) &&
         ground.is_clear({at - Vec2{2.4F, 3.8F}, at + Vec2{2.4F, 0}}) &&
         ground.is_clear({at - Vec2{0.5F, 0}, at + Vec2{0.5F, 3}});
}

/// The stalls of the first market that fits on a lattice about `middle`. Empty if none does.
std::vector<Vec2> stalls_about(const OpenGround& ground, Vec2 middle, std::span<const Vec2> offsets) {
  constexpr size_t kFewestStalls = 4;
  constexpr float kLongestMarketM = 32;
  std::vector<Vec2> stalls;
  for (const Vec2 off : offsets) {
    const Vec2 at = middle + off;
    if (!has_room_for_stall(ground, at)) continue;
    if (stalls.size() < kFewestStalls && !stalls.empty() && distance(at, stalls[0]) > kLongestMarketM) stalls.clear();
    if (stalls.empty() || distance(at, stalls[0]) < kLongestMarketM) stalls.push_back(at);
    if (stalls.size() == kMostStalls) break;
  }
  return stalls.size() < kFewestStalls ? std::vector<Vec2>() : stalls;
}

bool lay_out_market(const OpenGround& ground, Occasion& market, float within_m) {
  const std::vector<Vec2> offsets = lattice({5, 9}, within_m);
  // Rows fit between rows of trees only at some offsets.
  for (const float shift_m : {0.0F, 2.25F, -2.25F, 4.5F}) {
    if (market.stalls.size() == kMostStalls) break;
    std::vector<Vec2> stalls = stalls_about(ground, market.at + Vec2{0, shift_m}, offsets);
    if (stalls.size() > market.stalls.size()) market.stalls = std::move(stalls);
  }
  if (market.stalls.empty()) return false;
  market.at = geo::bounds(market.stalls).centre();
  for (const Vec2 stall : market.stalls) market.standing_room.push_back({stall + Vec2{0, 3}, {0, -1}});
  return true;
}

bool lay_out_ring(const OpenGround& ground, Occasion& occasion, float within_m) {
  constexpr int kPlaces = 11;
  const float radius_m = occasion.show == Show::busker ? 4.4F : 6.5F;
  for (const Vec2 off : lattice({3, 3}, within_m)) {
    const Vec2 middle = occasion.at + off;
    if (!ground.is_paved(middle) || !ground.is_clear(geo::Box::around(middle - Vec2{0, 1}, radius_m))) continue;
    occasion.standing_room.clear();
    for (int place = 0; place < kPlaces; ++place) {
      // The ring fills evenly, and not from one side.
      const Vec2 out = geo::direction(geo::turned(0, place * 4 * geo::kFullTurn / kPlaces));
      if (!ground.is_paved(middle + out * radius_m) || !ground.is_paved(middle + out * (radius_m / 2))) break;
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

bool find_ground(const city::City& city, Occasion& occasion, float within_m) {
  if (occasion.show > Show::wedding) return true;
  const OpenGround ground(city, geo::Box::around(occasion.at, within_m + 25));
  return occasion.show == Show::market ? lay_out_market(ground, occasion, within_m)
                                       : lay_out_ring(ground, occasion, within_m);
}

}  // namespace parisians::people
