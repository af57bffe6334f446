#pragma once

#include <array>
#include <cstddef>

namespace parisians::sim {

/// A value that varies over the day, sampled every three hours from midnight. `at_hour` interpolates linearly.
using HourlyCurve = std::array<float, 8>;

constexpr float at_hour(const HourlyCurve& daily, double hour) {
  const auto before = static_cast<size_t>(hour / 3);
  const auto share = static_cast<float>(hour / 3 - static_cast<double>(before));
  return daily[before % daily.size()] * (1 - share) + daily[(before + 1) % daily.size()] * share;
}

}  // namespace parisians::sim
