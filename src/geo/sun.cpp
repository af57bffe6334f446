#include "parisians/geo/sun.hpp"

namespace parisians::geo {

Sun sun_at(LatLon place, double unix_s) {
  constexpr double kDegree = std::numbers::pi / 180;
  constexpr double kNoonOfJ2000 = 946728000;
  const double days = (unix_s - kNoonOfJ2000) / 86400;
  const double anomaly = (357.529 + 0.98560028 * days) * kDegree;
  const double longitude = (280.459 + 0.98564736 * days + 1.915 * std::sin(anomaly)) * kDegree;
  const double tilt = 23.437 * kDegree;
  const double declination = std::asin(std::sin(tilt) * std::sin(longitude));
  const double right_ascension = std::atan2(std::cos(tilt) * std::sin(longitude), std::cos(longitude));
  const double hour_angle = (280.46061837 + 360.98564736629 * days + place.lon) * kDegree - right_ascension;
  const double lat = place.lat * kDegree;
  const double height =
      std::asin(std::sin(lat) * std::sin(declination) + std::cos(lat) * std::cos(declination) * std::cos(hour_angle));
  const double from_south =
      std::atan2(std::sin(hour_angle), std::cos(hour_angle) * std::sin(lat) - std::tan(declination) * std::cos(lat));
  return {height / kDegree, from_south / kDegree + 180};
}

}  // namespace parisians::geo
