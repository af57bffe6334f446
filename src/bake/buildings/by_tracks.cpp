#include "buildings.hpp"
#include "features/land.hpp"

namespace parisians::bake {

using city::BuildingKind;
using city::FeatureKind;
using city::Shape;

namespace {

template <class Predicate>
SegmentLookup tracks_of(std::span<const Shape> land, const geo::Box& area, Predicate is_track) {
  std::vector<Segment> segments;
  for (const Shape& shape : land) {
    if (is_track(shape)) add_segments(shape.rings[0], false, 0, area, segments);
  }
  return {std::move(segments), area};
}

bool is_plain_building_by(const SegmentLookup& tracks, const Shape& shape, float within_m) {
  if (shape.kind != FeatureKind::building || shape.building.kind > BuildingKind::shed) return false;
  const geo::Vec2 middle = geo::centroid(shape.rings[0]);
  bool is_near = false;
  tracks.near(geo::Box::around(middle, within_m), [&](const Segment& track) {
    is_near = is_near || distance(geo::nearest_on_segment(track.a, track.b, middle), middle) < within_m;
  });
  return is_near;
}

}  // namespace

void settle_under_viaducts(std::vector<Shape>& land, const geo::Box& area) {
  constexpr float kUnderDeckM = 4.5F;
  constexpr float kLeastStationM2 = 450;
  constexpr float kGreatestStationM2 = 3000;
  constexpr uint16_t kStationDm = 70;
  const SegmentLookup tracks =
      tracks_of(land, area, [](const Shape& shape) { return shape.kind == FeatureKind::railway && shape.layer > 0; });
  for (Shape& shape : land) {
    if (!is_plain_building_by(tracks, shape, kUnderDeckM)) continue;
    if (area_m2(shape) < kGreatestStationM2)
      shape.building = {.kind = BuildingKind::glasshouse, .height_dm = kStationDm};
    if (area_m2(shape) < kLeastStationM2) shape.rings.clear();
  }
  std::erase_if(land, [](const Shape& shape) { return shape.rings.empty(); });
}

void open_tram_shelters(std::span<Shape> land, const geo::Box& area) {
  constexpr float kOnPlatformM = 5.5F;
  constexpr float kGreatestShelterM2 = 60;
  const SegmentLookup tracks =
      tracks_of(land, area, [](const Shape& shape) { return shape.kind == FeatureKind::tramway; });
  for (Shape& shape : land) {
    if (is_plain_building_by(tracks, shape, kOnPlatformM) && area_m2(shape) < kGreatestShelterM2)
      shape.kind = FeatureKind::canopy;
  }
}

}  // namespace parisians::bake
