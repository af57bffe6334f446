#include "parisians/view/map/live_theme.hpp"

#include <fmt/core.h>

#include <ctime>

#include "parisians/config/user_file.hpp"
#include "parisians/geo/sun.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::view {

LiveTheme::LiveTheme(const config::Settings& settings, geo::LatLon place)
    : settings_(settings),
      place_(place),
      library_({platform::Folders::find().themes(), platform::Folders::find().assets / "themes"}) {
  choose(settings.view.theme);
}

void LiveTheme::choose(const std::string& name) {
  tried_ = name;
  std::vector<std::filesystem::path> files;
  load(name, files);
}

/// Appends the paths that were read to `files`, even when loading throws.
void LiveTheme::load(const std::string& name, std::vector<std::filesystem::path>& files) {
  const bool by_sun = name == "auto";
  const ThemeHandle day = library_.load(by_sun ? settings_.view.day_theme : name, &files);
  night_ = by_sun ? library_.load(settings_.view.night_theme, &files) : nullptr;
  day_ = day;
  name_ = name;
  fault_.clear();
  watch_ = platform::FileWatch(files_ = files);
  follow_sun();
}

void LiveTheme::choose_next(const std::string& own) {
  std::vector<std::string> names = library_.names();
  // "auto" only repeats the day and night themes, so, like a custom file, it joins the cycle only if it is configured.
  if (std::find(names.begin(), names.end(), own) == names.end()) names.push_back(own);
  const auto current = std::find(names.begin(), names.end(), tried_);
  choose(current == names.end() || current + 1 == names.end() ? names.front() : *(current + 1));
}

void LiveTheme::refresh() {
  if (watch_.changed()) {
    std::vector<std::filesystem::path> files;
    try {
      for (const std::filesystem::path& file : files_) {
        if (config::is_blank(file))
          throw config::SettingError(fmt::format("{}: it is empty, as a failed save leaves it.", file.string()));
      }
      load(std::string(name_), files);
    } catch (const config::SettingError& error) {
      fault_ = fmt::format("{} The last good theme stays.", error.what());
      // Also watch any newly named base, and the user's theme folder: the fix may be in that base, or in a new file.
      files.insert(files.end(), files_.begin(), files_.end());
      files.push_back(platform::Folders::find().themes());
      watch_ = platform::FileWatch(files);
    }
  }
  follow_sun();
}

void LiveTheme::follow_sun() {
  paint::Theme now = *day_;
  if (night_) {
    // Dusk runs from sunset to the end of civil twilight. The blend is quantised because each change repaints every
    // tile; MapLayer cross-fades between the steps.
    constexpr float kSteps = 16;
    const auto height_deg = static_cast<float>(geo::sun_height_deg(place_, static_cast<double>(std::time(nullptr))));
    now = day_->toward(*night_, std::round(geo::smoothstep(1, -6, height_deg) * kSteps) / kSteps);
  }
  if (!theme_ || !(now == *theme_)) theme_ = std::make_shared<const paint::Theme>(now);
}

}  // namespace parisians::view
