#pragma once

#include <cstdint>

#include "parisians/geo/vec.hpp"

namespace parisians::geo {

/// White noise from 0 to 1: a hash of the arguments.
constexpr float speckle(int x, int y, uint32_t salt) {
  uint32_t bits = static_cast<uint32_t>(x) * 0x9E3779B1U + static_cast<uint32_t>(y) * 0x85EBCA77U + salt * 0xC2B2AE3DU;
  bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
  bits = (bits ^ (bits >> 12U)) * 0x297A2D39U;
  return static_cast<float>((bits ^ (bits >> 15U)) >> 8U) * 0x1p-24F;
}

/// Smooth noise from 0 to 1, with features about 1 unit across. It repeats every `period`, if that is not 0.
inline float value_noise(double x, double y, uint32_t salt, int period = 0) {
  const int column = floor_int(x);
  const int row = floor_int(y);
  const float across = smoothstep(0, 1, static_cast<float>(x - column));
  const float down = smoothstep(0, 1, static_cast<float>(y - row));
  const auto corner = [&](int right, int below) {
    return speckle(column + right == period && period > 0 ? 0 : column + right,
                   row + below == period && period > 0 ? 0 : row + below, salt);
  };
  const float upper = corner(0, 0) + (corner(1, 0) - corner(0, 0)) * across;
  const float lower = corner(0, 1) + (corner(1, 1) - corner(0, 1)) * across;
  return upper + (lower - upper) * down;
}

}  // namespace parisians::geo
