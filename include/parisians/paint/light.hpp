#pragma once

#include "parisians/geo/sun.hpp"
#include "parisians/geo/vec3.hpp"

namespace parisians::paint {

/// The light that a theme in relief is painted in.
struct Light {
  /// The unit vector toward the sun. At night it points to a conventional light, in the south-south-west.
  geo::Vec3 toward{{-0.38F, 0.66F}, 0.65F};
  float strength = 1;  ///< Of direct light and cast shadows: 0 as the sun crosses the horizon.
  float warmth = 0;    ///< 1 at the height of dawn and dusk.
  float awake = 0;     ///< The share of windows that are lit, if it is dark.

  friend bool operator==(const Light&, const Light&) = default;

  /// The light under `sun`, when the city's clocks say `hour`.
  static Light of(geo::Sun sun, double hour);
};

}  // namespace parisians::paint
