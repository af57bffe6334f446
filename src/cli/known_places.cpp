#include "known_places.hpp"

#include <fmt/core.h>

#include <map>

#include "parisians/bake/bake.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::cli {
namespace {

using config::Fields;
using config::read_rows;

/// Reads the table of places, keyed by `folded_letters` of each name and alias.
std::map<std::string, KnownPlace> read_places(const std::filesystem::path& table) {
  std::map<std::string, KnownPlace> places;
  read_rows(table, "NAME, OTHER NAME | LAT,LON | METRES", [&](const Fields& fields) {
    const auto centre = geo::parse_lat_lon(fields[1]);
    const double radius_m = config::parse_number(fields[2]).value_or(0);
    if (!centre || radius_m < bake::kLeastRadiusM || radius_m > bake::kGreatestRadiusM) return false;
    const Fields names = base::split(fields[0], ',');
    const KnownPlace place{std::string(names.front()), *centre, static_cast<float>(radius_m)};
    for (const std::string_view name : names) places.try_emplace(base::folded_letters(name), place);
    return true;
  });
  places.erase("");
  return places;
}

}  // namespace

std::vector<KnownPlace> known_places(const std::filesystem::path& table) {
  std::vector<KnownPlace> places;
  for (const auto& [spelling, place] : read_places(table)) {
    if (spelling == base::folded_letters(place.name)) places.push_back(place);
  }
  return places;
}

KnownPlace find_place(const std::filesystem::path& table, std::string_view name) {
  std::map<std::string, KnownPlace> places = read_places(table);
  if (const auto found = places.find(base::folded_letters(name)); found != places.end()) return found->second;
  places["sketch"].name = "sketch";
  std::vector<std::string> spellings;
  spellings.reserve(places.size());
  for (const auto& [spelling, place] : places) spellings.push_back(spelling);
  throw config::UsageError(fmt::format(
      R"(--place cannot be "{}". Did you mean "{}"? The places are listed in {}. For any other, give --center LAT,LON.)",
      base::shortened(name), places[base::nearest_spelling(base::folded_letters(name), spellings)].name,
      table.string()));
}

std::vector<bake::ListedLandmark> landmarks_within(const city::About& about) {
  static const std::map<std::string_view, city::FeatureKind> kinds{{"landmark", city::FeatureKind::landmark_name},
                                                                   {"tower", city::FeatureKind::landmark_name},
                                                                   {"quarter", city::FeatureKind::district_name},
                                                                   {"park", city::FeatureKind::park_name}};
  std::vector<bake::ListedLandmark> landmarks;
  read_rows(platform::Folders::find().assets / "landmarks.txt",
            "NAME, OTHER NAME | LAT,LON | landmark, tower, quarter or park | METRES | FAME from 70 to 100",
            [&](const Fields& fields) {
              const auto place = geo::parse_lat_lon(fields[1]);
              const double size_m = config::parse_number(fields[3]).value_or(0);
              const double fame = config::parse_number(fields[4]).value_or(0);
              if (!place || !kinds.contains(fields[2]) || size_m < 1 || size_m > bake::kGreatestRadiusM ||
                  fame < bake::kLeastListedFame || fame > city::kGreatestFame)
                return false;
              const Fields names = base::split(fields[0], ',');
              const geo::Vec2 at = geo::Projection(about.centre).to_map(*place);
              if (about.extent.contains(at)) {
                landmarks.push_back({{names.begin(), names.end()},
                                     at,
                                     kinds.at(fields[2]),
                                     static_cast<float>(size_m),
                                     static_cast<float>(fame),
                                     fields[2] == "tower"});
              }
              return true;
            });
  return landmarks;
}

}  // namespace parisians::cli
