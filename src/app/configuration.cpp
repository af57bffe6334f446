#include "configuration.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <random>

#include "commands.hpp"
#include "folders.hpp"

namespace parisians::app {
namespace {

namespace fs = std::filesystem;

void apply(const std::vector<Override>& overrides, settings::Settings& settings) {
  for (const Override& given : overrides) {
    try {
      settings::set(settings, given.key, given.value);
    } catch (const settings::SettingError& error) {
      throw UsageError(fmt::format("{}: {}", given.source, error.what()));
    }
  }
}

/// Windows hides endings, so that a file saved as settings.json is often settings.json.txt.
constexpr std::array kCardSettings{"settings.json", "settings.json.txt"};
constexpr std::array kCardNames{"names.json", "names.json.txt", "names.csv", "names.txt", "names.txt.txt"};
constexpr std::array kCardJourneys{"journeys.json", "journeys.json.txt"};

std::optional<fs::path> first_in(const fs::path& folder, std::span<const char* const> names) {
  std::error_code error;
  for (const char* name : names) {
    if (fs::exists(folder / name, error)) return folder / name;
  }
  return std::nullopt;
}

/// Paths in a file are from its own folder, wherever the program was started.
void load_file(settings::Settings& settings, const fs::path& file) {
  const settings::Settings before = settings;
  settings::load(settings, file);
  using S = settings::Settings;
  for (const auto path : {&S::city, &S::names, &S::journeys, &S::puppet_record, &S::puppet_replay, &S::view_theme,
                          &S::view_day_theme, &S::view_night_theme}) {
    std::string& value = settings.*path;
    const bool is_theme = path == &S::view_theme || path == &S::view_day_theme || path == &S::view_night_theme;
    const bool is_path = is_theme ? value.ends_with(".json") : !value.empty();
    if (is_path && value != before.*path) value = (file.parent_path() / value).string();
  }
}

}  // namespace

std::filesystem::path Configuration::file() const {
  return named_file.empty() ? Folders::find().config / "settings.json" : std::filesystem::path(named_file);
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

settings::Settings Configuration::resolve(Layers layers) const {
  settings::Settings settings = settings::defaults();
  settings.view_fullscreen = kiosk;
  settings::Settings trial = settings;
  apply(overrides, trial);  // A wrong call is told before a wrong file.
  std::error_code error;
  if (layers.file && (!named_file.empty() || fs::exists(file(), error))) load_file(settings, file());
  if (kiosk && layers.card) {
    if (const auto names = first_in(card, kCardNames)) settings.names = names->string();
    if (const auto journeys = first_in(card, kCardJourneys)) settings.journeys = journeys->string();
    if (const auto on_card = first_in(card, kCardSettings)) load_file(settings, *on_card);
  }
  apply(overrides, settings);
  return settings;
}

uint64_t seed_of(const settings::Settings& settings) {
  return settings.seed >= 0 ? static_cast<uint64_t>(settings.seed) : std::random_device()();
}

void list_settings() {
  fmt::print("| Key | Default | Values | Meaning |\n|---|---|---|---|\n");
  for (const settings::Entry& entry : settings::table()) {
    const std::string initial = entry.initial.empty() ? "" : fmt::format("`{}`", entry.initial);
    fmt::print("| `{}` | {} | {} | {} |\n", entry.key, initial, settings::describe_range(entry), entry.help);
  }
}

}  // namespace parisians::app
