#include "still_weather.hpp"

#include "parisians/engine/weather_choice.hpp"
#include "parisians/net/weather_service.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/signals.hpp"

namespace parisians::cli {

StillWeather StillWeather::of(const config::Settings& settings, const city::City& city) {
  if (settings.weather == config::WeatherChoice::live) {
    const net::WeatherReport report = net::fetch_weather(net::weather_request(settings.weather_url, city.about.centre),
                                                         [] { return !platform::stop_requested(); });
    platform::stop_if_requested();
    if (report.weather) return {*report.weather, true};
    platform::say(report.fault);
  }
  return {engine::set_weather(settings.weather, city.about.centre, config::time_after(settings, 0).day)};
}

}  // namespace parisians::cli
