#pragma once

#include "parisians/geo/projection.hpp"

namespace parisians::geo {

/// Where the sun stands in the sky, in degrees.
struct Sun {
  double height_deg = 0;
  double azimuth_deg = 0;  ///< Clockwise from north.
};

/// The sun, to within half a degree, at a time in seconds since 1970 (UTC).
Sun sun_at(LatLon place, double unix_s);

}  // namespace parisians::geo
