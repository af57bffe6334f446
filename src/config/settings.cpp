#include "parisians/config/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

bool read(const Entry& entry, std::string_view text, double& value) {
  const auto number = parse_number(text);
  if (!number || *number < entry.least || *number > entry.most) return false;
  value = *number;
  return true;
}

bool read(const Entry& entry, std::string_view text, int64_t& value) {
  double number = 0;
  if (!read(entry, text, number) || number != std::floor(number)) return false;
  // A large seed has more digits than a double keeps.
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr != end) value = static_cast<int64_t>(number);
  return true;
}

bool read(const Entry& /*entry*/, std::string_view text, bool& value) {
  const bool yes = fits_form(text, "true|True|TRUE|yes|on|1");
  if (!yes && !fits_form(text, "false|False|FALSE|no|off|0")) return false;
  value = yes;
  return true;
}

bool read(const Entry& entry, std::string_view text, std::string& value) {
  if (!fits_form(text, entry.form)) return false;
  value = text;
  return true;
}

}  // namespace

const Entry& entry_of(std::string_view key) {
  std::vector<std::string> keys;
  for (const Entry& entry : table()) {
    if (entry.key == key) return entry;
    keys.emplace_back(entry.key);
  }
  throw SettingError(
      fmt::format(R"(there is no setting "{}". Did you mean "{}"?)", shortened(key), nearest_spelling(key, keys)));
}

std::string text_of(const Settings& settings, std::string_view key) {
  return std::visit([&](auto member) { return fmt::format("{}", settings.*member); }, entry_of(key).member);
}

std::string json_of(const Settings& settings, std::string_view key) {
  std::string text = text_of(settings, key);
  if (!std::holds_alternative<std::string Settings::*>(entry_of(key).member)) return text;
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string anchored(std::string_view key, const std::string& value, const std::filesystem::path& folder) {
  std::error_code error;
  const bool is_built_in_city = key == "city" && value == "sketch" && !std::filesystem::exists(folder / value, error);
  const bool is_path = fits_form(key, "view.theme|view.day_theme|view.night_theme")
                           ? value.ends_with(".json")
                           : fits_form(key, "city|names|journeys|puppet.record|puppet.replay") && !value.empty();
  return is_path && !is_built_in_city ? (folder / value).string() : value;
}

std::string describe_range(const Entry& entry) {
  if (std::holds_alternative<bool Settings::*>(entry.member)) return "true or false";
  if (std::holds_alternative<int64_t Settings::*>(entry.member)) {
    if (entry.most > 1e15) return fmt::format("a whole number from {:.0f}", entry.least);
    return fmt::format("a whole number from {:.0f} to {:.0f}", entry.least, entry.most);
  }
  if (std::holds_alternative<double Settings::*>(entry.member))
    return fmt::format("a number from {} to {}", entry.least, entry.most);
  std::string words;
  for (const char letter : entry.form) words += letter == '|' ? std::string(" or ") : std::string(1, letter);
  return words.empty() ? "text" : words;
}

void set(Settings& settings, std::string_view key, std::string_view value) {
  const Entry& entry = entry_of(trim(key));
  if (!std::visit([&](auto member) { return read(entry, trim(value), settings.*member); }, entry.member)) {
    throw SettingError(
        fmt::format(R"({} cannot be "{}". Give {}.)", entry.key, shortened(value), describe_range(entry)));
  }
}

Settings defaults() {
  Settings settings;
  for (const Entry& entry : table()) set(settings, entry.key, entry.initial);
  return settings;
}

void load(Settings& settings, const std::filesystem::path& file) {
  Settings loaded = settings;
  read_keyed_file(file, [&](const std::string& key, const std::string& value) { set(loaded, key, value); });
  settings = loaded;
}

}  // namespace parisians::config
