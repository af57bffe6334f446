#include "parisians/geo/weather.hpp"

namespace parisians::geo {

Weather Weather::rounded() const {
  const auto tenths = [](float share) { return std::round(clamp01(share) * 10) / 10; };
  return {tenths(cloud),
          tenths(rain),
          tenths(snowfall),
          tenths(fog),
          tenths(snow_cover),
          std::round(temperature_c),
          {std::round(wind_m_s.x), std::round(wind_m_s.y)}};
}

std::string_view Weather::name() const {
  if (snowfall > 0) return "snow";
  if (rain > 0) return "rain";
  if (fog > 0.25F) return "fog";
  return cloud > 0.25F ? "cloud" : "clear";
}

}  // namespace parisians::geo
