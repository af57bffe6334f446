#include "parisians/people/pins.hpp"

#include <fmt/core.h>

#include "parisians/city/geocoder.hpp"
#include "parisians/config/settings.hpp"

namespace parisians::people {

std::vector<Pin> pins_in(const std::filesystem::path& file, const city::City& city) {
  city::Geocoder geocoder(city);
  std::vector<Pin> pins;
  for (const config::PinEntry& entry : config::read_pins(file)) {
    const auto refusal = [&](std::string_view why) {
      return config::SettingError(
          fmt::format(R"({}, line {}, pin "{}": {})", file.string(), entry.line, entry.name, why));
    };
    try {
      pins.push_back({entry.name, city.projection.to_map(geocoder.locate(entry.at)), entry.mark, 60 * entry.every_min});
    } catch (const city::PlaceError& error) {
      throw refusal(error.what());
    }
    if (!city.about.extent.contains(pins.back().at))
      throw refusal(fmt::format("it is outside {}. Give a place within it, latitude first.", city.about.name));
  }
  return pins;
}

}  // namespace parisians::people
