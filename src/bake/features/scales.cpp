#include "scales.hpp"

#include "parisians/city/streets.hpp"

namespace parisians::bake {

using city::FeatureKind;
using city::Shape;
using city::StreetClass;

namespace {

bool shows_at(const Shape& shape, size_t scale) {
  const auto street = static_cast<StreetClass>(shape.rank);
  switch (shape.kind) {
    case FeatureKind::corner:
    case FeatureKind::crossing:
    case FeatureKind::passage:
    case FeatureKind::grade_crossing:
    case FeatureKind::subway_mouth:
    case FeatureKind::building_part:
    case FeatureKind::model_site:
    case FeatureKind::ornament:
    case FeatureKind::tramway:
    case FeatureKind::carriageway:
      return false;
    case FeatureKind::path:
      return scale == 1;
    case FeatureKind::barrier:
      return scale == 1 && shape.size_m >= 2;
    case FeatureKind::car_park:
    case FeatureKind::canopy:
    case FeatureKind::runway_axis:
      return scale == 1;
    case FeatureKind::tree:  // The middle scale draws the point features of the finest.
      return false;
    case FeatureKind::amenity:
      return scale == 2;
    case FeatureKind::pavement:
    case FeatureKind::deck:
      return street <= StreetClass::residential || street == StreetClass::pedestrian || scale == 1 || shape.layer > 0;
    case FeatureKind::bank:
      return scale == 1 || shape.rank == 0;
    default:
      return true;
  }
}

geo::Line simplified(geo::Line line, bool is_ring, float tolerance_m) {
  if (is_ring) line.push_back(line.front());
  line = geo::simplify(line, tolerance_m);
  if (is_ring) line.pop_back();
  return line;
}

std::vector<Shape> generalise(std::span<const Shape> shapes, size_t scale) {
  const float m_per_px = city::Features::kFinestMPerPx[scale];
  std::vector<Shape> kept;
  for (const Shape& shape : shapes) {
    if (!shows_at(shape, scale)) continue;
    Shape simple{shape, {}};
    for (const geo::Line& ring : shape.rings) {
      // A ring simplified to a line would vanish and thin out the city, so it is retried with a finer tolerance.
      geo::Line line = simplified(ring, is_area(shape.kind), m_per_px * 0.3F);
      if (is_area(shape.kind) && std::abs(geo::signed_area(ring)) < m_per_px * m_per_px) continue;
      if (is_area(shape.kind) && line.size() < 4) line = simplified(ring, true, m_per_px * 0.05F);
      if (is_area(shape.kind) && line.size() < 4) line = ring;
      simple.rings.push_back(std::move(line));
    }
    if (!simple.rings.empty()) kept.push_back(std::move(simple));
  }
  return kept;
}

}  // namespace

void write_features(std::span<const Shape> shapes, std::span<const Shape> names, const city::Extent& extent,
                    city::SectionWriter& file) {
  city::FeatureSet::write(file, shapes, extent.box(), 100);
  city::FeatureSet::write(file, generalise(shapes, 1), extent.box(), 400);
  city::FeatureSet::write(file, generalise(shapes, 2), extent.box(), 1500);
  city::FeatureSet::write(file, names, extent.box(), 200);
  std::vector<city::Building> buildings;
  for (size_t number = 0; number < shapes.size(); ++number) {
    if (shapes[number].kind != FeatureKind::building && shapes[number].kind != FeatureKind::building_part) continue;
    buildings.resize(number);
    buildings.push_back(shapes[number].building);
  }
  file.array(buildings);
}

}  // namespace parisians::bake
