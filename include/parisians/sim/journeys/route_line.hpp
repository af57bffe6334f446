#pragma once

#include "parisians/sim/journeys/router.hpp"

namespace parisians::sim {

/// A corner of a route, and the level of the segment that leads to it.
struct Bend {
  city::Point at;
  city::Level level = city::Level::top;
};
using RouteLine = std::vector<Bend>;

/// The shortest line along the walking network from one entry to another, including both.
std::optional<RouteLine> line_between(const city::Walkways& walkways, Router& router, const city::Walkways::Entry& from,
                                      const city::Walkways::Entry& to);

/// String pulling: drops the corners that a straight line can skip. A shortcut keeps to the footways, so roads are
/// still crossed where the network crosses them.
RouteLine straighten(const city::GroundMap& ground, const RouteLine& line);

}  // namespace parisians::sim
