#pragma once

#include <string>

#include "parisians/config/settings.hpp"
#include "parisians/geo/projection.hpp"
#include "parisians/platform/file_watch.hpp"
#include "parisians/view/map/theme_library.hpp"

namespace parisians::view {

/// Holds the theme in force, and keeps it up with its files and with the sun. Whatever throws leaves the last good one.
class LiveTheme {
 public:
  /// `settings` must outlast it.
  LiveTheme(const config::Settings& settings, geo::LatLon place);

  void choose(const std::string& name);
  /// Goes through the named themes, and then `own` if it is none of them.
  void choose_next(const std::string& own);
  /// Call it every second or so. It does not throw, but sets `fault`.
  void refresh();

  /// What is wrong with the files of the theme in force; empty once they load again, or another theme is chosen.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  [[nodiscard]] const ThemeHandle& theme() const { return theme_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  void load(const std::string& name, std::vector<std::filesystem::path>& files);
  void follow_sun();

  const config::Settings& settings_;
  geo::LatLon place_;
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
