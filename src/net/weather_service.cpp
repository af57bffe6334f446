#include "parisians/net/weather_service.hpp"

namespace parisians::net {
namespace {

/// A kiosk often starts before its network, so the first tries after a failure come sooner.
constexpr Backoff kWeatherBackoff{std::chrono::minutes(15), std::chrono::minutes(1), std::chrono::minutes(15)};

bool ask_for_weather(const WeatherService::Attempt& attempt) {
  const WeatherReport report = fetch_weather(attempt.url(), [&] { return attempt.is_wanted(); });
  attempt.report(report);
  return report.fault.empty();
}

}  // namespace

WeatherService::WeatherService() : RepeatingJob(kWeatherBackoff, ask_for_weather) {}

}  // namespace parisians::net
