#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "parisians/geo/projection.hpp"
#include "parisians/geo/weather.hpp"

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

/// Repeats a request for the weather every 15 minutes, on a thread of its own. No call but the destructor waits.
class WeatherService {
 public:
  WeatherService() = default;
  ~WeatherService();
  WeatherService(const WeatherService&) = delete;
  WeatherService& operator=(const WeatherService&) = delete;

  /// A new request is sent at once, and forgets the last report. An empty one stops the asking.
  void keep_asking(const std::string& request);
  [[nodiscard]] WeatherReport latest() const;

 private:
  void run();

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::string request_;
  WeatherReport latest_;
  bool stopping_ = false;
  std::thread thread_;  ///< Started by the first request.
};

}  // namespace parisians::net
