#include "addresses.hpp"

#include <map>
#include <set>

#include "osm/name_tags.hpp"
#include "osm/tagging.hpp"
#include "parisians/base/disjoint_sets.hpp"
#include "parisians/base/text.hpp"

namespace parisians::bake {

using geo::Vec2;
using GazetteerListing = city::GazetteerBuilder::Listing;

namespace {

/// Pieces of one name are one street if they lie in squares of this size that touch.
constexpr float kStreetGapM = 400;
/// A house with no `addr:street` belongs to the nearest named street within this distance.
constexpr float kFarthestStreetM = 60;
/// A street outranks the shops and stops that are called after it.
constexpr uint8_t kStreetFame = 25;

/// A point along a street's way, or a house that has the street in its address.
struct StreetPoint {
  Vec2 at;
  const Tags* tags = nullptr;
  bool is_house = false;
};
using StreetsByName = std::map<std::string_view, std::vector<StreetPoint>>;

bool is_named_line(const Tags& tags) {
  return tags.has("name") && (street_of(tags) || tags.is("waterway", {"river", "canal"}));
}

StreetsByName gather_streets(const Survey& survey, std::span<const NamedPlace> places) {
  constexpr float kStepM = 50;
  const city::Extent& extent = survey.about.extent;
  StreetsByName streets;
  std::vector<Segment> segments;
  for (uint32_t number = 0; number < survey.ways.size(); ++number) {
    const SurveyWay& way = survey.ways[number];
    if (!is_named_line(way.tags)) continue;
    if (street_of(way.tags)) add_segments(way.line, false, number, extent.box(), segments);
    const float length_m = geo::length(way.line);
    const int steps = std::clamp(geo::ceil_int(length_m / kStepM), 1, 200);
    for (int step = 0; step < steps; ++step) {
      const Vec2 at =
          geo::pose_along(way.line, length_m * (static_cast<float>(step) + 0.5F) / static_cast<float>(steps)).at;
      if (extent.contains(at)) streets[way.tags["name"]].push_back({at, &way.tags});
    }
  }
  const SegmentLookup ways(std::move(segments), extent.box());
  for (const NamedPlace& place : places) {
    if (!place.tags.has("addr:housenumber") || !extent.contains(place.at)) continue;
    std::string_view street = place.tags[place.tags.has("addr:street") ? "addr:street" : "addr:place"];
    // French maps often tie a number to its street by an associatedStreet relation, and put the number at the door.
    float nearest_m = street.empty() ? kFarthestStreetM : 0;
    ways.near(geo::Box::around(place.at, nearest_m), [&](const Segment& segment) {
      const float away_m = geo::distance_to_line(std::array{segment.a, segment.b}, place.at);
      if (away_m < nearest_m) street = survey.ways[segment.owner].tags["name"];
      nearest_m = std::min(nearest_m, away_m);
    });
    if (!street.empty()) streets[street].push_back({place.at, &place.tags, true});
  }
  return streets;
}

/// Splits the points of one name into separate streets, as neighbouring towns repeat their street names.
std::map<uint32_t, std::vector<StreetPoint>> separate(std::span<const StreetPoint> points) {
  std::map<std::pair<int, int>, uint32_t> squares;
  base::DisjointSets sets(points.size());
  for (uint32_t i = 0; i < points.size(); ++i) {
    const int column = geo::floor_int(points[i].at.x / kStreetGapM);
    const int row = geo::floor_int(points[i].at.y / kStreetGapM);
    squares.try_emplace({column, row}, i);
    for (int near = 0; near < 9; ++near) {
      const auto square = squares.find({column + near % 3 - 1, row + near / 3 - 1});
      if (square != squares.end()) sets.join(i, square->second);
    }
  }
  std::map<uint32_t, std::vector<StreetPoint>> streets;
  for (uint32_t i = 0; i < points.size(); ++i) streets[sets.find(i)].push_back(points[i]);
  return streets;
}

/// The one of `points` that is nearest to their mean.
Vec2 most_central(std::span<const Vec2> points) {
  Vec2 mean;
  for (const Vec2 at : points) mean = mean + at / static_cast<float>(points.size());
  return *std::ranges::min_element(points, {}, [&](Vec2 at) { return distance(at, mean); });
}

GazetteerListing listing_of(std::string_view name, std::span<const StreetPoint> points) {
  GazetteerListing listing{.name = std::string(name), .fame = kStreetFame, .is_street = true};
  std::map<std::string, geo::Line> numbers;
  std::set<const Tags*> ways;
  std::set<std::string> names;
  geo::Line along;
  geo::Line doors;
  for (const StreetPoint& point : points) {
    (point.is_house ? doors : along).push_back(point.at);
    if (point.is_house) {
      if (listing.town.empty()) listing.town = (*point.tags)["addr:city"];
      std::string list((*point.tags)["addr:housenumber"]);
      std::ranges::replace(list, ',', ';');
      for (const std::string_view number : base::split(list, ';')) numbers[std::string(number)].push_back(point.at);
    } else if (ways.insert(point.tags).second) {
      for (std::string& other : other_names(*point.tags)) names.insert(std::move(other));
    }
  }
  listing.at = most_central(along.empty() ? doors : along);
  listing.other_names.assign(names.begin(), names.end());
  // A building and each shop in it may all carry its number.
  for (const auto& [number, where] : numbers) listing.houses.emplace_back(number, most_central(where));
  return listing;
}

}  // namespace

city::GazetteerBuilder build_gazetteer(const Survey& survey, std::span<const NamedPlace> places) {
  std::vector<const NamedPlace*> towns;
  for (const NamedPlace& place : places) {
    if (place.label == city::FeatureKind::district_name) towns.push_back(&place);
  }
  city::GazetteerBuilder gazetteer;
  const auto add = [&](GazetteerListing listing) {
    const auto nearest =
        std::ranges::min_element(towns, {}, [&](const NamedPlace* town) { return distance(town->at, listing.at); });
    // The city's own name would tell no two streets apart.
    if (listing.town.empty() || listing.town == survey.about.name)
      listing.town = nearest == towns.end() || (*nearest)->name == listing.name ? "" : (*nearest)->name;
    gazetteer.add(listing);
  };
  for (const auto& [name, points] : gather_streets(survey, places)) {
    for (const auto& [first, street] : separate(points)) add(listing_of(name, street));
  }
  for (const NamedPlace& place : places) {
    const std::string_view name = place.name.empty() ? place.tags["addr:housename"] : std::string_view(place.name);
    if (name.empty() || !survey.about.extent.contains(place.at)) continue;
    add({.name = std::string(name),
         .at = place.at,
         .fame = static_cast<uint8_t>(geo::round_int(place.fame)),
         .town = std::string(place.tags["addr:city"]),
         .other_names = place.other_names});
  }
  return gazetteer;
}

}  // namespace parisians::bake
