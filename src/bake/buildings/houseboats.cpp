#include "buildings.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::Shape;
using geo::Vec2;

namespace {

/// The bounds of `ring`, with x along `ahead` and y across it.
geo::Box bounds_along(geo::LineView ring, Vec2 ahead) {
  geo::Box box;
  for (const Vec2 at : ring) box.add({dot(at - ring[0], ahead), dot(at - ring[0], right_of(ahead))});
  return box;
}

bool is_houseboat(const Shape& shape, const AreaLookup& water, const AreaLookup& piers) {
  constexpr float kGreatestBeamM = 13;
  if (shape.kind != FeatureKind::building || shape.building.kind > city::BuildingKind::shed ||
      shape.building.storeys > 2 || shape.building.is(city::Building::kInParts) || shape.rings.size() > 1)
    return false;
  const geo::Line& ring = shape.rings[0];
  const Vec2 middle = geo::centroid(ring);
  if (!water.at(middle) || piers.at(middle)) return false;
  const Vec2 size = bounds_along(ring, geo::long_axis(ring)).size();
  // A corner may be mapped a little over the quay.
  return size.y < kGreatestBeamM && size.x > 2.5F * size.y &&
         std::ranges::all_of(ring, [&](Vec2 at) { return water.at(lerp(middle, at, 0.6F)).has_value(); });
}

}  // namespace

void moor_houseboats(std::vector<Shape>& land, const geo::Box& area) {
  constexpr uint16_t kCabinDm = 24;
  constexpr Vec2 kCabinShare{0.62F, 0.6F};
  const AreaLookup water(land, FeatureKind::water, area);
  const AreaLookup piers(land, FeatureKind::pier, area);
  std::vector<Shape> hulls;
  for (Shape& boat : land) {
    if (!is_houseboat(boat, water, piers)) continue;
    hulls.push_back({{.kind = FeatureKind::pier, .rank = static_cast<uint8_t>(city::PierKind::hull)}, boat.rings});
    geo::Line& ring = boat.rings[0];
    const Vec2 ahead = geo::long_axis(ring);
    const geo::Box hull = bounds_along(ring, ahead);
    const Vec2 origin = ring[0];
    const auto corner = [&](float along, float across) {
      return origin + ahead * (hull.centre().x + along * kCabinShare.x * hull.size().x / 2) +
             right_of(ahead) * (hull.centre().y + across * kCabinShare.y * hull.size().y / 2);
    };
    ring = {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
    boat.party_walls.assign(ring.size(), 0);
    boat.building = {.height_dm = kCabinDm};
    boat.size_m = boat.building.height_m();
  }
  land.insert(land.end(), hulls.begin(), hulls.end());
}

}  // namespace parisians::bake
