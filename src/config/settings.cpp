#include "parisians/config/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"

namespace parisians::config {
namespace {

bool read(const Entry& entry, std::string_view text, double* value) {
  const auto number = parse_number(text);
  if (!number || *number < entry.least || *number > entry.most) return false;
  *value = *number;
  return true;
}

bool read(const Entry& entry, std::string_view text, int64_t* value) {
  double number = 0;
  if (!read(entry, text, &number) || number != std::floor(number)) return false;
  // A large seed has more digits than a double keeps.
  *value = base::parse<int64_t>(text).value_or(static_cast<int64_t>(number));
  return true;
}

bool read(const Entry& /*entry*/, std::string_view text, bool* value) {
  const bool yes = fits_form(text, "true|True|TRUE|yes|on|1");
  if (!yes && !fits_form(text, "false|False|FALSE|no|off|0")) return false;
  *value = yes;
  return true;
}

bool read(const Entry& entry, std::string_view text, std::string* value) {
  if (!fits_form(text, entry.form)) return false;
  *value = text;
  return true;
}

bool read(const Entry& entry, std::string_view text, EnumPointer value) {
  const std::vector<std::string_view> words = base::split(entry.form, '|');
  const auto word = std::ranges::find(words, text);
  if (word == words.end()) return false;
  *value.index = static_cast<unsigned char>(word - words.begin());
  return true;
}

std::string written(const Entry& /*entry*/, const auto* value) { return fmt::format("{}", *value); }

std::string written(const Entry& entry, EnumPointer value) {
  return std::string(base::split(entry.form, '|').at(*value.index));
}

/// Casts away const to call `Entry::value_in`, so never write through the result.
ValuePointer field_to_read(const Settings& settings, const Entry& entry) {
  return entry.value_in(const_cast<Settings&>(settings));
}

template <class Kind>
bool is_stored_as(const Entry& entry) {
  return std::holds_alternative<Kind>(field_to_read({}, entry));
}

}  // namespace

const Entry& entry_of(std::string_view key) {
  if (const auto found = std::ranges::find(table(), key, &Entry::key); found != table().end()) return *found;
  std::vector<std::string> keys;
  for (const Entry& entry : table()) keys.emplace_back(entry.key);
  throw SettingError(fmt::format(R"(there is no setting "{}". Did you mean "{}"?)", base::shortened(key),
                                 base::nearest_spelling(key, keys)));
}

std::string text_of(const Settings& settings, std::string_view key) {
  const Entry& entry = entry_of(key);
  return std::visit([&](auto field) { return written(entry, field); }, field_to_read(settings, entry));
}

std::string json_of(const Settings& settings, std::string_view key) {
  std::string text = text_of(settings, key);
  if (!is_stored_as<std::string*>(entry_of(key)) && !is_stored_as<EnumPointer>(entry_of(key))) return text;
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

double number_of(const Settings& settings, const Entry& entry) {
  const ValuePointer field = field_to_read(settings, entry);
  return std::holds_alternative<double*>(field) ? *std::get<double*>(field)
                                                : static_cast<double>(*std::get<int64_t*>(field));
}

bool is_whole_number(const Entry& entry) { return is_stored_as<int64_t*>(entry); }

bool needs_restart(const Settings& before, const Settings& after) {
  // Everyone's plans follow from these two, and a new world starts with everyone where the new plans have them.
  if (after.life.routines &&
      (before.errand.flaneurs != after.errand.flaneurs || before.walk.roam_m != after.walk.roam_m))
    return true;
  return std::ranges::any_of(table(), [&](const Entry& entry) {
    return entry.effect == Effect::restart && text_of(before, entry.key) != text_of(after, entry.key);
  });
}

std::string anchored(std::string_view key, const std::string& value, const std::filesystem::path& folder) {
  std::error_code error;
  const bool is_built_in_city = key == "city" && value == "sketch" && !std::filesystem::exists(folder / value, error);
  const bool is_path =
      fits_form(key, "view.theme|view.day_theme|view.night_theme")
          ? value.ends_with(".json")
          : fits_form(key, "city|names|journeys|pins|occasions|puppet.record|puppet.replay") && !value.empty();
  return is_path && !is_built_in_city ? (folder / value).string() : value;
}

std::string describe_range(const Entry& entry) {
  if (is_stored_as<bool*>(entry)) return "true or false";
  if (is_stored_as<int64_t*>(entry)) {
    if (entry.most > 1e15) return fmt::format("a whole number from {:.0f}", entry.least);
    return fmt::format("a whole number from {:.0f} to {:.0f}", entry.least, entry.most);
  }
  if (is_stored_as<double*>(entry)) return fmt::format("a number from {} to {}", entry.least, entry.most);
  std::string words;
  for (const char letter : entry.form) words += letter == '|' ? std::string(" or ") : std::string(1, letter);
  return words.empty() ? "text" : words;
}

void set(Settings& settings, std::string_view key, std::string_view value) {
  const Entry& entry = entry_of(base::trim(key));
  if (!std::visit([&](auto field) { return read(entry, base::trim(value), field); }, entry.value_in(settings))) {
    // A broker's address may hold a password, and this message is shown on the wall.
    const std::string given = entry.form == kBrokerForm ? "that" : fmt::format(R"("{}")", base::shortened(value));
    throw SettingError(fmt::format("{} cannot be {}. Give {}.", entry.key, given, describe_range(entry)));
  }
  if (entry.key == "view.zoom") settings.view.is_zoom_set = true;
}

Settings defaults() {
  Settings settings;
  for (const Entry& entry : table()) set(settings, entry.key, entry.initial);
  settings.view.is_zoom_set = false;
  return settings;
}

platform::CivilTime time_after(const WorldSettings& settings, double simulated_s) {
  const double hours = settings.hour + simulated_s / 3600;
  const double days = std::floor(hours / 24);
  return {platform::parse_date(settings.date).value_or(0) + static_cast<int>(days), hours - 24 * days};
}

void load(Settings& settings, const std::filesystem::path& file) {
  Settings loaded = settings;
  read_keyed_file(file, [&](const std::string& key, const std::string& value) { set(loaded, key, value); });
  settings = loaded;
}

}  // namespace parisians::config
