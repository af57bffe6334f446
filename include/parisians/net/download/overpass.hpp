#pragma once

#include <string>

#include "parisians/geo/projection.hpp"

namespace parisians::net {

/// Asks for all that the bake reads (bake/tagging.cpp) in the square about a disc. It is made of numbers alone, so
/// nothing that a user types reaches the server.
std::string overpass_query(geo::LatLon centre, float radius_m);

}  // namespace parisians::net
