#include "parisians/geo/climate.hpp"

#include "parisians/geo/heading.hpp"
#include "parisians/geo/noise.hpp"

namespace parisians::geo {
namespace {

constexpr double kYearDays = 365.2425;

/// Days since 1 January, or in the south since 2 July.
float day_of_season(double latitude, double day) {
  const double years = day / kYearDays + (latitude < 0 ? 0.5 : 0);
  return static_cast<float>((years - std::floor(years)) * kYearDays);
}

/// The cosine of a share of a turn. The temperature reaches the simulation, which must not depend on libm.
float cosine_of(double turns) { return -direction(turned(0, floor_int((turns - std::floor(turns)) * kFullTurn))).y; }

/// 1 in the warmest week, and -1 in the coldest.
float summer_of(double latitude, double day) {
  constexpr double kWarmestDay = 201;
  return cosine_of((day_of_season(latitude, day) - kWarmestDay) / kYearDays);
}

/// The weather of a moment, but for the snow that lies from before.
Weather air_at(LatLon place, double day) {
  const auto salt = static_cast<uint32_t>(16 * (round_int(place.lat) * 360 + round_int(place.lon)));
  const auto noise = [&](double period_h, uint32_t which) { return value_noise(day * 24 / period_h, 0, salt + which); };
  const auto latitude = static_cast<float>(std::abs(place.lat));
  const float temperate = smoothstep(22, 46, latitude);
  const float summer = summer_of(place.lat, day);
  // Winters are duller than summers, and the subtropics are dry.
  const float dry_belt = smoothstep(10, 22, latitude) * (1 - temperate);
  const float low = 0.62F * noise(34, 0) + 0.38F * noise(6, 1) - 0.035F * summer * temperate - 0.13F * dry_belt;
  const float falling = smoothstep(0.69F, 0.95F, low + 0.16F * (noise(1.1, 2) - 0.5F));
  Weather weather{.cloud = smoothstep(0.33F, 0.76F, low)};
  constexpr double kWarmestHour = 15;
  weather.temperature_c = normal_temperature_c(place.lat, day) + (3 + 11 * temperate) * (noise(100, 3) - 0.5F) +
                          (4.5F - 3 * weather.cloud + summer * temperate) * cosine_of(day - kWarmestHour / 24);
  (weather.temperature_c < 1 ? weather.snowfall : weather.rain) = std::sqrt(falling);
  // Fog forms on still mornings in the colder half of the year.
  constexpr double kFoggiestHour = 6.5;
  weather.fog = smoothstep(0.74F, 0.9F, noise(24, 4) - 0.13F * summer) * smoothstep(0.58F, 0.42F, low) *
                smoothstep(0, 0.8F, cosine_of(day - kFoggiestHour / 24)) * temperate;
  // The westerlies give way to the trade winds.
  const Vec2 toward{2 * temperate - 1 + 2 * (noise(50, 5) - 0.5F), 2.4F * (noise(50, 6) - 0.5F)};
  weather.wind_m_s = unit(toward) * ((1.5F + 6 * low * low) * (1 - 0.6F * weather.fog));
  return weather;
}

}  // namespace

float normal_temperature_c(double latitude, double day) {
  const auto degrees = static_cast<float>(std::abs(latitude));
  return 27 - 0.0059F * degrees * degrees + 0.165F * degrees * summer_of(latitude, day);
}

Weather made_up_weather(LatLon place, double day) {
  constexpr int kRememberedH = 14 * 24;
  Weather weather = air_at(place, day);
  const double last_hour = std::floor(day * 24);
  float lying = 0;
  for (int ago_h = kRememberedH; ago_h >= 0; --ago_h) {
    const Weather then = air_at(place, (last_hour - ago_h) / 24);
    const float gain = 0.9F * then.snowfall - 0.02F * std::max(then.temperature_c, 0.0F) - 0.3F * then.rain;
    lying = std::clamp(lying + gain * (ago_h > 0 ? 1 : static_cast<float>(day * 24 - last_hour)), 0.0F, 3.0F);
  }
  weather.snow_cover = std::min(lying, 1.0F);
  return weather;
}

Foliage foliage_on(double latitude, int day, float hardiness) {
  constexpr float kTropicDeg = 23.5F;
  const auto degrees = static_cast<float>(std::abs(latitude));
  if (degrees < kTropicDeg + 14 * hardiness) return {};
  // At 49°, buds open about 8 April and leaves fall about 17 November. Each degree further out shortens the summer.
  const float beyond = std::clamp(degrees - 49, -12.0F, 20.0F);
  const float budding = 97 + 3 * beyond - 20 * (hardiness - 0.5F);
  const float falling = 320 - 2.6F * beyond + 26 * (hardiness - 0.5F);
  const float now = day_of_season(latitude, day);
  return {.leaf = smoothstep(budding - 9, budding + 9, now) * smoothstep(falling + 12, falling - 12, now),
          .spring = now < budding - 9 ? 0 : smoothstep(budding + 23, budding + 10, now),
          .autumn = now > falling + 12 ? 0 : smoothstep(falling - 46, falling - 18, now)};
}

}  // namespace parisians::geo
