#pragma once

#include "claims.hpp"
#include "parisians/city/venue_sizes.hpp"
#include "venues.hpp"

namespace parisians::bake {

/// Footways where one can stop without being in the traffic.
inline constexpr city::GroundSet kPaved{city::Ground::pavement, city::Ground::path, city::Ground::square};
/// The same, with forecourts and gardens.
inline constexpr city::GroundSet kStandable{city::Ground::pavement, city::Ground::path, city::Ground::square,
                                            city::Ground::open, city::Ground::park};

/// The ground, asked in metres.
struct Floor {
  const city::GroundMap& ground;

  [[nodiscard]] city::Point point(geo::Vec2 at) const { return to_ground(ground.frame(), at); }
  [[nodiscard]] bool is(geo::Vec2 at, city::GroundSet set) const {
    return set.has(ground.at(city::Level::top, point(at).cell()));
  }
  /// Both ways, as a line through the very corner of a cell passes it on a different side each way.
  [[nodiscard]] bool clear(geo::Vec2 from, geo::Vec2 to, city::GroundSet set) const {
    return is_clear(ground, city::Level::top, point(from), point(to), set) &&
           is_clear(ground, city::Level::top, point(to), point(from), set) && is(from, set);
  }
};

/// A door in metres.
struct Doorway {
  Front front;
  geo::Vec2 step;
  geo::Vec2 inside;
};

/// The queue, terrace or gathering that suits a kind of place, on ground that is still free, which it claims.
std::vector<city::Slot> lay_out_slots(const Doorway& door, city::PlaceKind kind, const Floor& floor, Claims& claims);

}  // namespace parisians::bake
