#include "choices.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "parisians/settings/settings.hpp"
#include "parisians/settings/user_file.hpp"
#include "system.hpp"

namespace parisians::app {
namespace {

constexpr int kChoicesVersion = 1;

}  // namespace

Choices read_choices(const std::filesystem::path& file) {
  if (std::error_code error; !std::filesystem::exists(file, error)) return {};
  std::map<std::string, std::string> values;
  std::map<std::string, std::string> file_values;
  settings::Settings trial = settings::defaults();
  try {
    settings::read_keyed_file(file, [&](const std::string& path, const std::string& value) {
      const size_t dot = path.find('.');
      const std::string group = path.substr(0, dot);
      if (dot == std::string::npos || (group != "chosen" && group != "in_files"))
        throw settings::SettingError(R"(only "version", "chosen" and "in_files" belong here.)");
      const std::string key(settings::entry_of(path.substr(dot + 1)).key);
      settings::set(trial, key, value);
      (group == "chosen" ? values : file_values)[key] = settings::text_of(trial, key);
    });
  } catch (const settings::SettingError& error) {
    throw settings::SettingError(
        fmt::format("{} Its choices are ignored. Remove the file, or choose again.", error.what()));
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
  std::error_code error;
  std::filesystem::create_directories(file.parent_path(), error);
  OutputFile out(file);
  out.write(stored.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
  try {
    read_choices(file);
  } catch (const settings::SettingError&) {
    std::filesystem::rename(file, file.string() + ".damaged", error);
  }
  out.commit();
}

}  // namespace parisians::app
