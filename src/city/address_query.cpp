#include "address_query.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "house_numbers.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"

namespace parisians::city {
namespace {

using Words = std::span<const std::string>;

constexpr size_t kMostNumberWords = 4;

bool is_postcode(std::string_view word) { return word.size() >= 4 && base::parse<uint32_t>(word); }

/// Writes "12 bis" and "12-14" as people do.
std::string house_number(Words words) {
  std::string number;
  for (const std::string& word : words) {
    if (!number.empty()) number += base::parse_prefix<uint16_t>(word) ? "-" : (word.size() > 1 ? " " : "");
    number += word;
  }
  return number;
}

void add_readings(Words words, Words town, std::vector<AddressReading>& readings) {
  const auto add = [&](Words name, Words number, bool is_number_first) {
    readings.push_back({search_key(name), fmt::to_string(fmt::join(name, "")), house_number(number), is_number_first,
                        search_key(town)});
  };
  add(words, {}, false);
  for (size_t count = std::min(kMostNumberWords, words.size() - 1); count > 0; --count) {
    if (is_house_number(words.first(count))) add(words.subspan(count), words.first(count), true);
    if (is_house_number(words.last(count))) add(words.first(words.size() - count), words.last(count), false);
  }
}

}  // namespace

std::vector<AddressReading> read_address(std::string_view query, const std::set<std::string, std::less<>>& town_words) {
  std::vector<std::string> words;
  std::set<size_t> commas;
  for (const std::string_view part : base::split(query, ',')) {
    std::ranges::move(base::folded_words(part), std::back_inserter(words));
    commas.insert(words.size());
  }
  std::vector<AddressReading> readings;
  bool is_town = true;
  for (size_t count = words.size(); count > 0; --count) {
    is_town = commas.contains(count) ||
              (is_town && (is_postcode(words[count]) || town_words.contains(search_key(words[count]))));
    // What stands before the comma of "12, rue de Rivoli" is no name.
    const Words head = Words(words).first(count);
    if (is_town && (count == words.size() || !is_house_number(head)))
      add_readings(head, Words(words).subspan(count), readings);
  }
  return readings;
}

}  // namespace parisians::city
