// Neighbours: when bodies would meet. No lane's result depends on another's but by a minimum, so each processor can use
// its widest vectors and still round alike. They are the compiler's: Highway's division is inexact on 32-bit Arm.

#include <algorithm>
#include <cstring>

#include "parisians/sim/walkers/neighbours.hpp"

// Highway compiles this file once for each instruction set, and picks one when the program starts.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "walkers/collisions.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace parisians::sim::HWY_NAMESPACE {
namespace {

using geo::Vec2;
using Columns = Neighbours::Columns;
using Room = Neighbours::Room;

constexpr size_t kLanes = HWY_ARCH_X86 ? std::max<size_t>(HWY_MAX_BYTES / sizeof(float), 4) : 4;
constexpr float kNeverS = Neighbours::kNeverS;
/// Nothing that is later than the longest leg matters, and the padding of the columns is not reached so soon.
constexpr float kHorizonS = 100;
using Wide = float __attribute__((vector_size(kLanes * sizeof(float))));
using Four = float __attribute__((vector_size(16)));

HWY_INLINE Wide load(const float& first) {
  Wide lanes;
  std::memcpy(&lanes, &first, sizeof lanes);
  return lanes;
}
HWY_INLINE void store(Wide lanes, float& first) { std::memcpy(&first, &lanes, sizeof lanes); }
HWY_INLINE Wide all(float value) { return value - Wide{}; }
HWY_INLINE Wide least(Wide a, Wide b) { return a < b ? a : b; }
HWY_INLINE Wide most(Wide a, Wide b) { return a > b ? a : b; }
HWY_INLINE Wide root(Wide squares) {
  Wide roots;
  for (size_t lane = 0; lane < kLanes; ++lane) roots[lane] = __builtin_sqrtf(squares[lane]);
  return roots;
}
HWY_INLINE float least_lane(Wide lanes) {
  std::array<Four, kLanes / 4> fours;
  std::memcpy(&fours, &lanes, sizeof lanes);
  Four low = fours[0];
  for (const Four& four : fours) low = four < low ? four : low;
  return std::min(std::min(low[0], low[1]), std::min(low[2], low[3]));
}

/// The square of the room to keep from the strangers from `i` on, for someone at `from`.
HWY_INLINE Wide room_m2(const Columns& near, size_t i, Vec2 from, const Room& room) {
  constexpr float kOfPresentGap2 = 0.93F;
  const Wide x = load(near.x[i]) - from.x;
  const Wide y = load(near.y[i]) - from.y;
  const Wide east = load(near.east[i]);
  const Wide south = load(near.south[i]);
  const Wide along = most(east * room.ahead.x + south * room.ahead.y, Wide{});
  const Wide wanted_m2 = 4 * along * along > east * east + south * south ? all(room.fellows_m * room.fellows_m)
                                                                         : all(room.others_m * room.others_m);
  return least(wanted_m2, kOfPresentGap2 * (x * x + y * y) - 1e-3F);
}

/// When a point that is at (x, y) at time 0, and moves steadily, is first within a circle about the origin. Only times
/// from `from_s` to `until_s` count.
HWY_INLINE Wide entry_s(Wide x, Wide y, Wide east, Wide south, Wide radius_m2, Wide from_s, Wide until_s) {
  x += east * from_s;
  y += south * from_s;
  const Wide outside = most(x * x + y * y - radius_m2, Wide{});
  const Wide closing = -(x * east + y * south);
  const Wide discriminant = closing * closing - (east * east + south * south) * outside;
  // A point that draws away has a divisor of next to nothing, and so enters too late unless it is inside already.
  const Wide when_s = from_s + outside / most(closing + root(most(discriminant, Wide{})), all(1e-12F));
  return when_s <= (discriminant >= 0 ? until_s : all(-1)) ? when_s : all(kNeverS);
}

}  // namespace

void complete(Columns& near) {
  constexpr float kFarM = 1e4F;
  for (auto* column : {&near.x, &near.y, &near.end_x, &near.end_y}) store(all(kFarM), (*column)[near.count]);
  for (auto* column : {&near.starts_s, &near.ends_s, &near.rests_s}) store(Wide{}, (*column)[near.count]);
  for (size_t i = 0; i < near.count; i += kLanes) {
    const Wide starts_s = load(near.starts_s[i]);
    const Wide per_s = 1 / most(load(near.ends_s[i]) - starts_s, all(0.01F));
    const Wide east = (load(near.end_x[i]) - load(near.x[i])) * per_s;
    const Wide south = (load(near.end_y[i]) - load(near.y[i])) * per_s;
    store(east, near.east[i]);
    store(south, near.south[i]);
    store(load(near.x[i]) - east * starts_s, near.x[i]);
    store(load(near.y[i]) - south * starts_s, near.y[i]);
    store(most(starts_s, Wide{}), near.starts_s[i]);
    store(most(load(near.rests_s[i]), Wide{}), near.rests_s[i]);
  }
}

/// One leg against many strangers at a time.
float contact_s(const Columns& near, Vec2 from, Vec2 velocity, const Room& room) {
  Wide first_s = all(kNeverS);
  for (size_t i = 0; i < near.count; i += kLanes) {
    const Wide radius_m2 = room_m2(near, i, from, room);
    const Wide walking_s =
        entry_s(load(near.x[i]) - from.x, load(near.y[i]) - from.y, load(near.east[i]) - velocity.x,
                load(near.south[i]) - velocity.y, radius_m2, load(near.starts_s[i]), load(near.ends_s[i]));
    const Wide resting_s = entry_s(load(near.end_x[i]) - from.x, load(near.end_y[i]) - from.y, all(-velocity.x),
                                   all(-velocity.y), radius_m2, load(near.rests_s[i]), all(kHorizonS));
    first_s = least(first_s, least(walking_s, resting_s));
  }
  return least_lane(first_s);
}

/// Many legs at a time against one stranger.
void find_contacts(const Columns& near, Neighbours::Trials& trials, const Room& room) {
  alignas(64) Columns::Column radius_m2;
  for (size_t i = 0; i < near.count; i += kLanes) store(room_m2(near, i, {}, room), radius_m2[i]);
  for (size_t first = 0; first < trials.count; first += kLanes) {
    const Wide east = load(trials.east[first]);
    const Wide south = load(trials.south[first]);
    Wide first_s = all(kNeverS);
    for (size_t i = 0; i < near.count; ++i) {
      const Wide walking_s = entry_s(all(near.x[i]), all(near.y[i]), near.east[i] - east, near.south[i] - south,
                                     all(radius_m2[i]), all(near.starts_s[i]), all(near.ends_s[i]));
      const Wide resting_s = entry_s(all(near.end_x[i]), all(near.end_y[i]), -east, -south, all(radius_m2[i]),
                                     all(near.rests_s[i]), all(kHorizonS));
      first_s = least(first_s, least(walking_s, resting_s));
    }
    store(first_s, trials.contact_s[first]);
  }
}

/// The square of the least distance between `at` and a stranger, between two times.
float least_gap_m2(const Columns& near, Vec2 at, float from_s, float until_s) {
  Wide gap_m2 = all(kNeverS);
  for (size_t i = 0; i < near.count; i += kLanes) {
    const Wide east = load(near.east[i]);
    const Wide south = load(near.south[i]);
    const Wide x = load(near.x[i]) - at.x;
    const Wide y = load(near.y[i]) - at.y;
    const Wide first_s = most(load(near.starts_s[i]), all(from_s));
    const Wide last_s = least(load(near.ends_s[i]), all(until_s));
    const Wide nearest_s = -(x * east + y * south) / (east * east + south * south + 1e-9F);
    const Wide when_s = least(most(nearest_s, first_s), last_s);
    const Wide gap_x = x + east * when_s;
    const Wide gap_y = y + south * when_s;
    // They count if they walk in that time, or have come to rest before its end.
    const Wide too_late_s = least(first_s - last_s, load(near.rests_s[i]) - until_s);
    gap_m2 = too_late_s <= 0 ? least(gap_m2, gap_x * gap_x + gap_y * gap_y) : gap_m2;
  }
  return least_lane(gap_m2);
}

}  // namespace parisians::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace parisians::sim {

HWY_EXPORT(complete);
HWY_EXPORT(contact_s);
HWY_EXPORT(find_contacts);
HWY_EXPORT(least_gap_m2);

void Neighbours::complete() { HWY_DYNAMIC_DISPATCH(complete)(all_); }

float Neighbours::contact_s(geo::Vec2 from, geo::Vec2 velocity, const Room& room) const {
  return HWY_DYNAMIC_DISPATCH(contact_s)(all_, from, velocity, room);
}

void Neighbours::find_contacts(Trials& trials, const Room& room) const {
  HWY_DYNAMIC_DISPATCH(find_contacts)(all_, trials, room);
}

bool Neighbours::is_taken(geo::Vec2 at, float from_s, float until_s, float room_m) const {
  return HWY_DYNAMIC_DISPATCH(least_gap_m2)(all_, at, from_s, until_s) < room_m * room_m;
}

}  // namespace parisians::sim
#endif
