#include "parisians/city/geocoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "address_query.hpp"
#include "house_numbers.hpp"
#include "parisians/base/text.hpp"

namespace parisians::city {
namespace {

using Entry = Gazetteer::Entry;
using Match = Geocoder::Match;

/// Points added to a match's fame. A match needs kClearLead over each rival to be taken without question.
constexpr int kClearLead = 12;
constexpr int kForSpelling = 15;
constexpr int kForHouse = 30;
constexpr int kForWholeName = 60;
constexpr int kForTown = 200;
/// Matches this close are one place, such as a square and its bus stop, or the two sides of a street.
constexpr float kSamePlaceM = 250;
constexpr size_t kMostCandidates = 5;

bool has_same_letters(std::string_view a, std::string_view b) {
  const auto letters = std::views::filter([](char letter) { return letter != ' '; });
  return std::ranges::equal(a | letters, b | letters);
}

bool has_word(std::string_view key, std::string_view word, bool may_go_on) {
  for (size_t at = key.find(word); at != std::string_view::npos; at = key.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || key[at - 1] == ' ') && (may_go_on || end == key.size() || key[end] == ' ')) return true;
  }
  return false;
}

bool has_words(std::string_view key, std::span<const std::string_view> words) {
  return std::ranges::all_of(words, [key](std::string_view word) { return has_word(key, word, false); });
}

std::set<std::string, std::less<>> town_words_of(const Gazetteer& gazetteer, std::string_view city_name) {
  std::set<NameId> towns;
  for (const Entry& entry : gazetteer.entries) towns.insert(entry.town);
  std::string names(city_name);
  for (const NameId town : towns) names.append(" ").append(gazetteer.text(town));
  std::set<std::string, std::less<>> words;
  for (const std::string& word : base::folded_words(names)) words.insert(search_key(word));
  return words;
}

/// `entry` as a match for `reading`, unless it lacks the house that is asked for.
std::optional<Match> match_of(const Gazetteer& gazetteer, const Entry& entry, const AddressReading& reading) {
  if (!reading.number.empty() && entry.is_street == 0) return std::nullopt;
  Match match{std::string(gazetteer.text(entry.name)), std::string(gazetteer.text(entry.town)), entry.at, entry.fame};
  if (fmt::to_string(fmt::join(base::folded_words(match.name), "")) == reading.letters) match.score += kForSpelling;
  if (!reading.town_key.empty() && entry.town != 0 &&
      has_words(reading.town_key, base::split(search_key(match.town), ' ')))
    match.score += kForTown;
  if (reading.number.empty()) return match;
  match.is_whole_street = entry.house_count == 0;
  if (match.is_whole_street) return match;
  const std::optional<House> house = find_house(gazetteer, entry, reading.number);
  if (!house) return std::nullopt;
  match.at = house->at;
  match.score += house->is_mapped ? 2 * kForHouse : kForHouse;
  match.name = reading.is_number_first ? reading.number + " " + match.name : match.name + " " + reading.number;
  return match;
}

/// The entries whose whole name is that of `reading`, or else (`is_whole` false) those that have all its words.
void add_matches(const Gazetteer& gazetteer, const AddressReading& reading, bool is_whole,
                 std::vector<Match>& matches) {
  const std::vector<std::string_view> words = base::split(reading.key, ' ');
  for (const Entry& entry : gazetteer.entries) {
    const std::string_view key = gazetteer.text(entry.key);
    if (is_whole ? !has_same_letters(key, reading.key) : !has_words(key, words)) continue;
    if (std::optional<Match> match = match_of(gazetteer, entry, reading)) {
      match->score += is_whole ? kForWholeName : -static_cast<int>(std::ranges::count(key, ' '));
      matches.push_back(std::move(*match));
    }
  }
}

/// Sorts the matches, and keeps the best few, each only once.
std::vector<Match> best_of(std::vector<Match> matches) {
  std::ranges::stable_sort(matches, {}, [](const Match& match) { return std::pair(-match.score, length(match.at)); });
  std::vector<Match> best;
  for (Match& match : matches) {
    const auto is_repeat = [&](const Match& other) {
      return other.name == match.name && distance(other.at, match.at) < kSamePlaceM;
    };
    if (best.size() < Geocoder::kMostMatches && std::ranges::none_of(best, is_repeat)) best.push_back(std::move(match));
  }
  return best;
}

/// The names that are spelled most like any of `readings`, each in quotes.
std::vector<std::string> nearest_names(const Gazetteer& gazetteer, std::span<const AddressReading> readings) {
  constexpr size_t kMostReadings = 4;
  std::vector<std::tuple<size_t, int, NameId>> costs;
  for (const AddressReading& reading : readings.last(std::min(kMostReadings, readings.size()))) {
    for (const Entry& entry : gazetteer.entries) {
      if (!reading.number.empty() && entry.is_street == 0) continue;
      // Measured against the length of the query, so that a short reading does not win by being short.
      const size_t edits = base::edit_distance(reading.key.substr(0, 60), gazetteer.text(entry.key));
      costs.emplace_back(100 * edits / reading.key.size(), -entry.fame, entry.name);
    }
  }
  std::ranges::sort(costs);
  std::vector<std::string> names;
  for (const auto& [cost, obscurity, name] : costs) {
    if (names.size() == 3 || cost > std::get<0>(costs.front()) + 10) break;
    std::string quoted = fmt::format(R"("{}")", gazetteer.text(name));
    if (std::ranges::find(names, quoted) == names.end()) names.push_back(std::move(quoted));
  }
  return names;
}

}  // namespace

Gazetteer Geocoder::gazetteer() {
  if (!city_.gazetteer.letters.empty()) return city_.gazetteer;
  if (stand_in_) return stand_in_->view();
  stand_in_.emplace();
  for (const Place& place : city_.places.all) stand_in_->add({std::string(city_.places.name(place)), place.at});
  const FeatureSet& labels = city_.features.names;
  for (const Feature& label : labels.all()) {
    const geo::LineView line = labels.ring(label);
    const bool is_street = label.kind == FeatureKind::street_name;
    // A street is lettered in pieces, of which the longest stands for it.
    const float size_m = line.size() > 1 ? geo::length(line) : label.size_m;
    stand_in_->add({std::string(labels.name(label)), line.size() > 1 ? geo::pose_along(line, size_m / 2).at : line[0],
                    static_cast<uint8_t>(std::min<float>(kClearLead + size_m / 10, kGreatestFame)), is_street});
  }
  return stand_in_->view();
}

std::vector<Match> Geocoder::find(std::string_view query) {
  if (query.size() > kLongestQueryBytes) {
    throw PlaceError(fmt::format(R"("{}" is over the {} bytes that a name or an address may have. Shorten it.)",
                                 base::shortened(query), kLongestQueryBytes));
  }
  const Gazetteer names = gazetteer();
  const std::vector<AddressReading> readings = read_address(query, town_words_of(names, city_.about.name));
  std::vector<Match> matches;
  for (const bool is_whole : {true, false}) {
    for (const AddressReading& reading : readings) {
      add_matches(names, reading, is_whole, matches);
      if (matches.empty()) continue;
      if (is_whole && reading.number.empty()) add_matches(names, reading, false, matches);
      return best_of(std::move(matches));
    }
  }
  const std::vector<std::string> nearest = nearest_names(names, readings);
  throw PlaceError(fmt::format(
      R"({} has no place or address called "{}". {})", city_.about.name, base::shortened(query),
      nearest.empty() ? "Give LAT,LON in degrees." : fmt::format("Did you mean {}?", fmt::join(nearest, " or "))));
}

std::vector<Match> Geocoder::complete(std::string_view query) {
  const Gazetteer names = gazetteer();
  std::vector<Match> matches;
  for (const AddressReading& reading : read_address(query.substr(0, kLongestQueryBytes), {})) {
    const std::vector<std::string_view> words = base::split(reading.key, ' ');
    for (const Entry& entry : names.entries) {
      const std::string_view key = names.text(entry.key);
      if (reading.key.empty() || !has_words(key, std::span(words).first(words.size() - 1))) continue;
      // The start of a word that keys abbreviate, such as "sai" for "st", is found only in the name itself.
      const auto is_begun = [&](const std::string& word) { return word.starts_with(words.back()); };
      if (!has_word(key, words.back(), true) &&
          (words.size() == 1 || std::ranges::none_of(base::folded_words(names.text(entry.name)), is_begun)))
        continue;
      std::optional<Match> match = match_of(names, entry, reading);
      if (!match || !city_.about.extent.contains(match->at)) continue;
      match->score += key == reading.key ? kForWholeName : (key.starts_with(reading.key) ? kForSpelling : 0);
      matches.push_back(std::move(*match));
    }
    if (!matches.empty()) break;
  }
  return best_of(std::move(matches));
}

geo::LatLon Geocoder::locate(std::string_view text) {
  if (const auto degrees = geo::parse_lat_lon(text)) return *degrees;
  const std::vector<Match> matches = find(text);
  std::vector<std::string> candidates;
  for (const Match& match : matches) {
    const bool is_rival =
        match.score > matches.front().score - kClearLead && distance(match.at, matches.front().at) > kSamePlaceM;
    if (!candidates.empty() && (!is_rival || candidates.size() == kMostCandidates)) continue;
    const geo::LatLon place = city_.projection.to_globe(match.at);
    candidates.push_back(fmt::format(R"("{}{}{}" at {:.5f},{:.5f})", match.name, match.town.empty() ? "" : ", ",
                                     match.town, place.lat, place.lon));
  }
  if (candidates.size() == 1) return city_.projection.to_globe(matches.front().at);
  throw PlaceError(fmt::format(R"("{}" could be {}. Give one of these, or its LAT,LON.)", base::shortened(text),
                               fmt::join(candidates, " or ")));
}

std::optional<geo::Vec2> Geocoder::locate_within(std::string_view text) try {
  const geo::Vec2 at = city_.projection.to_map(locate(text));
  return city_.about.extent.contains(at) ? std::optional(at) : std::nullopt;
} catch (const PlaceError&) {
  return std::nullopt;
}

}  // namespace parisians::city
