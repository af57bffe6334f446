#pragma once

#include <array>
#include <cstddef>

namespace parisians::sim {

/// Something that follows the hour: its value at midnight, 3 o'clock, 6 o'clock and so on.
using HourlyCurve = std::array<float, 8>;

constexpr float at_hour(const HourlyCurve& daily, double hour) {
  const auto before = static_cast<size_t>(hour / 3);
  const auto share = static_cast<float>(hour / 3 - static_cast<double>(before));
  return daily[before % daily.size()] * (1 - share) + daily[(before + 1) % daily.size()] * share;
}

}  // namespace parisians::sim
