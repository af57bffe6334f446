#pragma once

#include <string>

#include "parisians/geo/projection.hpp"

namespace parisians::net {

/// The Overpass query for everything that the bake reads (src/bake/osm/tagging.cpp) in the bounding square of a disc.
/// Only numbers are substituted into the query, so no text that a user types reaches the server.
std::string overpass_query(geo::LatLon centre, float radius_m);

}  // namespace parisians::net
