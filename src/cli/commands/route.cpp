#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cities.hpp"
#include "commands.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/sim/journeys/route_line.hpp"

namespace parisians::cli {
namespace {

using Json = nlohmann::ordered_json;

/// One end of the route, as it was typed.
struct End {
  std::string said;
  geo::LatLon place;
};

void check_end(const std::string& flag, const std::string& text) {
  if (config::is_place(text)) return;
  throw config::UsageError(fmt::format(
      R"({}: "{}" will not do. Give a name, an address, or LAT,LON in degrees, such as 48.8584,2.2945.)", flag, text));
}

End locate_end(city::Geocoder& geocoder, const std::string& flag, const std::string& text) try {
  return {flag + " " + text, geocoder.locate(text)};
} catch (const city::PlaceError& error) {
  throw std::runtime_error(fmt::format("{}: {}", flag, error.what()));
}

sim::Footing find_footing(const city::City& city, const End& end) {
  const geo::Vec2 wanted = city.projection.to_map(end.place);
  if (!city.about.extent.contains(wanted)) {
    throw std::runtime_error(
        fmt::format("{}: that is off the map, whose centre is {:.5f},{:.5f}. Give the latitude first, or name another "
                    "city with --city.",
                    end.said, city.about.centre.lat, city.about.centre.lon));
  }
  if (const auto footing = sim::footing_near(city, wanted)) return *footing;
  throw std::runtime_error(
      fmt::format("{}: that cannot be reached on foot, as no walkway within {} m is joined to the rest of the city. "
                  "Give a point on a street.",
                  end.said, sim::Footing::kFarthestM));
}

Json as_feature(const city::City& city, const sim::RouteLine& line) {
  const auto rounded = [](double value, double scale) { return std::round(value * scale) / scale; };
  Json coordinates = Json::array();
  double length_m = 0;
  geo::Vec2 last = to_map(city.ground.frame(), line.front().at);
  for (const sim::Bend& bend : line) {
    const geo::Vec2 at = to_map(city.ground.frame(), bend.at);
    const geo::LatLon place = city.projection.to_globe(at);
    coordinates.push_back({rounded(place.lon, 1e7), rounded(place.lat, 1e7)});
    length_m += distance(last, at);
    last = at;
  }
  if (coordinates.size() == 1) coordinates.push_back(Json(coordinates.front()));  // A LineString needs two.
  return {{"type", "Feature"},
          {"properties", {{"length_m", rounded(length_m, 100)}}},
          {"geometry", {{"type", "LineString"}, {"coordinates", coordinates}}}};
}

}  // namespace

void route(const config::Configuration& configuration, const RouteOptions& options) {
  check_end("--from", options.from);
  check_end("--to", options.to);
  const config::Settings settings = configuration.resolve();
  const city::City city = open_city(settings);
  if (city.walkways.nodes.empty()) {
    throw std::runtime_error(fmt::format(
        "{}: this city has no walkways, which routes need. Bake it again, from a map with streets: images give none.",
        settings.city.empty() ? city.about.name : settings.city));
  }
  city::Geocoder geocoder(city);
  const End from = locate_end(geocoder, "--from", options.from);
  const End to = locate_end(geocoder, "--to", options.to);
  const sim::Footing start = find_footing(city, from);
  const sim::Footing goal = find_footing(city, to);
  sim::Router router(city.walkways);
  const std::optional<sim::RouteLine> line = sim::walk_between(city, router, start, goal);
  if (!line) throw std::runtime_error(fmt::format("{} cannot be reached on foot. Give a point on a street.", to.said));
  fmt::print("{}\n", as_feature(city, *line).dump());
}

}  // namespace parisians::cli
