#include "json_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"

namespace parisians::config {
namespace {

std::string unquoted(std::string_view quoted) {
  return std::string(base::trim(nlohmann::json::parse(quoted).get<std::string>()));
}

}  // namespace

void JsonValue::must_be(std::string_view what) const {
  std::string found = base::shortened(span_.of(text_));
  std::ranges::replace(found, '\n', ' ');
  throw Mistake(place(), fmt::format(R"("{}" must be {}, not {}.)", base::shortened(key_), what, found));
}

std::string JsonValue::text() const {
  std::string words = is_text() ? unquoted(span_.of(text_)) : "";
  if (words.empty()) must_be("some text in double quotes");
  return words;
}

std::optional<double> JsonValue::as_number() const {
  return parse_number(is_text() ? unquoted(span_.of(text_)) : std::string(span_.of(text_)));
}

double JsonValue::number(double least, double most) const {
  const double value = as_number().value_or(least - 1);
  if (value < least || value > most) must_be(fmt::format("a number from {} to {}", least, most));
  return value;
}

int JsonValue::whole(int least, int most) const {
  const double value = as_number().value_or(least - 1);
  if (value < least || value > most || value != std::floor(value))
    must_be(fmt::format("a whole number from {} to {}", least, most));
  return static_cast<int>(value);
}

size_t JsonValue::one_of(std::span<const std::string> words) const {
  std::string word = base::lower_case(is_text() ? text() : "");
  std::ranges::replace_if(
      word, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) must_be(fmt::format("one of {}", fmt::join(words, ", ")));
  return static_cast<size_t>(found - words.begin());
}

std::vector<JsonValue> JsonValue::items(size_t most) const {
  if (!is_list()) must_be("a list in [ ]");
  const std::vector<Span> parts = parts_of(text_, place());
  if (parts.size() > most) must_be(fmt::format("a list of at most {}", most));
  std::vector<JsonValue> all;
  all.reserve(parts.size());
  for (const Span part : parts) all.emplace_back(text_, part, key_);
  return all;
}

std::vector<JsonValue> JsonValue::members(size_t most) const {
  if (!is_object()) must_be("an object in { }");
  const std::vector<Span> parts = parts_of(text_, place());
  if (parts.size() / 2 > most) {
    throw Mistake(place(), fmt::format(R"("{}" has {} entries, and the limit is {}. Remove some.)",
                                       base::shortened(key_), parts.size() / 2, most));
  }
  std::vector<JsonValue> all;
  std::set<std::string> seen;
  for (size_t i = 0; i + 1 < parts.size(); i += 2) {
    const std::string name = unquoted(parts[i].of(text_));
    if (!seen.insert(name).second)
      throw Mistake(parts[i].start, fmt::format(R"("{}" is given twice. Remove one.)", base::shortened(name)));
    if (parts[i + 1].of(text_) != "null") all.emplace_back(text_, parts[i + 1], name);
  }
  return all;
}

JsonFields::JsonFields(const JsonValue& object) : place_(object.place()), members_(object.members(100)) {}

void JsonFields::allow(const std::vector<std::string>& keys) const {
  for (const JsonValue& member : members_) {
    if (std::ranges::find(keys, member.key()) != keys.end()) continue;
    throw Mistake(member.place(), fmt::format(R"("{}" has no meaning here. Did you mean "{}"? The keys are {}.)",
                                              base::shortened(member.key()), base::nearest_spelling(member.key(), keys),
                                              fmt::join(keys, ", ")));
  }
}

const JsonValue* JsonFields::find(std::string_view key) const {
  const auto found = std::ranges::find(members_, key, &JsonValue::key);
  return found == members_.end() ? nullptr : &*found;
}

const JsonValue& JsonFields::need(std::string_view key, std::string_view example) const {
  if (const JsonValue* value = find(key)) return *value;
  throw Mistake(place_, fmt::format(R"("{0}" is missing. Add it, such as "{0}": {1}.)", key, example));
}

}  // namespace parisians::config
