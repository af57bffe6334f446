#include "parisians/config/pin_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "json_value.hpp"
#include "parisians/config/people.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

constexpr size_t kLargestPinFileBytes = 1U << 20U;

PinEntry read_pin(const JsonValue& value, std::string_view text) {
  static const std::vector<std::string> marks{"star", "heart", "house", "flag", "key"};
  constexpr double kMinutesPerWeek = 7 * 24 * 60;
  const JsonFields fields(value);
  fields.allow({"name", "at", "mark", "every_min"});
  const JsonValue& name = fields.need("name", R"("Our hotel")");
  PinEntry pin{.name = name.text(),
               .at = fields.need("at", R"("12 rue de Rivoli")").text(),
               .line = 1 + static_cast<size_t>(std::ranges::count(text.substr(0, value.place()), '\n'))};
  if (pin.name.size() > kLongestNameBytes) name.must_be(fmt::format("at most {} bytes long", kLongestNameBytes));
  if (const JsonValue* mark = fields.find("mark")) pin.mark = static_cast<PinMark>(mark->one_of(marks));
  if (const JsonValue* every = fields.find("every_min")) pin.every_min = every->number(0, kMinutesPerWeek);
  return pin;
}

std::vector<JsonValue> list_of_pins(const std::string& text) {
  const size_t start = text.find_first_not_of(" \t\n");
  if (start == std::string::npos || (text[start] != '{' && text[start] != '['))
    throw Mistake(0, R"(it must hold one object, such as { "version": 1, "pins": [{ "name": ..., "at": ... }] }.)");
  check_json(text);
  const JsonValue whole(text, {start, text.size()}, "pins");
  if (whole.is_list()) return whole.items(PinEntry::kMost);
  const JsonFields top(whole);
  if (const JsonValue* version = top.find("version"); version != nullptr && version->as_number() != 1)
    throw Mistake(version->place(), "this Parisians reads version 1 of this file. Upgrade, or write 1.");
  top.allow({"version", "pins"});
  return top.need("pins", R"([{ "name": "Our hotel", "at": "12 rue de Rivoli" }])").items(PinEntry::kMost);
}

}  // namespace

std::vector<PinEntry> read_pins(const std::filesystem::path& file) {
  std::string text = read_text_file(file, kLargestPinFileBytes);
  tidy_json(text);
  try {
    std::vector<PinEntry> pins;
    for (const JsonValue& value : list_of_pins(text)) pins.push_back(read_pin(value, text));
    return pins;
  } catch (const Mistake& mistake) {
    throw mistake.in(file, text);
  }
}

}  // namespace parisians::config
