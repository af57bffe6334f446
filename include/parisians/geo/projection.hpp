#pragma once

#include <optional>
#include <string_view>

#include "parisians/geo/vec.hpp"

namespace parisians::geo {

/// A geographic position, in degrees on WGS 84.
struct LatLon {
  double lat = 0;
  double lon = 0;

  friend bool operator==(const LatLon&, const LatLon&) = default;
};

/// Parses "48.85,2.35", in degrees.
std::optional<LatLon> parse_lat_lon(std::string_view text);

/// Converts between latitude and longitude and map metres. The projection is equirectangular and true to scale in both
/// directions at its centre, so a round building stays round at any latitude. 6 km north of Paris's centre, east-west
/// lengths are 0.1% too long.
class Projection {
 public:
  explicit Projection(LatLon centre = {});

  [[nodiscard]] Vec2 to_map(LatLon place) const;
  [[nodiscard]] LatLon to_globe(Vec2 point) const;
  [[nodiscard]] LatLon centre() const { return centre_; }

 private:
  LatLon centre_;
  double metres_per_lat_;
  double metres_per_lon_;
};

}  // namespace parisians::geo
