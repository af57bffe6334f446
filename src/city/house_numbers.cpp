#include "house_numbers.hpp"

#include <algorithm>

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"

namespace parisians::city {
namespace {

/// A number this far past a street's last mapped one is still taken to be at that end.
constexpr int kMostNumbersBeyond = 10;
/// "12-14" is a range of numbers, but "3-120" is a house and a flat.
constexpr int kWidestRange = 60;

/// A house number, parsed. `last` is the end of a range, or else equal to `first`.
struct Numbered {
  std::string spelling;
  int first = 0;
  int last = 0;
  geo::Vec2 at;
};

Numbered numbered(std::string_view number, geo::Vec2 at) {
  const std::vector<std::string> words = base::folded_words(number);
  Numbered house{.at = at};
  for (const std::string& word : words) {
    const std::optional<int> value = base::parse_prefix<uint16_t>(word);
    house.spelling += (value && !house.spelling.empty() ? "-" : "") + word;
    if (&word == words.data()) house.first = house.last = value.value_or(0);
    if (value > house.first && *value <= house.first + kWidestRange) house.last = *value;
  }
  return house;
}

/// The position of `number` between the nearest numbers below and above it, or at the nearer of them if it has but one.
std::optional<geo::Vec2> interpolate(std::span<const Numbered> houses, int number) {
  const Numbered* below = nullptr;
  const Numbered* above = nullptr;
  for (const Numbered& house : houses) {
    if (house.first <= number && (below == nullptr || house.first > below->first)) below = &house;
    if (house.first > number && (above == nullptr || house.first < above->first)) above = &house;
  }
  if (below != nullptr && below->last >= number) return below->at;
  if (below != nullptr && above != nullptr)
    return lerp(below->at, above->at,
                static_cast<float>(number - below->last) / static_cast<float>(above->first - below->last));
  if (below != nullptr && number - below->last <= kMostNumbersBeyond) return below->at;
  if (above != nullptr && above->first - number <= kMostNumbersBeyond) return above->at;
  return std::nullopt;
}

}  // namespace

bool is_house_number(std::span<const std::string> words) {
  const auto is_suffix = [](std::string_view word) {
    return word.size() <= 1 || word == "bis" || word == "ter" || word == "quater";
  };
  const auto is_number = [&](std::string_view word) {
    size_t length = 0;
    return base::parse_prefix<uint16_t>(word, &length) && is_suffix(word.substr(length));
  };
  return !words.empty() && is_number(words.front()) &&
         std::ranges::all_of(words, [&](const std::string& word) { return is_number(word) || is_suffix(word); });
}

std::optional<House> find_house(const Gazetteer& gazetteer, const Gazetteer::Entry& street, std::string_view number) {
  const Numbered wanted = numbered(number, {});
  std::vector<Numbered> houses;
  for (const Gazetteer::House& house : gazetteer.houses_of(street)) {
    houses.push_back(numbered(gazetteer.text(house.number), house.at));
    if (houses.back().spelling == wanted.spelling) return House{house.at, true};
  }
  std::erase_if(houses, [](const Numbered& house) { return house.first == 0; });
  // Odd and even numbers face each other, and seldom keep pace.
  std::vector<Numbered> same_side = houses;
  std::erase_if(same_side, [&](const Numbered& house) {
    return (house.first + wanted.first) % 2 != 0 && (house.last + wanted.first) % 2 != 0;
  });
  std::optional<geo::Vec2> at = interpolate(same_side, wanted.first);
  if (!at) at = interpolate(houses, wanted.first);
  return at ? std::optional(House{*at}) : std::nullopt;
}

}  // namespace parisians::city
