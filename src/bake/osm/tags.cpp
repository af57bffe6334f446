#include <algorithm>
#include <array>

#include "parisians/bake/survey.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/random.hpp"
#include "parisians/base/text.hpp"

namespace parisians::bake {
namespace {

uint64_t bit_of_key(std::string_view key) {
  if (key.empty()) return 1;
  return uint64_t{1} << (key.size() * 7 + static_cast<size_t>(key.front() * 3 + key.back())) % 64;
}

}  // namespace

Tags::Tags(std::initializer_list<std::pair<std::string_view, std::string_view>> pairs) {
  for (const auto& [key, value] : pairs) add(key, value);
}

void Tags::add(std::string_view key, std::string_view value) {
  if (value.empty()) return;
  key_bits_ |= bit_of_key(key);
  packed_.append(key).push_back('\0');
  packed_.append(value.substr(0, value.find('\0'))).push_back('\0');
}

std::string_view Tags::operator[](std::string_view key) const {
  if ((key_bits_ & bit_of_key(key)) == 0) return {};
  for (size_t at = 0; at < packed_.size();) {
    const std::string_view here(&packed_[at]);
    const std::string_view value(&packed_[at + here.size() + 1]);
    if (here == key) return value;
    at += here.size() + value.size() + 2;
  }
  return {};
}

std::vector<std::pair<std::string_view, std::string_view>> Tags::all() const {
  std::vector<std::pair<std::string_view, std::string_view>> pairs;
  for (size_t at = 0; at < packed_.size(); at += pairs.back().first.size() + pairs.back().second.size() + 2) {
    const std::string_view key(&packed_[at]);
    pairs.emplace_back(key, &packed_[at + key.size() + 1]);
  }
  return pairs;
}

bool Tags::has(std::string_view key) const {
  const std::string_view value = (*this)[key];
  return !value.empty() && value != "no";
}

bool Tags::is(std::string_view key, std::initializer_list<std::string_view> values) const {
  const std::string_view value = (*this)[key];
  const auto is_wanted = [&](std::string_view item) { return std::ranges::find(values, item) != values.end(); };
  return is_wanted(value) ||
         (value.find(';') != std::string_view::npos && std::ranges::any_of(base::split(value, ';'), is_wanted));
}

std::optional<float> Tags::number(std::string_view key) const {
  std::string text((*this)[key]);
  std::replace(text.begin(), text.end(), ',', '.');
  return base::parse_prefix<float>(text);
}

std::optional<float> Tags::length_m(std::string_view key) const {
  constexpr float kFootM = 0.3048F;
  constexpr float kInchM = 0.0254F;
  // Each unit is known by how it begins. "mm" and "mi" are here so that they are not taken for metres.
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, float>>({{"'", kFootM},
                                                                             {"′", kFootM},
                                                                             {"’", kFootM},
                                                                             {"f", kFootM},
                                                                             {"\"", kInchM},
                                                                             {"″", kInchM},
                                                                             {"in", kInchM},
                                                                             {"y", 3 * kFootM},
                                                                             {"mi", 1609.344F},
                                                                             {"nmi", 1852},
                                                                             {"km", 1000},
                                                                             {"cm", 0.01F},
                                                                             {"mm", 0.001F}});
  const std::optional<float> amount = number(key);
  if (!amount) return std::nullopt;
  const std::string value = base::lower_case((*this)[key]);
  // The unit may stand once, at the end of a list or a range, as in "10-12 ft".
  const std::string_view unit =
      std::string_view(value).substr(std::min(value.find_first_not_of("0123456789.,;- "), value.size()));
  const auto* const found =
      std::ranges::find_if(kUnits, [&](const auto& each) { return unit.starts_with(each.first); });
  if (found == kUnits.end()) return amount;
  const size_t more = unit.find_first_of("0123456789;-");
  const bool has_inches =
      found->second == kFootM && more != std::string_view::npos && unit[more] != '-' && unit[more] != ';';
  return *amount * found->second + (has_inches ? base::parse_prefix<float>(unit.substr(more)).value_or(0) * kInchM : 0);
}

uint64_t Tags::hash() const { return base::hash_text(packed_); }

}  // namespace parisians::bake
