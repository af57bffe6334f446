#pragma once

#include "parisians/geo/line.hpp"

namespace parisians::geo {

/// The part of a convex ring that is on the right of the line from `from` along `forward`.
Line right_part(LineView ring, Vec2 from, Vec2 forward);

/// What is left of convex `pieces` outside the convex ring `cut`, as convex pieces.
std::vector<Line> outside_of(std::vector<Line> pieces, LineView cut);

}  // namespace parisians::geo
