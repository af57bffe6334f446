#include "parisians/config/pin_file.hpp"

#include <fmt/core.h>

#include "list_file.hpp"
#include "parisians/config/people.hpp"

namespace parisians::config {

const std::vector<std::string>& pin_marks() {
  static const std::vector<std::string> marks{"star", "heart", "house", "flag", "key"};
  return marks;
}

PinEntry read_pin(const JsonValue& value, size_t line) {
  constexpr double kMinutesPerWeek = 7 * 24 * 60;
  const JsonFields fields(value);
  fields.allow({"name", "at", "mark", "every_min"});
  const JsonValue& name = fields.need("name", R"("Our hotel")");
  PinEntry pin{.name = name.text(), .at = fields.need("at", R"("12 rue de Rivoli")").text(), .line = line};
  if (pin.name.size() > kLongestNameBytes) name.must_be(fmt::format("at most {} bytes long", kLongestNameBytes));
  if (const JsonValue* mark = fields.find("mark")) pin.mark = static_cast<PinMark>(mark->one_of(pin_marks()));
  if (const JsonValue* every = fields.find("every_min")) pin.every_min = every->number(0, kMinutesPerWeek);
  return pin;
}

std::vector<PinEntry> read_pins(const std::filesystem::path& file) {
  std::vector<PinEntry> pins;
  read_list_file(file, "pins", R"({ "name": "Our hotel", "at": "12 rue de Rivoli" })", PinEntry::kMost,
                 [&](const JsonValue& value, size_t line) { pins.push_back(read_pin(value, line)); });
  return pins;
}

}  // namespace parisians::config
