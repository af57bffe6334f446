#pragma once

#include <algorithm>
#include <array>

#include "parisians/geo/vec.hpp"

namespace parisians::test {

/// Whether two rectangles overlap, each with an `at`, a `facing`, a `length_m` and a `width_m`.
template <class First, class Second>
bool overlap(const First& a, const Second& b) {
  const auto reach = [](const auto& body, geo::Vec2 axis) {
    return (std::abs(dot(body.facing, axis)) * body.length_m + std::abs(cross(body.facing, axis)) * body.width_m) / 2;
  };
  return std::ranges::all_of(
      std::array{a.facing, right_of(a.facing), b.facing, right_of(b.facing)},
      [&](geo::Vec2 axis) { return std::abs(dot(b.at - a.at, axis)) < reach(a, axis) + reach(b, axis); });
}

}  // namespace parisians::test
