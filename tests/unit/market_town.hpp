#pragma once

#include "written_map.hpp"

namespace parisians::test {

/// A grid of streets 80 m apart with one place of each kind, two Métro stations, and a shop on an island that no
/// bridge reaches.
const city::City& market_town();

}  // namespace parisians::test
