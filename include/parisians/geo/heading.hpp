#pragma once

#include <cstdint>

#include "parisians/geo/vec.hpp"

namespace parisians::geo {

/// An angle clockwise from north, 65,536 to a full turn, so that arithmetic wraps by itself. The functions here use
/// only + - * /, which every processor rounds alike; libm's sine and arctangent differ between machines.
using Heading = uint16_t;

inline constexpr int kFullTurn = 65536;
inline constexpr int kHalfTurn = kFullTurn / 2;
inline constexpr int kQuarterTurn = kFullTurn / 4;

constexpr Heading turned(Heading heading, int by) { return static_cast<Heading>(heading + by); }
/// The signed angle from `from` to `to` the shorter way round, positive clockwise.
constexpr int turn_between(Heading from, Heading to) { return static_cast<int16_t>(to - from); }
constexpr double degrees(Heading heading) { return heading * 360.0 / kFullTurn; }
/// The index of the nearest of `steps` evenly spaced headings, counted from north.
constexpr int nearest_step(Heading heading, int steps) { return (heading * steps + kHalfTurn) / kFullTurn % steps; }

/// The unit vector of a heading.
Vec2 direction(Heading heading);
/// The heading of the vector `step`, within a tenth of a degree; north for a zero vector.
Heading heading_of(Vec2 step);

}  // namespace parisians::geo
