#include "fame.hpp"

#include "osm/name_tags.hpp"
#include "osm/tagging.hpp"
#include "parisians/base/text.hpp"
#include "parisians/city/gazetteer.hpp"

namespace parisians::bake {
namespace {

/// `each` points for the first of `count` things, and for every doubling, up to `most`.
float diminishing(size_t count, float each, float most) {
  return std::min(each * std::log2(static_cast<float>(1 + count)), most);
}

bool is_stop_or_square(const Tags& tags) {
  return tags.is("railway", {"station", "halt", "tram_stop"}) || tags.is("highway", {"bus_stop"}) ||
         tags.has("public_transport") || tags.is("place", {"square"});
}

}  // namespace

float fame_of_kind(const Tags& tags) {
  if (tags.is("place", {"city", "town"})) return 28;
  if (tags.is("place", {"suburb", "village"}) || tags.is("building", {"cathedral"})) return 22;
  if (tags.is("historic", {"monument", "castle"}) || tags.is("building", {"palace"})) return 16;
  if (tags.is("place", {"quarter", "neighbourhood"}) || tags.is("tourism", {"attraction", "museum"}) ||
      tags.is("amenity", {"townhall"}) || tags.is("railway", {"station"}) || tags.is("building", {"train_station"}))
    return 12;
  return is_landmark(tags) || area_kind(tags) == city::FeatureKind::park ? 8 : 0;
}

float fame_of_evidence(const Tags& tags) {
  // The value of `heritage` is the level of the body that lists the place: 1 is the world's, and 2 the nation's.
  const float level = tags.has("heritage") ? tags.number("heritage").value_or(8) : 0;
  const float of_heritage = level == 0 ? 0.0F : (level == 1 ? 15.0F : (level == 2 ? 7.0F : 2.0F));
  return (tags.has("wikidata") ? 4.0F : 0.0F) + (tags.has("wikipedia") ? 5.0F : 0.0F) + of_heritage +
         diminishing(count_translations(tags), 5, 25);
}

float fame_of_size(float size_m) { return std::clamp(3 * std::log2(std::max(size_m, 1.0F) / 30), 0.0F, 9.0F); }

bool fills_building(const Tags& tags) {
  return tags.is("amenity", {"place_of_worship", "townhall", "theatre"}) ||
         tags.is("historic", {"monument", "castle"}) || tags.is("tourism", {"museum"}) ||
         tags.is("railway", {"station"});
}

Namesakes::Namesakes(const Survey& survey) {
  std::map<std::string_view, std::vector<geo::Vec2>> points;
  for (const SurveyWay& way : survey.ways) {
    if (way.tags.has("highway")) points[way.tags["name"]].push_back(way.line[way.line.size() / 2]);
  }
  for (const SurveyPoint& point : survey.points) {
    if (is_stop_or_square(point.tags)) points[point.tags["name"]].push_back(point.at);
  }
  points.erase("");
  for (auto& [name, where] : points) {
    const std::string key = city::search_key(name);
    for (const std::string_view word : base::split(key, ' ')) by_word_.emplace(word, names_.size());
    names_.push_back({" " + key + " ", std::move(where)});
  }
}

float Namesakes::fame_of(const NamedPlace& place) const {
  const float reach_m = 400 + place.size_m / 2;
  // A monument's first word is usually its kind: the streets round the Église Saint-Sulpice have only the rest.
  std::string key = city::search_key(place.name);
  if (place.label != city::FeatureKind::district_name) key.erase(0, key.find(' ') + 1);
  const auto [first, last] = by_word_.equal_range(std::string_view(key).substr(key.rfind(' ') + 1));
  const auto count = std::count_if(first, last, [&, words = " " + key + " "](const auto& entry) {
    const Name& name = names_[entry.second];
    return name.key.find(words) != std::string::npos &&
           std::ranges::any_of(name.points, [&](geo::Vec2 at) { return distance(at, place.at) < reach_m; });
  });
  return diminishing(static_cast<size_t>(count), 5, 15);
}

}  // namespace parisians::bake
