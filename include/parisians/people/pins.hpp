#pragma once

#include "parisians/city/geocoder.hpp"
#include "parisians/config/roster.hpp"

namespace parisians::people {

/// A place of the owner's, which is marked on the map.
struct Pin {
  std::string name;  ///< Empty for a home, which its people's portraits name.
  geo::Vec2 at;
  config::PinMark mark = config::PinMark::star;
  double every_s = 0;  ///< How often the tour returns, in real seconds; 0 for never.
};

/// Finds the pins of `file`, if that is given, and of the roster in the city. Throws as `locate_entry` does.
std::vector<Pin> pins_in(const city::City& city, const std::filesystem::path& file, const config::Roster& roster);

/// Where `place` is in the city. If it is unknown or outside, an entry on a `line` of `file` throws
/// config::SettingError. One from the roster, whose line is 0, gives nothing: it may be meant for another town.
std::optional<geo::Vec2> locate_entry(const city::City& city, city::Geocoder& geocoder, const std::string& place,
                                      const std::filesystem::path& file, size_t line, const std::string& entry);

}  // namespace parisians::people
