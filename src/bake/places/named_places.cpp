#include "named_places.hpp"

#include "osm/tagging.hpp"

namespace parisians::bake {
namespace {

bool is_named_or_numbered(const Tags& tags) { return tags.has("name") || tags.has("addr:housenumber"); }

NamedPlace place_within(geo::LineView ring, const Tags& tags) {
  return {geo::centroid(ring), std::sqrt(std::abs(geo::signed_area(ring))), area_kind(tags), tags};
}

}  // namespace

std::vector<NamedPlace> gather_named_places(const Survey& survey) {
  std::vector<NamedPlace> places;
  for (const SurveyArea& area : survey.areas) {
    if (area.rings.empty() || !is_named_or_numbered(area.tags)) continue;
    const auto size = [](const geo::Line& ring) { return std::abs(geo::signed_area(ring)); };
    const geo::Line& outline = *std::ranges::max_element(area.rings, {}, size);
    if (size(outline) >= 1) places.push_back(place_within(outline, area.tags));
  }
  for (const SurveyWay& way : survey.ways) {
    if (!is_named_or_numbered(way.tags) || street_of(way.tags) || way.line.front() != way.line.back() ||
        std::abs(geo::signed_area(way.line)) < 1)
      continue;
    places.push_back(place_within(way.line, way.tags));
    places.back().area.reset();
  }
  for (const SurveyPoint& point : survey.points) {
    if (is_named_or_numbered(point.tags)) places.push_back({.at = point.at, .tags = point.tags});
  }
  return places;
}

}  // namespace parisians::bake
