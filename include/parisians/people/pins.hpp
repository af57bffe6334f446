#pragma once

#include "parisians/city/geocoder.hpp"
#include "parisians/config/pin_file.hpp"

namespace parisians::people {

/// A place of the owner's, which is marked on the map.
struct Pin {
  std::string name;  ///< Empty for a home, which its people's portraits name.
  geo::Vec2 at;
  config::PinMark mark = config::PinMark::star;
  double every_s = 0;  ///< How often the tour returns, in real seconds; 0 for never.
};

/// Reads a file of pins and finds each in the city. Throws config::SettingError, naming the file and the line.
std::vector<Pin> pins_in(const std::filesystem::path& file, const city::City& city);

/// Where `place` is in the city. Throws config::SettingError, which starts with `entry`, if it is unknown or outside.
geo::Vec2 locate_entry(const city::City& city, city::Geocoder& geocoder, const std::string& place,
                       const std::string& entry);

}  // namespace parisians::people
