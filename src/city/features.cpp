#include "parisians/city/features.hpp"

#include <utility>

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

FeatureSet::FeatureSet(Section& section, const FeatureSet& whole) : FeatureSet(section) {
  if (features_.empty()) index_ = std::exchange(*this, whole).index_;
}

void FeatureSet::write_shapes(SectionWriter& file, std::span<const Shape> shapes) {
  std::vector<Feature> features;
  features.reserve(shapes.size());
  std::vector<uint32_t> ring_starts{0};
  size_t longest_ring = 0;
  NamePool names;
  for (const Shape& shape : shapes) {
    features.push_back({static_cast<const Traits&>(shape), shape.box(), static_cast<uint32_t>(ring_starts.size() - 1),
                        static_cast<uint32_t>(shape.rings.size()), names.add(shape.name)});
    for (const geo::Line& ring : shape.rings) {
      ring_starts.push_back(ring_starts.back() + static_cast<uint32_t>(ring.size()));
      longest_ring = std::max(longest_ring, ring.size());
    }
  }
  file.array(features);
  file.array(ring_starts);
  file.begin_array();
  for (const Shape& shape : shapes) {
    for (const geo::Line& ring : shape.rings) file.append(std::as_bytes(std::span(ring)));
  }
  const bool has_party_walls = !std::ranges::all_of(shapes, &std::vector<uint8_t>::empty, &Shape::party_walls);
  std::vector<uint8_t> party_walls(has_party_walls ? ring_starts.back() : longest_ring);
  for (size_t i = 0; i < shapes.size() && has_party_walls; ++i)
    std::ranges::copy(shapes[i].party_walls, party_walls.begin() + ring_starts[features[i].first_ring]);
  file.array(party_walls);
  file.array(names.letters());
}

void FeatureSet::write_index(SectionWriter& file, std::span<const Shape> shapes, const geo::Box& area, float cell_m,
                             const std::function<bool(const Shape&)>& is_found) {
  std::vector<uint32_t> numbers;
  std::vector<geo::Box> boxes;
  for (uint32_t number = 0; number < shapes.size(); ++number) {
    if (is_found && !is_found(shapes[number])) continue;
    numbers.push_back(number);
    boxes.push_back(shapes[number].box());
  }
  const geo::BoxIndex index(boxes, area, cell_m);
  std::vector<uint32_t> items;
  for (const uint32_t item : index.view().items) items.push_back(numbers[item]);
  file.value(index.view().grid);
  file.array(index.view().starts);
  file.array(items);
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
  const FeatureSet finest(section);
  const FeatureSet middle(section);
  Features features{{finest, middle, FeatureSet(section, middle)}, FeatureSet(section)};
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
