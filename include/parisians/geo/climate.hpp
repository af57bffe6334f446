#pragma once

#include "parisians/geo/projection.hpp"
#include "parisians/geo/weather.hpp"

/// The year at a latitude, fitted to the west of Europe. A `day` counts from 1970-01-01, and may have a fraction.
namespace parisians::geo {

/// The mean temperature of a date.
float normal_temperature_c(double latitude, double day);

/// Plausible weather. It changes smoothly, and the same place and time always give the same.
Weather made_up_weather(LatLon place, double day);

/// The state of a deciduous tree. Each is from 0 to 1, and the defaults are summer.
struct Foliage {
  float leaf = 1;    ///< How much of the crown is there.
  float spring = 0;  ///< 1 while the leaves are new, and when such trees as blossom do so.
  float autumn = 0;  ///< How far the leaves have turned.

  friend bool operator==(const Foliage&, const Foliage&) = default;
};

/// `hardiness` is from 0 to 1, and tells one kind of tree from another: a hardy one is in leaf earlier and for longer,
/// and stays green further from the tropics.
Foliage foliage_on(double latitude, int day, float hardiness);

}  // namespace parisians::geo
