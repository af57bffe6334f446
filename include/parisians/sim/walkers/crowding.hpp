#pragma once

#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

/// How closely the people out of doors are packed at one moment.
struct Crowding {
  static constexpr float kOverlapM = 0.4F;
  static constexpr float kSquareM = 3;

  size_t outdoors = 0;
  size_t overlapping = 0;  ///< Those within kOverlapM of a stranger on their own level.
  size_t waiting = 0;
  size_t fullest = 0;  ///< The most people in one square of a grid of kSquareM.
  geo::Vec2 fullest_at;

  /// It reads every walker, which takes about a second for two million.
  static Crowding of(const Walkers& walkers, TimeMs time);
};

}  // namespace parisians::sim
