#include "parisians/geo/projection.hpp"

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"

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

std::optional<LatLon> parse_lat_lon(std::string_view text) {
  const std::vector<std::string_view> parts = base::split(text, ',');
  const auto degrees = [](std::string_view part) {
    return base::parse<double>(part.substr(part.starts_with('+') ? 1 : 0));
  };
  const auto lat = degrees(parts.front());
  const auto lon = degrees(parts.back());
  if (parts.size() != 2 || !lat || !lon || std::abs(*lat) > 90 || std::abs(*lon) > 180) return std::nullopt;
  return LatLon{*lat, *lon};
}

}  // namespace parisians::geo
