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

bool fills_a_pixel(const geo::Line& ring, size_t scale) {
  const float m_per_px = city::Features::kFinestMPerPx[scale];
  return std::abs(geo::signed_area(ring)) >= m_per_px * m_per_px;
}

/// The shapes of both coarser scales. Outlines made for the coarsest alone would be only a fifth shorter.
std::vector<Shape> generalise(std::span<const Shape> shapes) {
  const float m_per_px = city::Features::kFinestMPerPx[1];
  std::vector<Shape> kept;
  for (const Shape& shape : shapes) {
    if (!shows_at(shape, 1) && !shows_at(shape, 2)) continue;
    Shape simple{shape, {}};
    for (const geo::Line& ring : shape.rings) {
      if (is_area(shape.kind) && !fills_a_pixel(ring, 1)) continue;
      // A ring simplified to a line would vanish and thin out the city, so it is retried with a finer tolerance.
      geo::Line line = simplified(ring, is_area(shape.kind), m_per_px * 0.3F);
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
  using city::FeatureSet;
  FeatureSet::write_shapes(file, shapes);
  FeatureSet::write_index(file, shapes, extent.box(), 100);
  const std::vector<Shape> simple = generalise(shapes);
  FeatureSet::write_shapes(file, simple);
  FeatureSet::write_index(file, simple, extent.box(), 400, [](const Shape& shape) { return shows_at(shape, 1); });
  FeatureSet::write_shapes(file, {});
  FeatureSet::write_index(file, simple, extent.box(), 1500, [](const Shape& shape) {
    const auto is_large = [](const geo::Line& ring) { return fills_a_pixel(ring, 2); };
    return shows_at(shape, 2) && (!is_area(shape.kind) || std::ranges::any_of(shape.rings, is_large));
  });
  FeatureSet::write_shapes(file, names);
  FeatureSet::write_index(file, names, extent.box(), 200);
  std::vector<city::Building> buildings;
  for (size_t number = 0; number < shapes.size(); ++number) {
    if (shapes[number].kind != FeatureKind::building && shapes[number].kind != FeatureKind::building_part) continue;
    buildings.resize(number);
    buildings.push_back(shapes[number].building);
  }
  file.array(buildings);
}

}  // namespace parisians::bake
