// One request to Open-Meteo, and what its reply means.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "parisians/net/download/http.hpp"
#include "parisians/net/error.hpp"
#include "parisians/net/weather_service.hpp"
#include "parisians/platform/clock.hpp"

namespace parisians::net {
namespace {

constexpr size_t kLargestWeatherReplyBytes = 64U << 10U;
constexpr int kLongestWeatherWaitS = 15;

geo::Weather weather_of(const nlohmann::json& current) {
  const auto field = [&](const char* key, double least, double most) -> std::optional<float> {
    const auto found = current.find(key);
    if (found == current.end() || !found->is_number() || *found < least || *found > most) return std::nullopt;
    return found->get<float>();
  };
  const auto code = field("weather_code", 0, 99);
  const auto temperature_c = field("temperature_2m", -90, 60);
  if (!code || !temperature_c) throw NetError("its reply has no usable weather_code and temperature_2m");
  const auto is_code = [&](float first, float last) { return *code >= first && *code <= last; };
  const bool snows = is_code(71, 77) || is_code(85, 86);
  // Sums look back over `interval`. 4 mm of water in an hour is heavy, and a code for a fall counts even with no sum.
  const float mm_per_h = field("precipitation", 0, 1000).value_or(0) * 3600 / field("interval", 1, 1e5).value_or(900);
  const float falling = *code >= 51 ? std::max(std::sqrt(mm_per_h / 4), is_code(51, 57) ? 0.2F : 0.4F) : 0;
  const float overcast = field("cloud_cover", 0, 100).value_or(std::min(*code, 3.0F) * 33) / 100;
  const float from_radians = field("wind_direction_10m", 0, 360).value_or(270) * geo::kPi / 180;
  const float wind_m_s = std::min(field("wind_speed_10m", 0, 500).value_or(10) / 3.6F, 15.0F);
  constexpr float kWhiteM = 0.02F;
  const float lying = field("snow_depth", 0, 100).value_or(snows ? kWhiteM : 0) / kWhiteM;
  return geo::Weather{.cloud = falling > 0 ? std::max(overcast, 0.8F) : overcast,
                      .rain = snows ? 0 : falling,
                      .snowfall = snows ? falling : 0,
                      .fog = is_code(45, 48) ? 0.8F : 0,
                      .snow_cover = std::max(lying, snows && *temperature_c < 1 ? 0.5F : 0),
                      .temperature_c = *temperature_c,
                      .wind_m_s = geo::polar(from_radians + geo::kPi / 2) * wind_m_s}
      .rounded();
}

}  // namespace

std::string weather_request(const std::string& server_url, geo::LatLon place) {
  // Two decimals are a kilometre, which is finer than any forecast.
  return fmt::format(
      "{}{}latitude={:.2f}&longitude={:.2f}&current=temperature_2m,precipitation,snow_depth,weather_code,cloud_cover,"
      "wind_speed_10m,wind_direction_10m",
      server_url, server_url.find('?') == std::string::npos ? '?' : '&', place.lat, place.lon);
}

WeatherReport fetch_weather(const std::string& request, const std::function<bool()>& is_wanted) try {
  const double deadline_s = platform::uptime_s() + kLongestWeatherWaitS;
  std::string body;
  const http::Outcome outcome = http::send(
      {.url = request, .stall_s = 2 * int64_t{kLongestWeatherWaitS}},
      [&](const http::Head& /*head*/, std::string_view more) {
        if (body.append(more).size() > kLargestWeatherReplyBytes) throw NetError("its reply is over 64 kB");
      },
      [&] {
        if (platform::uptime_s() > deadline_s || !is_wanted())
          throw NetError(fmt::format("it did not answer within {} s", kLongestWeatherWaitS));
      });
  if (!outcome.fault.empty()) throw NetError(outcome.fault);
  if (outcome.head.status != 200) throw NetError(fmt::format("it answered with status {}", outcome.head.status));
  const auto reply = nlohmann::json::parse(body, nullptr, false);
  if (!reply.contains("current")) throw NetError(body.empty() ? "its reply is empty" : "its reply is no forecast");
  return {weather_of(reply["current"])};
} catch (const NetError& error) {
  return {.fault = fmt::format("no live weather from {}: {}. Check the network and weather_url.",
                               http::host_of(request), error.what())};
}

}  // namespace parisians::net
