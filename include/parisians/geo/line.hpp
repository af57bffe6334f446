#pragma once

#include <optional>
#include <span>
#include <vector>

#include "parisians/geo/vec.hpp"

namespace parisians::geo {

/// A polyline, or a ring. A ring does not repeat its first point.
using Line = std::vector<Vec2>;
using LineView = std::span<const Vec2>;

/// A place on a line, and the unit direction of the line there.
struct Pose {
  Vec2 at;
  Vec2 forward;
};

Box bounds(LineView line);
float length(LineView line);

/// The pose at distance `along` from the start, clamped to the line's ends. `line` needs at least two points.
Pose pose_along(LineView line, float along);

/// The part of `line` between two distances from its start.
Line slice(LineView line, float from, float to);

/// The line moved sideways by `right`, with mitred corners.
Line offset(LineView line, float right);

/// Douglas-Peucker simplification: drops the points that move the line by less than `tolerance`.
Line simplify(LineView line, float tolerance);

/// Rounds the corners of an open line by cutting them `rounds` times. The ends stay.
Line smooth(LineView line, int rounds);

/// Positive for a ring that runs clockwise on the map.
float signed_area(LineView ring);
Vec2 centroid(LineView ring);
bool encloses(LineView ring, Vec2 point);

/// The direction of the longest side of a ring.
Vec2 long_axis(LineView ring);

Line convex_hull(Line points);

/// A clockwise ring of `sides` points.
Line circle(Vec2 centre, float radius, int sides);

/// The clockwise ring of a box's corners.
inline Line rectangle(const Box& box) {
  const auto corners = box.corners();
  return {corners.begin(), corners.end()};
}

Vec2 nearest_on_segment(Vec2 a, Vec2 b, Vec2 point);
float distance_to_line(LineView line, Vec2 point);

/// Where segment `a`-`b` intersects segment `c`-`d`, as a fraction from 0 at `a` to 1 at `b`.
inline std::optional<float> meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  // The boxes rule out most pairs, and also disjoint collinear segments, which rounding can make seem to cross.
  if (!Box::spanning(a, b).grown(1e-3F).touches(Box::spanning(c, d))) return std::nullopt;
  const float turn = cross(b - a, d - c);
  if (turn == 0) return std::nullopt;
  const float t = cross(c - a, d - c) / turn;
  const float u = cross(c - a, b - a) / turn;
  if (t < 0 || t > 1 || u < 0 || u > 1) return std::nullopt;
  return t;
}

}  // namespace parisians::geo
