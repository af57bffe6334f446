#include "title.hpp"

#include <fmt/core.h>

#include <set>

#include "parisians/base/text.hpp"

namespace parisians::bake::osm {
namespace {

/// The nearest place of one of the `kinds`. A city counts as five times as near as it is.
std::string nearest_place(const Survey& survey, std::initializer_list<std::string_view> kinds) {
  std::string name;
  float nearest_m = std::numeric_limits<float>::max();
  for (const SurveyPoint& point : survey.points) {
    if (!point.tags.is("place", kinds) || !point.tags.has("name")) continue;
    const float away_m = length(point.at) * (point.tags["place"] == "city" ? 0.2F : 1);
    if (away_m < nearest_m) name = point.tags["name"];
    nearest_m = std::min(nearest_m, away_m);
  }
  return name;
}

/// "New-York-latest.osm.pbf" gives "New York". Dates, hashes and the words that export tools add are left out. The
/// letters keep their case, since scripts match the title in `ctl status`.
std::string words_of(const std::filesystem::path& file) {
  static const std::set<std::string> stock{"data",   "export", "extract", "interpreter", "josm",     "json",
                                           "latest", "map",    "osm",     "overpass",    "pbf",      "planet",
                                           "gz",     "bz",     "xml",     "download",    "untitled", "query"};
  std::string name = file.filename().string();
  std::ranges::replace_if(
      name, [](char letter) { return letter == '.' || letter == '-' || letter == '_'; }, ' ');
  std::string title;
  for (const std::string_view word : base::split(name, ' ')) {
    if (word.empty() || word.find_first_of("0123456789") != std::string_view::npos ||
        stock.contains(base::lower_case(word)))
      continue;
    if (!title.empty()) title += ' ';
    title += word;
  }
  return title;
}

}  // namespace

std::string title_of(const Survey& survey, const std::filesystem::path& file) {
  for (const std::string& title :
       {nearest_place(survey, {"city", "town", "village"}),
        nearest_place(survey, {"borough", "suburb", "quarter", "neighbourhood", "hamlet"}), words_of(file)}) {
    if (!title.empty()) return title;
  }
  return fmt::format("{:.3f}, {:.3f}", survey.about.centre.lat, survey.about.centre.lon);
}

}  // namespace parisians::bake::osm
