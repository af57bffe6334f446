#pragma once

#include "parisians/config/groups.hpp"
#include "parisians/geo/weather.hpp"

namespace parisians::sim {

/// How people answer to the weather. Each is from 0 to 1, and the defaults are those of a fine day.
struct WeatherResponse {
  float staying_in = 0;  ///< The share of needless outings that are called off, and of stays outdoors that move in.
  float terraces = 1;    ///< The share of those who would sit outside that still do.
  float haste = 0;

  friend bool operator==(const WeatherResponse&, const WeatherResponse&) = default;

  static WeatherResponse to(const geo::Weather& weather);
  /// `settings` with the walk that suits the weather: faster, with fewer pauses and longer visits indoors.
  [[nodiscard]] config::WorldSettings applied_to(config::WorldSettings settings) const;
};

}  // namespace parisians::sim
