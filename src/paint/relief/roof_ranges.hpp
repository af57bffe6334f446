#pragma once

#include "house.hpp"

/// The geometry of pitched roofs. A roof is a union of ranges, one behind each main wall, and the depth buffer finds
/// the valleys between them. Unlike a straight skeleton, this gives straight ridges over any outline, however ragged.
namespace parisians::paint {

/// The rise of a plane above the eaves, or a half-plane where that is not negative.
struct RoofPlane {
  geo::Vec2 through;
  geo::Vec2 gradient;
  float start_m = 0;  ///< The rise at `through`.

  [[nodiscard]] float at(geo::Vec2 point) const { return start_m + dot(gradient, point - through); }
};

/// One slope of a range.
struct RoofSlope {
  RoofPlane plane;
  const HouseWall* wall = nullptr;  ///< The wall that it rises from, if it starts at one.
  bool is_steep = false;            ///< Whether it is the lower slope of a mansard.
  geo::Line region;                 ///< The convex area where it is its range's roof, before the outline cuts it.
};

/// A convex roof: the lowest of its slopes, within `bounds`.
struct RoofRange {
  geo::Line bounds;
  std::vector<RoofSlope> slopes;

  /// The rise above the eaves, or less than 0 outside the range.
  [[nodiscard]] float rise_at(geo::Vec2 point) const;
};

/// Only walls longer than `least_front_m` get a range of their own.
std::vector<RoofRange> ranges_of(const House& house, float least_front_m);

/// Cuts `ring` down to the side where `half` is not negative.
void clip_to_half(geo::Line& ring, const RoofPlane& half);
/// Cuts `ring` down to a convex `region` that runs clockwise.
void clip_to_region(geo::Line& ring, geo::LineView region);
/// The shares of the way from `a` to `b` between which it is inside such a region. The first is the greater if never.
std::pair<float, float> span_within(geo::LineView region, geo::Vec2 a, geo::Vec2 b);
/// Sets `metres` to the distances, in order, at which the line through `from` along `toward` crosses `rings`.
void find_crossings(std::span<const geo::Line> rings, geo::Vec2 from, geo::Vec2 toward, std::vector<float>& metres);

}  // namespace parisians::paint
