#include "parisians/sim/weather_response.hpp"

namespace parisians::sim {

using geo::smoothstep;

WeatherResponse WeatherResponse::to(const geo::Weather& weather) {
  const float wet = smoothstep(-0.2F, 0.5F, weather.rain) * (weather.rain > 0 ? 1.0F : 0.0F);
  const float cold = smoothstep(2, -14, weather.temperature_c);
  return {.staying_in = std::max({0.55F * wet, 0.35F * smoothstep(0, 0.6F, weather.snowfall), 0.35F * cold}),
          .terraces = smoothstep(0.2F, 0, weather.rain + weather.snowfall) * smoothstep(-1, 12, weather.temperature_c) *
                      (1 - weather.snow_cover),
          .haste = std::max(wet, 0.5F * cold)};
}

config::WorldSettings WeatherResponse::applied_to(config::WorldSettings settings) const {
  config::WalkSettings& walk = settings.walk;
  walk.speed *= 1 + 0.12 * haste;
  walk.pause_chance *= 1 - haste;
  walk.visit_chance = std::min(walk.visit_chance * (1 + 6 * staying_in), 1.0);
  walk.visit_s *= 1 + 4 * staying_in;
  return settings;
}

}  // namespace parisians::sim
