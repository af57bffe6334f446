#pragma once

#include <functional>
#include <optional>
#include <string>

#include "parisians/geo/projection.hpp"
#include "parisians/geo/weather.hpp"
#include "parisians/net/repeating_job.hpp"

namespace parisians::net {

inline constexpr std::string_view kWeatherCredit = "Weather data by Open-Meteo.com (CC BY 4.0)";

/// What a request for the weather gave. With neither member, it has not been answered yet.
struct WeatherReport {
  std::optional<geo::Weather> weather;
  std::string fault;
};

/// The request to an Open-Meteo server for the weather at `place` now.
std::string weather_request(const std::string& server_url, geo::LatLon place);
/// Sends such a request, and waits at most 15 s. `is_wanted` is asked every second, and may end the wait.
WeatherReport fetch_weather(const std::string& request, const std::function<bool()>& is_wanted);

/// Repeats a request for the weather every 15 minutes.
class WeatherService : public RepeatingJob<WeatherReport> {
 public:
  WeatherService();
};

}  // namespace parisians::net
