#include "parisians/city/features.hpp"

#include "parisians/city/name_pool.hpp"

namespace parisians::city {

static_assert(sizeof(Feature) == 36 && sizeof(Building) == 16 && sizeof(geo::Grid) == 20,
              "a change of layout needs a new version of the section");

geo::Box Shape::box() const {
  geo::Box box;
  for (const geo::Line& ring : rings) {
    for (const geo::Vec2 point : ring) box.add(point);
  }
  return is_area(kind) || is_name(kind) ? box : box.grown(size_m / 2);
}

FeatureSet::FeatureSet(Section& section)
    : features_(section.array<Feature>()),
      ring_starts_(section.array<uint32_t>()),
      points_(section.array<geo::Vec2>()),
      party_walls_(section.array<uint8_t>()),
      names_(section.array<char>()),
      index_{section.value<geo::Grid>(), section.array<uint32_t>(), section.array<uint32_t>()} {}

void FeatureSet::write(SectionWriter& file, std::span<const Shape> shapes, const geo::Box& area, float index_cell_m) {
  std::vector<Feature> features;
  std::vector<geo::Box> boxes;
  std::vector<uint32_t> ring_starts{0};
  geo::Line points;
  std::vector<uint8_t> party_walls;
  NamePool names;
  for (const Shape& shape : shapes) {
    boxes.push_back(shape.box());
    features.push_back({static_cast<const Traits&>(shape), boxes.back(), static_cast<uint32_t>(ring_starts.size() - 1),
                        static_cast<uint32_t>(shape.rings.size()), names.add(shape.name)});
    for (const geo::Line& ring : shape.rings) {
      points.insert(points.end(), ring.begin(), ring.end());
      ring_starts.push_back(static_cast<uint32_t>(points.size()));
    }
    party_walls.insert(party_walls.end(), shape.party_walls.begin(), shape.party_walls.end());
    party_walls.resize(points.size());
  }
  const geo::BoxIndex index(boxes, area, index_cell_m);
  file.array(features);
  file.array(ring_starts);
  file.array(points);
  file.array(party_walls);
  file.array(names.letters());
  file.value(index.view().grid);
  file.array(index.view().starts);
  file.array(index.view().items);
}

std::vector<const Feature*> FeatureSet::find(const geo::Box& box) const {
  std::vector<const Feature*> found;
  if (features_.empty()) return found;
  for (const uint32_t number : index_.find(box)) {
    if (features_[number].box.touches(box)) found.push_back(&features_[number]);
  }
  return found;
}

Features Features::read(Section& section) {
  Features features{{FeatureSet(section), FeatureSet(section), FeatureSet(section)}, FeatureSet(section)};
  if (section.has_more()) features.buildings = section.array<Building>();
  return features;
}

Building Features::building_of(const Feature& feature) const {
  const auto number = static_cast<size_t>(&feature - scales[0].all().data());
  return number < buildings.size() ? buildings[number] : Building{};
}

const FeatureSet& Features::for_scale(float m_per_px) const {
  size_t scale = scales.size() - 1;
  while (m_per_px < kFinestMPerPx[scale]) --scale;
  return scales[scale];
}

std::string_view Features::street_near(geo::Vec2 at) const {
  float nearest_m = 40;
  std::string_view name;
  for (const Feature* street : names.find(geo::Box::around(at, nearest_m))) {
    if (street->kind != FeatureKind::street_name) continue;
    const float away_m = geo::distance_to_line(names.ring(*street), at) - street->size_m / 2;
    if (away_m < nearest_m) name = names.name(*street);
    nearest_m = std::min(nearest_m, away_m);
  }
  return name;
}

}  // namespace parisians::city
