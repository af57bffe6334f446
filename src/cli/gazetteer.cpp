#include "gazetteer.hpp"

#include <fmt/core.h>

#include <map>

#include "parisians/bake/bake.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::cli {
namespace {

/// Reads the table of places, keyed by `folded_letters` of each name and alias.
std::map<std::string, KnownPlace> read_places(const std::filesystem::path& table) {
  const std::string text = config::read_text_file(table, config::kLargestKeyedFileBytes);
  std::map<std::string, KnownPlace> places;
  int number = 0;
  for (const std::string_view line : base::split(text, '\n')) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string_view> fields = base::split(line, '|');
    const auto centre = config::parse_lat_lon(fields.size() == 3 ? fields[1] : "");
    const double radius_m = config::parse_number(fields.back()).value_or(0);
    if (!centre || radius_m < bake::kLeastRadiusM || radius_m > bake::kGreatestRadiusM) {
      throw std::runtime_error(
          fmt::format("{}, line {}: write it as NAME, OTHER NAME | LAT,LON | METRES.", table.string(), number));
    }
    const std::vector<std::string_view> names = base::split(fields[0], ',');
    const KnownPlace place{std::string(names.front()), {centre->first, centre->second}, static_cast<float>(radius_m)};
    for (const std::string_view name : names) places.try_emplace(base::folded_letters(name), place);
  }
  places.erase("");
  return places;
}

}  // namespace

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

}  // namespace parisians::cli
