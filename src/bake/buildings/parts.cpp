#include "buildings.hpp"
#include "features/land.hpp"
#include "geometry/region.hpp"

namespace parisians::bake {

using city::Building;
using city::BuildingKind;
using city::FeatureKind;
using city::Shape;
using geo::Vec2;

void settle_parts(std::span<Shape> land, const Obstacles& obstacles) {
  constexpr float kLeastCoveredShare = 0.7F;
  std::map<uint32_t, float> covered_m2;
  for (Shape& part : land) {
    const bool is_steeple = part.building.kind == BuildingKind::steeple || part.building.roof >= city::RoofShape::dome;
    if (part.kind != FeatureKind::building_part && !is_steeple) continue;
    const Vec2 middle = geo::centroid(part.rings.front());
    // A steeple or a dome may be a building of its own, which stands against its church.
    for (const Vec2 at : geo::circle(middle, is_steeple ? length(part.box().size()) * 0.7F : 0, is_steeple ? 8 : 0)) {
      if (const auto beside = obstacles.buildings.at(at)) land[*beside].building.flags |= Building::kHasTower;
    }
    const auto number = obstacles.buildings.at(middle);
    if (!number || part.kind != FeatureKind::building_part) continue;
    Building& whole = land[*number].building;
    Building& own = part.building;
    part.flags |= land[*number].flags & Shape::kLandmark;
    if (own.kind == BuildingKind::dwelling) own.kind = whole.kind;
    if (own.wall_argb == 0) own.wall_argb = whole.wall_argb;
    if (own.roof_argb == 0) own.roof_argb = whole.roof_argb;
    if (own.height_dm == 0) own.height_dm = whole.height_dm;
    if (own.height_m() > 2 * length(part.box().size())) whole.flags |= Building::kHasTower;
    if (own.base_dm == 0) covered_m2[*number] += area_m2(part);
  }
  for (const auto& [number, m2] : covered_m2) {
    if (!land[number].building.is(Building::kIsPart) && m2 > kLeastCoveredShare * area_m2(land[number]))
      land[number].building.flags |= Building::kInParts;
  }
}

void stand_towers_on_legs(const Survey& survey, std::vector<Shape>& land) {
  constexpr float kLeastSpanM = 100;
  for (const ListedLandmark& listed : survey.landmarks) {
    const auto tower = !listed.has_legs ? land.end() : std::ranges::find_if(land, [&](const Shape& shape) {
      return shape.kind == FeatureKind::building && covers(shape, listed.at) &&
             length(shape.box().size()) > kLeastSpanM;
    });
    if (tower == land.end()) continue;
    const geo::Line hull = geo::convex_hull(tower->rings.front());
    const Vec2 middle = geo::centroid(hull);
    Vec2 corner = *std::ranges::max_element(hull, {}, [&](Vec2 at) { return distance(at, middle); }) - middle;
    Region about_corners;
    for (int leg = 0; leg < 4; ++leg, corner = right_of(corner)) {
      const Vec2 in = corner * -0.4F;
      const Vec2 side = right_of(in) * 0.5F;
      about_corners.push_back(clockwise({middle + corner, middle + corner + in * 0.5F + side, middle + corner + in,
                                         middle + corner + in * 0.5F - side}));
    }
    const Shape whole = *tower;
    tower->kind = FeatureKind::canopy;
    land.push_back({{.kind = FeatureKind::square}, {clockwise(hull)}});
    for (Region& leg : pieces(common(whole.rings, about_corners))) land.emplace_back(whole).rings = std::move(leg);
  }
}

}  // namespace parisians::bake
