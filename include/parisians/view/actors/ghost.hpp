#pragma once

#include "parisians/geo/vec.hpp"

namespace parisians::view {

/// A footprint, which fades from `lifted_s` on.
struct Ghost {
  geo::Vec2 at;
  geo::Vec2 facing;
  double lifted_s = 0;
  bool left = false;
  double trodden_s = 1e18;  ///< When a later print first covered it.
};

}  // namespace parisians::view
