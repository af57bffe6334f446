#include "parisians/engine/weather_choice.hpp"

namespace parisians::engine {

using config::WeatherChoice;

geo::Weather set_weather(WeatherChoice choice, geo::LatLon place, int day) {
  const float normal_c = std::round(geo::normal_temperature_c(place.lat, day));
  switch (choice) {
    case WeatherChoice::cloud:
      return {.cloud = 0.6F, .temperature_c = normal_c, .wind_m_s = {5, -1}};
    case WeatherChoice::rain:
      return {.cloud = 1, .rain = 0.7F, .temperature_c = std::max(normal_c, 2.0F), .wind_m_s = {5, -1}};
    case WeatherChoice::snow:
      return {.cloud = 0.9F, .snowfall = 0.6F, .snow_cover = 1, .temperature_c = std::min(normal_c, -1.0F)};
    case WeatherChoice::fog:
      return {.fog = 0.8F, .temperature_c = normal_c, .wind_m_s = {1, 0}};
    default:
      return {.temperature_c = normal_c};
  }
}

geo::Weather running_weather(WeatherChoice choice, geo::LatLon place, platform::CivilTime time,
                             const std::optional<geo::Weather>& report) {
  if (choice == WeatherChoice::live && report) return *report;
  if (choice != WeatherChoice::live && choice != WeatherChoice::automatic) return set_weather(choice, place, time.day);
  return geo::made_up_weather(place, time.day + time.hour / 24).rounded();
}

}  // namespace parisians::engine
