#include "parisians/geo/convex.hpp"

namespace parisians::geo {

Line right_part(LineView ring, Vec2 from, Vec2 forward) {
  Line part;
  for (size_t i = 0, j = ring.size() - 1; i < ring.size(); j = i++) {
    const float before = cross(forward, ring[j] - from);
    const float here = cross(forward, ring[i] - from);
    if ((before < 0) != (here < 0)) part.push_back(lerp(ring[j], ring[i], before / (before - here)));
    if (here >= 0) part.push_back(ring[i]);
  }
  return part;
}

std::vector<Line> outside_of(std::vector<Line> pieces, LineView cut) {
  const float inward = signed_area(cut) < 0 ? -1 : 1;
  std::vector<Line> left;
  for (Line& piece : pieces) {
    if (!bounds(piece).touches(bounds(cut))) {
      left.push_back(std::move(piece));
      continue;
    }
    for (size_t i = 0, j = cut.size() - 1; i < cut.size() && piece.size() > 2; j = i++) {
      const Vec2 edge = (cut[i] - cut[j]) * inward;
      if (Line outer = right_part(piece, cut[j], -edge); outer.size() > 2) left.push_back(std::move(outer));
      piece = right_part(piece, cut[j], edge);
    }
  }
  return left;
}

}  // namespace parisians::geo
