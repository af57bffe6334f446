#pragma once

#include <string_view>

#include "parisians/geo/vec.hpp"

namespace parisians::geo {

/// The weather over the whole city. The defaults are a mild, clear day. All but the last two are from 0 to 1.
struct Weather {
  float cloud = 0;  ///< The share of the sky.
  float rain = 0;   ///< 1 is a downpour.
  float snowfall = 0;
  float fog = 0;
  float snow_cover = 0;  ///< 1 hides the grass.
  float temperature_c = 15;
  Vec2 wind_m_s{3, -1};  ///< The way that it blows, on the map.

  friend bool operator==(const Weather&, const Weather&) = default;

  /// The same in coarse steps, as each change repaints the map and is a command to the world.
  [[nodiscard]] Weather rounded() const;
  /// "clear", "cloud", "rain", "snow" or "fog".
  [[nodiscard]] std::string_view name() const;
};

}  // namespace parisians::geo
