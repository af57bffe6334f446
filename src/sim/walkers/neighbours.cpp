#include "parisians/sim/walkers/neighbours.hpp"

#include <algorithm>

#include "simd.hpp"

namespace parisians::sim {

using geo::Vec2;
using simd::Floats;

namespace {

Floats four_of(const float& first) { return simd::load<Floats>(&first); }

Floats squared(const Neighbours::Room& room, Floats east, Floats south) {
  const Floats along = east * room.ahead.x + south * room.ahead.y;
  return (along > 0) & (4 * along * along > east * east + south * south) ? simd::all(room.fellows_m * room.fellows_m)
                                                                         : simd::all(room.others_m * room.others_m);
}

/// When a point that is at (x, y) at time 0, and moves steadily, is first within a circle about the origin. Only times
/// from `from_s` to `until_s` count.
[[gnu::always_inline]] inline Floats entry_s(Floats x, Floats y, Floats east, Floats south, Floats radius_m2,
                                             Floats from_s, Floats until_s) {
  x += east * from_s;
  y += south * from_s;
  const Floats outside = simd::most(x * x + y * y - radius_m2, Floats{});
  const Floats closing = -(x * east + y * south);
  const Floats discriminant = closing * closing - (east * east + south * south) * outside;
  const Floats when_s =
      from_s + outside / simd::most(closing + simd::root(simd::most(discriminant, Floats{})), simd::all(1e-6F));
  return (discriminant >= 0) & ((closing > 0) | (outside == 0)) & (when_s <= until_s) ? when_s
                                                                                      : simd::all(Neighbours::kNeverS);
}

}  // namespace

void Neighbours::complete() {
  constexpr float kFarM = 1e4F;
  for (Column* column : {&x_, &y_, &end_x_, &end_y_}) simd::store(simd::all(kFarM), &(*column)[count_]);
  for (Column* column : {&starts_s_, &ends_s_, &rests_s_}) simd::store(Floats{}, &(*column)[count_]);
  for (size_t i = 0; i < count_; i += 4) {
    const Floats starts_s = four_of(starts_s_[i]);
    const Floats per_s = 1 / simd::most(four_of(ends_s_[i]) - starts_s, simd::all(0.01F));
    const Floats east = (four_of(end_x_[i]) - four_of(x_[i])) * per_s;
    const Floats south = (four_of(end_y_[i]) - four_of(y_[i])) * per_s;
    simd::store(east, &east_[i]);
    simd::store(south, &south_[i]);
    simd::store(four_of(x_[i]) - east * starts_s, &x_[i]);
    simd::store(four_of(y_[i]) - south * starts_s, &y_[i]);
    simd::store(simd::most(starts_s, Floats{}), &starts_s_[i]);
    simd::store(simd::most(four_of(rests_s_[i]), Floats{}), &rests_s_[i]);
  }
}

float Neighbours::contact_s(Vec2 from, Vec2 velocity, const Room& room, float hopeless_s) const {
  constexpr float kOfPresentGap2 = 0.93F;
  Floats first_s = simd::all(kNeverS);
  for (size_t left = (count_ + 3) / 4, i = last_blocker_; left > 0; --left, i = i + 4 < count_ ? i + 4 : 0) {
    const Floats x = four_of(x_[i]) - from.x;
    const Floats y = four_of(y_[i]) - from.y;
    const Floats room_m2 =
        simd::least(squared(room, four_of(east_[i]), four_of(south_[i])), kOfPresentGap2 * (x * x + y * y) - 1e-3F);
    const Floats walking_s = entry_s(x, y, four_of(east_[i]) - velocity.x, four_of(south_[i]) - velocity.y, room_m2,
                                     four_of(starts_s_[i]), four_of(ends_s_[i]));
    const Floats resting_s = entry_s(four_of(end_x_[i]) - from.x, four_of(end_y_[i]) - from.y, simd::all(-velocity.x),
                                     simd::all(-velocity.y), room_m2, four_of(rests_s_[i]), simd::all(kNeverS / 2));
    first_s = simd::least(first_s, simd::least(walking_s, resting_s));
    if (!simd::any(first_s < hopeless_s)) continue;
    last_blocker_ = i;
    break;
  }
  return std::min({first_s[0], first_s[1], first_s[2], first_s[3]});
}

bool Neighbours::is_taken(Vec2 at, float from_s, float until_s, float room_m) const {
  simd::Ints is_near{};
  for (size_t i = 0; i < count_; i += 4) {
    const Floats east = four_of(east_[i]);
    const Floats south = four_of(south_[i]);
    const Floats x = four_of(x_[i]) - at.x;
    const Floats y = four_of(y_[i]) - at.y;
    const Floats first_s = simd::most(four_of(starts_s_[i]), simd::all(from_s));
    const Floats last_s = simd::least(four_of(ends_s_[i]), simd::all(until_s));
    const Floats nearest_s = -(x * east + y * south) / (east * east + south * south + 1e-9F);
    const Floats when_s = simd::least(simd::most(nearest_s, first_s), last_s);
    const Floats gap_x = x + east * when_s;
    const Floats gap_y = y + south * when_s;
    is_near |=
        (gap_x * gap_x + gap_y * gap_y < room_m * room_m) & ((first_s <= last_s) | (four_of(rests_s_[i]) <= until_s));
  }
  return simd::any(is_near);
}

int Neighbours::count_near(Vec2 at, float radius_m) const { return count_within(x_, y_, starts_s_, 0, at, radius_m); }

int Neighbours::count_bound_for(Vec2 at, float radius_m) const {
  return count_within(end_x_, end_y_, rests_s_, kNeverS / 2, at, radius_m);
}

int Neighbours::count_within(const Column& xs, const Column& ys, const Column& from_s, float by_s, Vec2 at,
                             float radius_m) const {
  simd::Ints found{};
  for (size_t i = 0; i < count_; i += 4) {
    const Floats x = four_of(xs[i]) - at.x;
    const Floats y = four_of(ys[i]) - at.y;
    found -= (x * x + y * y < radius_m * radius_m) & (four_of(from_s[i]) <= by_s);
  }
  return found[0] + found[1] + found[2] + found[3];
}

Vec2 Neighbours::flow_along(Vec2 ahead) const {
  constexpr float kLeastCosine2 = 0.6F;
  Floats east_sum{};
  Floats south_sum{};
  for (size_t i = 0; i < count_; i += 4) {
    const Floats east = four_of(east_[i]);
    const Floats south = four_of(south_[i]);
    const Floats along = east * ahead.x + south * ahead.y;
    const Floats sign = along > 0 ? simd::all(1) : simd::all(-1);
    const Floats weight = along * along > kLeastCosine2 * (east * east + south * south) ? sign : Floats{};
    east_sum += weight * east;
    south_sum += weight * south;
  }
  return {simd::sum(east_sum), simd::sum(south_sum)};
}

uint32_t Neighbours::arrivals_near(Vec2 at, float radius_m, float from_s, float period_s) const {
  uint32_t periods = 0;
  for (size_t i = 0; i < count_; i += 4) {
    const Floats x = four_of(end_x_[i]) - at.x;
    const Floats y = four_of(end_y_[i]) - at.y;
    const Floats period = (four_of(rests_s_[i]) - from_s) * (1 / period_s);
    const simd::Ints counts = (x * x + y * y < radius_m * radius_m) & (period >= 0) & (period < 32);
    if (!simd::any(counts)) continue;
    for (int lane = 0; lane < 4; ++lane) periods |= counts[lane] != 0 ? 1U << static_cast<int>(period[lane]) : 0;
  }
  return periods;
}

float Neighbours::oncoming_edge_m(Vec2 ahead, float reach_m, float widest_m) const {
  constexpr float kLeastSpeedMS = 0.002F;
  const Vec2 right = right_of(ahead);
  Floats edge_m = simd::all(-widest_m);
  for (size_t i = 0; i < count_; i += 4) {
    const Floats along_m = four_of(x_[i]) * ahead.x + four_of(y_[i]) * ahead.y;
    const Floats aside_m = four_of(end_x_[i]) * right.x + four_of(end_y_[i]) * right.y;
    const Floats east = four_of(east_[i]);
    const Floats south = four_of(south_[i]);
    const Floats toward = -(east * ahead.x + south * ahead.y);
    const simd::Ints counts = (toward > kLeastSpeedMS) & (2 * toward * toward > east * east + south * south) &
                              (along_m > 0) & (along_m < reach_m) & (aside_m < widest_m);
    edge_m = counts ? simd::most(edge_m, aside_m) : edge_m;
  }
  return std::max({edge_m[0], edge_m[1], edge_m[2], edge_m[3]});
}

}  // namespace parisians::sim
