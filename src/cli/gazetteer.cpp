#include "gazetteer.hpp"

#include <fmt/core.h>

#include <map>

#include "parisians/bake/bake.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::cli {
namespace {

/// The plain letter for each of U+00C0 to U+017F.
constexpr std::string_view kPlainLetters =
    "aaaaaaaceeeeiiiidnoooooxouuuuytsaaaaaaaceeeeiiiidnooooo-ouuuuyty"
    "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
    "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
static_assert(kPlainLetters.size() == 0x180 - 0xC0);

std::vector<std::string_view> split(std::string_view text, char mark) {
  std::vector<std::string_view> parts;
  for (size_t from = 0, to = 0; to != std::string_view::npos; from = to + 1) {
    to = text.find(mark, from);
    parts.push_back(config::trim(text.substr(from, to - from)));
  }
  return parts;
}

}  // namespace

std::string folded_place(std::string_view name) {
  std::string plain;
  for (size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    const bool starts_pair = (byte & 0xE0U) == 0xC0U && i + 1 < name.size();
    const unsigned letter = starts_pair ? (byte & 0x1FU) << 6U | (static_cast<unsigned char>(name[i + 1]) & 0x3FU) : 0;
    if (letter >= 0xC0 && letter < 0x180) {
      plain += kPlainLetters[letter - 0xC0];
      ++i;
    } else if ((letter >= 0x300 && letter < 0x370) || letter == 0xA0) {
      ++i;  // An accent that was typed after its letter, or a no-break space.
    } else if (name.substr(i).starts_with("\xE2\x80")) {
      i += 2;  // Curly apostrophes, dashes and thin spaces.
    } else if (byte >= 0x80 || std::isalnum(byte) != 0) {
      plain += static_cast<char>(byte >= 0x80 ? byte : std::tolower(byte));
    }
  }
  return plain;
}

namespace {

/// By each of their folded names.
std::map<std::string, KnownPlace> read_places(const std::filesystem::path& table) {
  const std::string text = config::read_text_file(table, config::kLargestKeyedFileBytes);
  std::map<std::string, KnownPlace> places;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string_view> fields = split(line, '|');
    const auto centre = config::parse_lat_lon(fields.size() == 3 ? fields[1] : "");
    const double radius_m = config::parse_number(fields.back()).value_or(0);
    if (!centre || radius_m < bake::kLeastRadiusM || radius_m > bake::kGreatestRadiusM) {
      throw std::runtime_error(
          fmt::format("{}, line {}: write it as NAME, OTHER NAME | LAT,LON | METRES.", table.string(), number));
    }
    const std::vector<std::string_view> names = split(fields[0], ',');
    const KnownPlace place{std::string(names.front()), {centre->first, centre->second}, static_cast<float>(radius_m)};
    for (const std::string_view name : names) places.try_emplace(folded_place(name), place);
  }
  places.erase("");
  return places;
}

}  // namespace

KnownPlace find_place(const std::filesystem::path& table, std::string_view name) {
  std::map<std::string, KnownPlace> places = read_places(table);
  if (const auto found = places.find(folded_place(name)); found != places.end()) return found->second;
  places["sketch"].name = "sketch";
  std::vector<std::string> spellings;
  spellings.reserve(places.size());
  for (const auto& [spelling, place] : places) spellings.push_back(spelling);
  throw config::UsageError(fmt::format(
      R"(--place cannot be "{}". Did you mean "{}"? The places are listed in {}. For any other, give --center LAT,LON.)",
      config::shortened(name), places[config::nearest_spelling(folded_place(name), spellings)].name, table.string()));
}

}  // namespace parisians::cli
