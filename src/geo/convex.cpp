#include "parisians/geo/convex.hpp"

namespace parisians::geo {

Line right_part(LineView ring, Vec2 from, Vec2 forward) {
  Line part(ring.begin(), ring.end());
  clip_convex(part, [&](Vec2 point) { return cross(forward, point - from); });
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
