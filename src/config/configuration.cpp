#include "parisians/config/configuration.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <random>

#include "parisians/base/text.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::config {
namespace {

namespace fs = std::filesystem;

void apply(const std::vector<Override>& overrides, Settings& settings) {
  for (const Override& given : overrides) {
    try {
      set(settings, given.key, given.value);
    } catch (const SettingError& error) {
      throw UsageError(fmt::format("{}: {}", given.source, error.what()));
    }
  }
}

/// Windows hides file extensions, so a file saved as settings.json is often settings.json.txt.
constexpr std::array kCardSettings{"settings.json", "settings.json.txt"};
constexpr std::array kCardNames{"names.json", "names.json.txt", "names.csv", "names.txt", "names.txt.txt"};
constexpr std::array kCardJourneys{"journeys.json", "journeys.json.txt"};
constexpr std::array kCardPins{"pins.json", "pins.json.txt"};
constexpr std::array kCardOccasions{"occasions.json", "occasions.json.txt"};

std::optional<fs::path> first_in(const fs::path& folder, std::span<const char* const> names) {
  std::error_code error;
  for (const char* name : names) {
    if (fs::exists(folder / name, error)) return folder / name;
  }
  return std::nullopt;
}

/// Applies one settings file. Relative paths in it are resolved against its folder, not the working directory.
void load_file(const fs::path& file, size_t layer, FileSettings& files) {
  if (is_blank(file)) {
    files.blank = file;
    files.complete = false;
    return;
  }
  files.sources.at(layer) = file;
  read_keyed_file(file, [&](const std::string& typed_key, const std::string& value) {
    const std::string key(base::trim(typed_key));
    set(files.settings, key, value);
    const std::string& text = files.given[key] = text_of(files.settings, key);
    set(files.settings, key, anchored(key, text, file.parent_path()));
  });
}

}  // namespace

std::optional<std::string> FileSettings::given_for(const std::string& key) const {
  const auto found = given.find(key);
  return found == given.end() ? std::nullopt : std::optional(found->second);
}

Choices FileSettings::unedited(Choices choices) const {
  if (!complete) return choices;
  for (auto& [key, choice] : choices) {
    // If the file now agrees with the choice, as after Save, keep the choice, so that it still overrides any flag.
    if (given_for(key) == choice.value) choice.file_value = choice.value;
  }
  std::erase_if(choices, [&](const auto& each) { return given_for(each.first) != each.second.file_value; });
  return choices;
}

std::filesystem::path Configuration::file() const {
  return named_file.empty() ? platform::Folders::find().config / "settings.json" : std::filesystem::path(named_file);
}

fs::path Configuration::last_file() const { return kiosk ? first_in(card, kCardSettings).value_or(file()) : file(); }

std::vector<fs::path> Configuration::files() const {
  std::vector<fs::path> all{file()};
  if (!kiosk) return all;
  for (const char* name : kCardSettings) all.push_back(fs::path(card) / name);
  for (const char* name : kCardNames) all.push_back(fs::path(card) / name);
  for (const char* name : kCardJourneys) all.push_back(fs::path(card) / name);
  return all;
}

FileSettings Configuration::read_files(Layers layers) const {
  FileSettings files{.settings = defaults(), .complete = layers.file && layers.card};
  files.settings.view.fullscreen = kiosk;
  std::ignore = combine(files, {});  // Reports a bad flag before a bad file.
  std::error_code error;
  if (layers.file && (!named_file.empty() || fs::exists(file(), error))) load_file(file(), 0, files);
  if (kiosk && layers.card) {
    if (const auto names = first_in(card, kCardNames)) files.settings.names = names->string();
    if (const auto journeys = first_in(card, kCardJourneys)) files.settings.journeys = journeys->string();
    if (const auto pins = first_in(card, kCardPins)) files.settings.pins = pins->string();
    if (const auto calendar = first_in(card, kCardOccasions)) files.settings.occasions = calendar->string();
    if (const auto on_card = first_in(card, kCardSettings)) load_file(*on_card, 1, files);
  }
  return files;
}

Settings Configuration::combine(const FileSettings& files, const Choices& choices) const {
  Settings settings = files.settings;
  for (const auto& [key, choice] : choices) set(settings, key, choice.value);
  apply(overrides, settings);
  for (const auto& [key, choice] : choices) {
    if (choice.made_in_this_run) set(settings, key, choice.value);
  }
  return settings;
}

Settings Configuration::resolve(Layers layers) const {
  const FileSettings files = read_files(layers);
  Choices choices;
  try {
    if (layers.file) choices = files.unedited(read_choices(platform::Folders::find().choices()));
  } catch (const SettingError& error) {
    platform::say(error.what());
  }
  return combine(files, choices);
}

uint64_t seed_of(const Settings& settings) {
  return settings.seed >= 0 ? static_cast<uint64_t>(settings.seed) : std::random_device()();
}

}  // namespace parisians::config
