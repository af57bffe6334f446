#pragma once

#include "parisians/city/city.hpp"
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

/// The walkable point that stands for a place, and that point's entry to the walking network.
struct Footing {
  static constexpr int kFarthestM = 100;

  city::Point at;
  city::Walkways::Entry entry;
};

/// A place is often given by a point inside its building, so this finds the nearest walkable ground, within
/// Footing::kFarthestM, that has an entry to the walking network.
std::optional<Footing> footing_near(const city::City& city, geo::Vec2 wanted);

/// The shortest walk from one footing to another, straightened.
std::optional<RouteLine> walk_between(const city::City& city, Router& router, const Footing& from, const Footing& to);

}  // namespace parisians::sim
