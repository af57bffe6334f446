#include "parisians/view/effects/atmosphere.hpp"

namespace parisians::view {

void Atmosphere::advance(const geo::Weather& weather, const config::EffectSettings& effects, double dt_s,
                         bool is_running) {
  constexpr double kFadeS = 3;
  // A change in the cover moves the edge of every shadow, which should be no faster than the wind moves it.
  constexpr double kCloudingS = 40;
  const auto ease = [&](float& value, float wanted, double over_s) {
    const float most = time_s == 0 ? 100 : static_cast<float>(dt_s / over_s);
    value += std::clamp(wanted - value, -most, most);
  };
  ease(cloud, weather.cloud, shadows > 0 ? kCloudingS : kFadeS);
  ease(shadows, effects.clouds && weather.cloud > 0 ? 1 : 0, kFadeS);
  ease(fog, effects.fog ? weather.fog : 0, kFadeS);
  ease(rain, effects.rain ? weather.rain : 0, kFadeS);
  ease(snowfall, effects.snowfall ? weather.snowfall : 0, kFadeS);
  ease(umbrellas, effects.umbrellas ? geo::smoothstep(0, 0.4F, weather.rain) : 0, kFadeS);
  ease(snow_prints, effects.snow_prints && effects.snow_cover ? weather.snow_cover : 0, kFadeS);
  ease(wavelets, effects.water ? 1 : 0, kFadeS);
  ease(wakes, effects.wakes ? 1 : 0, kFadeS);
  ease(spectacles, effects.spectacles ? 1 : 0, kFadeS);
  ease(wind_m_s.x, weather.wind_m_s.x, kFadeS);
  ease(wind_m_s.y, weather.wind_m_s.y, kFadeS);
  if (!is_running) return;
  time_s += dt_s;
  drift_x_m += wind_m_s.x * dt_s;
  drift_y_m += wind_m_s.y * dt_s;
}

}  // namespace parisians::view
