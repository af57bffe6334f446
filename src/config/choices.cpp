#include "parisians/config/choices.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "parisians/config/settings.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/output_file.hpp"

namespace parisians::config {
namespace {

constexpr int kChoicesVersion = 1;

}  // namespace

Choices read_choices(const std::filesystem::path& file) {
  if (std::error_code error; !std::filesystem::exists(file, error)) return {};
  std::map<std::string, std::string> values;
  std::map<std::string, std::string> file_values;
  Settings trial = defaults();
  try {
    read_keyed_file(file, [&](const std::string& path, const std::string& value) {
      const size_t dot = path.find('.');
      const std::string group = path.substr(0, dot);
      if (dot == std::string::npos || (group != "chosen" && group != "in_files"))
        throw SettingError(R"(only "version", "chosen" and "in_files" belong here.)");
      const std::string key(entry_of(path.substr(dot + 1)).key);
      set(trial, key, value);
      (group == "chosen" ? values : file_values)[key] = text_of(trial, key);
    });
  } catch (const SettingError& error) {
    throw SettingError(fmt::format("{} Its choices are ignored. Remove the file, or choose again.", error.what()));
  }
  Choices choices;
  for (const auto& [key, value] : values)
    choices[key] = {value, file_values.contains(key) ? std::optional(file_values[key]) : std::nullopt};
  return choices;
}

void write_choices(const std::filesystem::path& file, const Choices& choices) {
  using Json = nlohmann::ordered_json;
  Json stored{{"version", kChoicesVersion}, {"chosen", Json::object()}, {"in_files", Json::object()}};
  for (const auto& [key, choice] : choices) {
    stored["chosen"][key] = choice.value;
    if (choice.file_value) stored["in_files"][key] = *choice.file_value;
  }
  platform::write_store(file, stored.dump(2, ' ', false, Json::error_handler_t::replace) + "\n",
                        is_damaged(file, read_choices));
}

}  // namespace parisians::config
