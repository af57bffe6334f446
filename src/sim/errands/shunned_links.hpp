#pragma once

#include <vector>

#include "parisians/city/walkways.hpp"

namespace parisians::sim {

/// For each link, the Toll::delays that keep routes off ground that is not `allowed`, wherever there is another way.
/// It is empty if all walkable ground is allowed.
std::vector<uint8_t> delays_to_shun(const city::GroundMap& ground, const city::Walkways& ways, city::GroundSet allowed);

}  // namespace parisians::sim
