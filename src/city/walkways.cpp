#include "parisians/city/walkways.hpp"

namespace parisians::city {

Walkways Walkways::read(Section& section) { return {section.array<WalkNode>(), section.array<WalkLink>()}; }

}  // namespace parisians::city
