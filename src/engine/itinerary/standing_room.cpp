#include "standing_room.hpp"

#include <algorithm>

namespace parisians::engine {
namespace {

using city::Ground;
using geo::Vec2;

constexpr city::GroundSet kPaved{Ground::pavement, Ground::path, Ground::square};
constexpr city::GroundSet kStanding{Ground::pavement, Ground::path, Ground::square, Ground::park, Ground::open};

/// The unit vector `turns` full turns clockwise from north. Avoids libm, because slot positions feed the deterministic
/// simulation.
Vec2 toward(double turns) { return geo::direction(static_cast<geo::Heading>(geo::round_int(turns * geo::kFullTurn))); }

bool has_room(const city::GroundMap& ground, Vec2 from, Vec2 to) {
  return kStanding.has(ground.at(to)) &&
         is_clear(ground, city::Level::top, to_ground(ground.frame(), from), to_ground(ground.frame(), to), kStanding);
}

/// Calls `take` with points on concentric rings `gap_m` apart, innermost first, until `take` returns true.
template <class Take>
void spiral(Vec2 centre, float gap_m, int rings, Take&& take) {
  for (int ring = 0; ring <= rings; ++ring) {
    const int points = std::max(1, 6 * ring);
    for (int i = 0; i < points; ++i) {
      if (take(centre + toward((i + 0.37 * ring) / points) * (gap_m * static_cast<float>(ring)))) return;
    }
  }
}

/// Extends the queue `slots` in direction `way`, bending as little as possible. Returns the total bend. Both angles are
/// in 32nds of a turn.
int grow(const city::GroundMap& ground, int way, size_t count, float spacing_m, geo::Line& slots) {
  int bends = 0;
  const auto step = [&](int turn) {
    const Vec2 next = slots.back() + toward((way + turn) / 32.0) * spacing_m;
    const auto is_crowded = [&](Vec2 slot) { return distance(slot, next) < 0.9F * spacing_m; };
    if (!has_room(ground, slots.back(), next) || std::ranges::any_of(slots, is_crowded)) return false;
    slots.push_back(next);
    way += turn;
    bends += std::abs(turn);
    return true;
  };
  constexpr std::array kTurns{0, 1, -1, 2, -2, 4, -4, 6, -6, 8, -8};
  while (slots.size() < count && std::ranges::any_of(kTurns, step)) {
  }
  return bends;
}

}  // namespace

bool is_reached(const city::City& city, Vec2 at) {
  return city::kWalkable.has(city.ground.at(at)) &&
         city.walkways.entry_near(city.ground, to_ground(city.ground.frame(), at)).has_value();
}

std::optional<Vec2> standing_room_near(const city::City& city, Vec2 at) {
  constexpr int kMostTries = 5000;
  constexpr float kElbowM = 0.4F;
  std::optional<Vec2> found;
  int tries = 0;
  spiral(at, 1, 200, [&](Vec2 spot) {
    for (const Vec2 side : {Vec2{}, Vec2{kElbowM, 0}, Vec2{-kElbowM, 0}, Vec2{0, kElbowM}, Vec2{0, -kElbowM}}) {
      if (!kPaved.has(city.ground.at(spot + side))) return false;
    }
    if (is_reached(city, spot)) found = spot;
    return found || ++tries == kMostTries;
  });
  return found;
}

geo::Line straight_queue(Vec2 head, double bearing, size_t count, float spacing_m) {
  geo::Line slots(count);
  for (size_t i = 0; i < count; ++i) slots[i] = head + toward(bearing / 360) * (spacing_m * static_cast<float>(i));
  return slots;
}

geo::Line winding_queue(const city::GroundMap& ground, Vec2 head, size_t count, float spacing_m) {
  geo::Line best;
  int least_bends = 0;
  for (int way = 0; way < 32; ++way) {
    geo::Line slots{head};
    const int bends = grow(ground, way, count, spacing_m, slots);
    if (slots.size() < best.size() || (slots.size() == best.size() && bends >= least_bends)) continue;
    best = std::move(slots);
    least_bends = bends;
  }
  return best;
}

geo::Line gathering(const city::GroundMap& ground, Vec2 centre, size_t count, float spacing_m) {
  geo::Line slots;
  spiral(centre, spacing_m, 30, [&](Vec2 spot) {
    if (slots.empty() || has_room(ground, centre, spot)) slots.push_back(spot);
    return slots.size() == count;
  });
  return slots;
}

}  // namespace parisians::engine
