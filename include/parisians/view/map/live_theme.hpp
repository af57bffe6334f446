#pragma once

#include <string>

#include "parisians/config/settings.hpp"
#include "parisians/geo/sun.hpp"
#include "parisians/platform/file_watch.hpp"
#include "parisians/view/map/theme_library.hpp"

namespace parisians::view {

/// Holds the active theme, reloads it when its files change, and suits it to the hour, the date and the weather. For
/// "auto" it also blends day and night by the sun's height. If a load fails, the last good theme stays active.
class LiveTheme {
 public:
  /// `settings` must outlive this object. `place` is where the sun is seen from. The light is that of the `date` and
  /// the `hour` of `settings`, until `refresh` gives another time.
  LiveTheme(const config::Settings& settings, geo::LatLon place);

  void choose(const std::string& name);
  /// Cycles to the next theme in the library. `own`, the user's configured theme, joins the cycle if the library does
  /// not list it.
  void choose_next(const std::string& own);
  /// Reloads changed files. Call about once a second. Errors go to `fault`, and are not thrown.
  void refresh();
  /// Suits the theme to a time on the city's clocks, to the weather, and to a screen of this Viewport::ui_scale.
  void suit(platform::CivilTime time, const geo::Weather& weather, float scale);
  /// Sets Theme::printed_m, from the next `suit` on.
  void print_only(const geo::Box& box_m) { printed_m_ = box_m; }

  /// Takes effect at the next `suit`.
  void hang_garlands(bool are_up) { has_garlands_ = are_up; }

  /// The error from reloading the active theme; empty once its files load again, or another theme is chosen.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  [[nodiscard]] const ThemeHandle& theme() const { return theme_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  void load(const std::string& name, std::vector<std::filesystem::path>& files);
  void follow_sun();
  [[nodiscard]] geo::Sun sun_at(platform::CivilTime time) const;

  const config::Settings& settings_;
  geo::LatLon place_;
  platform::CivilTime time_;
  geo::Weather weather_;
  bool has_garlands_ = false;
  float scale_ = 1;
  std::optional<geo::Box> printed_m_;
  ThemeLibrary library_;
  std::string name_;
  std::string tried_;  ///< The last name asked for, so that "next" gets past a broken theme.
  std::string fault_;
  std::vector<std::filesystem::path> files_;
  platform::FileWatch watch_;
  ThemeHandle day_;
  ThemeHandle night_;  ///< Null unless the theme is auto.
  ThemeHandle theme_;
};

}  // namespace parisians::view
