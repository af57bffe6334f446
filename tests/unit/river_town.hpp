#pragma once

#include "written_map.hpp"

namespace parisians::test {

/// Streets 80 m apart to the north of a river with an island, a bridge and a ferry. Trams run both ways along the
/// street at y = -160, a railway crosses the one at x = 160 on the level and ends at a terminus, and a Métro line has
/// no tag for its viaduct.
const city::City& river_town();

}  // namespace parisians::test
