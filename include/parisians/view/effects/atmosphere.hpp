#pragma once

#include "parisians/config/groups.hpp"
#include "parisians/geo/weather.hpp"

namespace parisians::view {

/// How strongly each moving effect is drawn, from 0 to 1, and the clock that they move by. The strengths ease toward
/// what the weather and the settings ask for, so that nothing comes or goes at a stroke.
struct Atmosphere {
  float cloud = 0;    ///< The share of the sky, which is not eased to 0 when clouds are switched off.
  float shadows = 0;  ///< Of clouds.
  float fog = 0;
  float rain = 0;
  float snowfall = 0;
  float umbrellas = 0;
  float snow_prints = 0;
  float wavelets = 0;
  float wakes = 0;
  float spectacles = 0;
  geo::Vec2 wind_m_s;
  /// Real seconds, as rain that fell at the world's pace would not be calm. They stop while the world does.
  double time_s = 0;
  double drift_x_m = 0;  ///< How far the wind has blown the clouds.
  double drift_y_m = 0;

  /// With a `dt_s` of 0 at a `time_s` of 0, the strengths are taken up at once.
  void advance(const geo::Weather& weather, const config::EffectSettings& effects, double dt_s, bool is_running);
};

}  // namespace parisians::view
