#include "parisians/view/map/live_theme.hpp"

#include <fmt/core.h>

#include "parisians/config/user_file.hpp"
#include "parisians/paint/outdoors.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::view {

LiveTheme::LiveTheme(const config::Settings& settings, geo::LatLon place)
    : settings_(settings), place_(place), time_(config::time_after(settings, 0)) {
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
        if (file.has_extension() && config::is_blank(file))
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
}

void LiveTheme::suit(platform::CivilTime time, const geo::Weather& weather, float scale) {
  time_ = time;
  weather_ = weather;
  // Each change repaints every tile, which a window that is being resized should not do at every pixel.
  scale_ = std::round(scale * 20) / 20;
  follow_sun();
}

/// The sun as the city would see it when its clocks say `time`. If the zone is far from the city's own, the clocks are
/// taken for solar time, so that the light on the wall keeps step with the owner's day.
geo::Sun LiveTheme::sun_at(platform::CivilTime time) const {
  constexpr double kFarthestZoneH = 2.5;
  const platform::ZoneOffset zone = platform::zone_offset(settings_.timezone, time);
  const double solar_h = place_.lon / 15;
  const bool is_own_zone = std::abs(std::remainder(zone.total_h - zone.summer_h - solar_h, 24.0)) < kFarthestZoneH;
  return geo::sun_at(place_,
                     3600 * (24.0 * time.day + time.hour - (is_own_zone ? zone.total_h : solar_h + zone.summer_h)));
}

void LiveTheme::follow_sun() {
  // Each change repaints every tile, so the sun moves in steps, which MapLayer cross-fades. They are shorter when it is
  // low, as the light then changes fastest.
  const double steps_per_hour = std::abs(sun_at(time_).height_deg) < 8 ? 120 : 15;
  const platform::CivilTime time{time_.day, std::floor(time_.hour * steps_per_hour + 1e-6) / steps_per_hour};
  const geo::Sun sun = sun_at(time);
  // Dusk runs from sunset to the end of civil twilight.
  paint::Theme now = night_ ? day_->toward(*night_, geo::smoothstep(1, -6, static_cast<float>(sun.height_deg))) : *day_;
  if (now.relief.show) now.light = paint::Light::of(sun, time.hour);
  if (now.windows.a == 0) now.light.awake = 0;
  const config::EffectSettings& effects = settings_.effects;
  if (effects.seasons) paint::suit_to_season(now, place_.lat, time.day);
  geo::Weather painted = weather_;
  if (!effects.snow_cover) painted.snow_cover = 0;
  if (!effects.fog) painted.fog = 0;
  paint::suit_to_weather(now, painted);
  now.has_garlands = has_garlands_;
  now.scale = scale_;
  now.printed_m = printed_m_;
  if (!theme_ || !(now == *theme_)) theme_ = std::make_shared<const paint::Theme>(now);
}

}  // namespace parisians::view
