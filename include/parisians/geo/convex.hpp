#pragma once

#include <algorithm>

#include "parisians/geo/line.hpp"

namespace parisians::geo {

/// Cuts a convex ring down to where `side(point)`, which must be linear, is not negative.
template <class Side>
void clip_convex(Line& ring, Side side) {
  if (std::ranges::all_of(ring, [&](Vec2 point) { return side(point) >= 0; })) return;
  const size_t count = ring.size();
  for (size_t i = 0, j = count - 1; i < count; j = i++) {
    const float before = side(ring[j]);
    const float here = side(ring[i]);
    if ((before < 0) != (here < 0)) ring.push_back(lerp(ring[j], ring[i], before / (before - here)));
    if (here >= 0) ring.push_back(Vec2(ring[i]));
  }
  ring.erase(ring.begin(), ring.begin() + static_cast<ptrdiff_t>(count));
}

/// The part of a convex ring that is on the right of the line from `from` along `forward`.
Line right_part(LineView ring, Vec2 from, Vec2 forward);

/// What is left of convex `pieces` outside the convex ring `cut`, as convex pieces.
std::vector<Line> outside_of(std::vector<Line> pieces, LineView cut);

}  // namespace parisians::geo
