#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "parisians/geo/vec.hpp"

/// A user's own journeys, checked and in metres. Stages are known by their place in `stages`.
namespace parisians::messages {

struct Itinerary {};

}  // namespace parisians::messages
