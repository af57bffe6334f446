#include "buildings.hpp"
#include "features/land.hpp"

namespace parisians::bake {

using city::BuildingKind;
using city::FeatureKind;
using city::Shape;

void settle_under_viaducts(std::vector<Shape>& land, const geo::Box& area) {
  constexpr float kUnderDeckM = 4.5F;
  constexpr float kLeastStationM2 = 450;
  constexpr float kGreatestStationM2 = 3000;
  constexpr uint16_t kStationDm = 70;
  std::vector<Segment> segments;
  for (const Shape& shape : land) {
    if (shape.kind == FeatureKind::railway && shape.layer > 0) add_segments(shape.rings[0], false, 0, area, segments);
  }
  const SegmentLookup tracks(std::move(segments), area);
  const auto is_on_line = [&](const Shape& shape) {
    if (shape.kind != FeatureKind::building || shape.building.kind > BuildingKind::shed) return false;
    const geo::Vec2 middle = geo::centroid(shape.rings[0]);
    bool is_near = false;
    tracks.near(geo::Box::around(middle, kUnderDeckM), [&](const Segment& track) {
      is_near = is_near || distance(geo::nearest_on_segment(track.a, track.b, middle), middle) < kUnderDeckM;
    });
    return is_near;
  };
  std::erase_if(land, [&](const Shape& shape) { return is_on_line(shape) && area_m2(shape) < kLeastStationM2; });
  for (Shape& shape : land) {
    if (is_on_line(shape) && area_m2(shape) < kGreatestStationM2)
      shape.building = {.kind = BuildingKind::glasshouse, .height_dm = kStationDm};
  }
}

}  // namespace parisians::bake
