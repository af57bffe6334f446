#include "parisians/people/pins.hpp"

#include <fmt/core.h>

#include "parisians/config/settings.hpp"

namespace parisians::people {

std::optional<geo::Vec2> locate_entry(const city::City& city, city::Geocoder& geocoder, const std::string& place,
                                      const std::filesystem::path& file, size_t line, const std::string& entry) {
  if (line == 0) return geocoder.locate_within(place);
  std::string why = fmt::format("it is outside {}. Give a place within it, latitude first.", city.about.name);
  try {
    const geo::Vec2 at = city.projection.to_map(geocoder.locate(place));
    if (city.about.extent.contains(at)) return at;
  } catch (const city::PlaceError& error) {
    why = error.what();
  }
  throw config::SettingError(fmt::format("{}, line {}, {}: {}", file.string(), line, entry, why));
}

std::vector<Pin> pins_in(const city::City& city, const std::filesystem::path& file, const config::Roster& roster) {
  city::Geocoder geocoder(city);
  std::vector<Pin> pins;
  for (const auto& entry : roster.pins.over(file.empty() ? std::vector<config::PinEntry>() : config::read_pins(file))) {
    if (const auto at =
            locate_entry(city, geocoder, entry.at, file, entry.line, fmt::format(R"(pin "{}")", entry.name)))
      pins.push_back({entry.name, *at, entry.mark, 60 * entry.every_min});
  }
  return pins;
}

}  // namespace parisians::people
