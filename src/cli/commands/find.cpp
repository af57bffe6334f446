#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cities.hpp"
#include "commands.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/platform/log.hpp"

namespace parisians::cli {

void find(const config::Configuration& configuration, const std::string& query) {
  const city::City city = open_city(configuration.resolve());
  std::vector<city::Geocoder::Match> matches;
  try {
    matches = city::Geocoder(city).find(query);
  } catch (const city::PlaceError&) {
    // A script reads a list whether or not anything is found.
    fmt::print("[]\n");
    throw;
  }
  if (matches.front().is_whole_street)
    platform::say(fmt::format("the map has no house numbers for {}, so this is its middle.", matches.front().name));
  const auto rounded = [](double degrees) { return std::round(degrees * 1e6) / 1e6; };
  auto list = nlohmann::ordered_json::array();
  for (const city::Geocoder::Match& match : matches) {
    const geo::LatLon place = city.projection.to_globe(match.at);
    list.push_back({{"name", match.name}, {"lat", rounded(place.lat)}, {"lon", rounded(place.lon)}});
    if (!match.town.empty()) list.back()["near"] = match.town;
  }
  fmt::print("{}\n", list.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace parisians::cli
