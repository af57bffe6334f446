#pragma once

#include <cstdint>

#include "parisians/geo/vec.hpp"

namespace parisians::geo {

/// Clockwise from north, 65,536 to the turn, so that arithmetic wraps by itself. The functions here use only the
/// four operations, which every processor rounds alike; libm's sine and arctangent differ between machines.
using Heading = uint16_t;

inline constexpr int kFullTurn = 65536;
inline constexpr int kHalfTurn = kFullTurn / 2;
inline constexpr int kQuarterTurn = kFullTurn / 4;

constexpr Heading turned(Heading heading, int by) { return static_cast<Heading>(heading + by); }
/// The shorter way round, positive to the right.
constexpr int turn_between(Heading from, Heading to) { return static_cast<int16_t>(to - from); }
constexpr double degrees(Heading heading) { return heading * 360.0 / kFullTurn; }
/// Which of `steps` even headings, from north, is the nearest.
constexpr int nearest_step(Heading heading, int steps) { return (heading * steps + kHalfTurn) / kFullTurn % steps; }

/// The unit vector of a heading.
Vec2 direction(Heading heading);
/// The heading of a step, within a tenth of a degree; north when it has no length.
Heading heading_of(Vec2 step);

}  // namespace parisians::geo
