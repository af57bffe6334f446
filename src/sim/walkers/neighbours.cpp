// Neighbours: counts and flows. Collisions are in collisions.cpp.

#include "parisians/sim/walkers/neighbours.hpp"

#include <algorithm>

#include "simd.hpp"

namespace parisians::sim {

using geo::Vec2;
using simd::Floats;

namespace {

Floats four_of(const float& first) { return simd::load<Floats>(&first); }

}  // namespace

int Neighbours::count_near(Vec2 at, float radius_m) const {
  return count_within(all_.x, all_.y, all_.starts_s, 0, at, radius_m);
}

int Neighbours::count_bound_for(Vec2 at, float radius_m) const {
  return count_within(all_.end_x, all_.end_y, all_.rests_s, kNeverS / 2, at, radius_m);
}

int Neighbours::count_within(const Column& xs, const Column& ys, const Column& from_s, float by_s, Vec2 at,
                             float radius_m) const {
  simd::Ints found{};
  for (size_t i = 0; i < all_.count; i += 4) {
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
  for (size_t i = 0; i < all_.count; i += 4) {
    const Floats east = four_of(all_.east[i]);
    const Floats south = four_of(all_.south[i]);
    const Floats along = east * ahead.x + south * ahead.y;
    const Floats sign = along > 0 ? simd::all(1) : simd::all(-1);
    const Floats weight = along * along > kLeastCosine2 * (east * east + south * south) ? sign : Floats{};
    east_sum += weight * east;
    south_sum += weight * south;
  }
  return {simd::sum(east_sum), simd::sum(south_sum)};
}

float Neighbours::first_arrival_s(Vec2 at, float radius_m, float from_s) const {
  Floats first_s = simd::all(kNeverS);
  for (size_t i = 0; i < all_.count; i += 4) {
    const Floats x = four_of(all_.end_x[i]) - at.x;
    const Floats y = four_of(all_.end_y[i]) - at.y;
    const Floats rests_s = four_of(all_.rests_s[i]);
    first_s = (x * x + y * y < radius_m * radius_m) & (rests_s >= from_s) ? simd::least(first_s, rests_s) : first_s;
  }
  return std::min({first_s[0], first_s[1], first_s[2], first_s[3]});
}

uint32_t Neighbours::arrivals_near(Vec2 at, float radius_m, float from_s, float period_s) const {
  uint32_t periods = 0;
  for (size_t i = 0; i < all_.count; i += 4) {
    const Floats x = four_of(all_.end_x[i]) - at.x;
    const Floats y = four_of(all_.end_y[i]) - at.y;
    const Floats period = (four_of(all_.rests_s[i]) - from_s) * (1 / period_s);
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
  for (size_t i = 0; i < all_.count; i += 4) {
    const Floats along_m = four_of(all_.x[i]) * ahead.x + four_of(all_.y[i]) * ahead.y;
    const Floats aside_m = four_of(all_.end_x[i]) * right.x + four_of(all_.end_y[i]) * right.y;
    const Floats east = four_of(all_.east[i]);
    const Floats south = four_of(all_.south[i]);
    const Floats toward = -(east * ahead.x + south * ahead.y);
    const simd::Ints counts = (toward > kLeastSpeedMS) & (2 * toward * toward > east * east + south * south) &
                              (along_m > 0) & (along_m < reach_m) & (aside_m < widest_m);
    edge_m = counts ? simd::most(edge_m, aside_m) : edge_m;
  }
  return std::max({edge_m[0], edge_m[1], edge_m[2], edge_m[3]});
}

}  // namespace parisians::sim
