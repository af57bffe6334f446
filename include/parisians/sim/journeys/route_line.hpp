#pragma once

#include "parisians/sim/journeys/router.hpp"

namespace parisians::sim {

/// A corner of a route, and the level of the stretch that leads to it.
struct Bend {
  city::Point at;
  city::Level level = city::Level::top;
};
using RouteLine = std::vector<Bend>;

/// The shortest way along the network from one entry to another, both of which are in the line.
std::optional<RouteLine> line_between(const city::Walkways& walkways, Router& router, const city::Walkways::Entry& from,
                                      const city::Walkways::Entry& to);

/// Pulls a line taut. A short cut keeps to the footways, so roads are still crossed where the network crosses them.
RouteLine straighten(const city::GroundMap& ground, const RouteLine& line);

}  // namespace parisians::sim
