#pragma once

#include "parisians/people/occasions.hpp"

namespace parisians::people {

/// Moves an occasion to the nearest open ground that has room for it, clear of trees and lettering, within `within_m`,
/// and lays out its stalls and its standing room. Returns false if there is none. Those that take up no ground stay
/// where they are.
bool find_ground(const city::City& city, Occasion& occasion, float within_m);

}  // namespace parisians::people
