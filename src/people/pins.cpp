#include "parisians/people/pins.hpp"

#include <fmt/core.h>

#include "parisians/config/settings.hpp"

namespace parisians::people {

geo::Vec2 locate_entry(const city::City& city, city::Geocoder& geocoder, const std::string& place,
                       const std::string& entry) try {
  const geo::Vec2 at = city.projection.to_map(geocoder.locate(place));
  if (city.about.extent.contains(at)) return at;
  throw config::SettingError(
      fmt::format("{}: it is outside {}. Give a place within it, latitude first.", entry, city.about.name));
} catch (const city::PlaceError& error) {
  throw config::SettingError(fmt::format("{}: {}", entry, error.what()));
}

std::vector<Pin> pins_in(const std::filesystem::path& file, const city::City& city) {
  city::Geocoder geocoder(city);
  std::vector<Pin> pins;
  for (const config::PinEntry& entry : config::read_pins(file)) {
    const std::string which = fmt::format(R"({}, line {}, pin "{}")", file.string(), entry.line, entry.name);
    pins.push_back({entry.name, locate_entry(city, geocoder, entry.at, which), entry.mark, 60 * entry.every_min});
  }
  return pins;
}

}  // namespace parisians::people
