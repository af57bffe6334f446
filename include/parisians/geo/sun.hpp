#pragma once

#include "parisians/geo/projection.hpp"

namespace parisians::geo {

/// The sun's elevation in degrees, to within half a degree, at a time in seconds since 1970 (UTC).
double sun_height_deg(LatLon place, double unix_s);

}  // namespace parisians::geo
