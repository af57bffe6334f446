#include "parisians/geo/projection.hpp"

namespace parisians::geo {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;
constexpr double kEquatorRadiusM = 6378137;
constexpr double kEccentricitySquared = 6.69437999014e-3;

double wrap_lon(double degrees) { return degrees > 180 ? degrees - 360 : (degrees < -180 ? degrees + 360 : degrees); }

}  // namespace

Projection::Projection(LatLon centre) : centre_(centre) {
  const double sine = std::sin(centre.lat * kRadiansPerDegree);
  const double w = 1 - kEccentricitySquared * sine * sine;
  metres_per_lat_ = kRadiansPerDegree * kEquatorRadiusM * (1 - kEccentricitySquared) / (w * std::sqrt(w));
  metres_per_lon_ = kRadiansPerDegree * kEquatorRadiusM * std::cos(centre.lat * kRadiansPerDegree) / std::sqrt(w);
}

Vec2 Projection::to_map(LatLon place) const {
  return {static_cast<float>(wrap_lon(place.lon - centre_.lon) * metres_per_lon_),
          static_cast<float>((centre_.lat - place.lat) * metres_per_lat_)};
}

LatLon Projection::to_globe(Vec2 point) const {
  return {centre_.lat - point.y / metres_per_lat_, wrap_lon(centre_.lon + point.x / metres_per_lon_)};
}

}  // namespace parisians::geo
