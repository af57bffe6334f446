#pragma once

#include "parisians/geo/line.hpp"

namespace parisians::bake {

/// The angle from one direction to another, positive to the right.
inline float angle_between(geo::Vec2 a, geo::Vec2 b) { return std::atan2(cross(a, b), dot(a, b)); }

/// Fillets each corner with an arc that passes `cut_m` inside it, but is no tighter than `least_radius_m`. Where a side
/// is too short for that, the arcs at its ends share its length.
geo::Line round_corners(geo::LineView line, float cut_m, float least_radius_m);

/// The radius of the bend at a point of a line, given its neighbours.
float radius_m(geo::Vec2 before, geo::Vec2 at, geo::Vec2 after);
float tightest_radius_m(geo::LineView line);

/// The distance along `line` to its point nearest `point`.
float along_m(geo::LineView line, geo::Vec2 point);

}  // namespace parisians::bake
