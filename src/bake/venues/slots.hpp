#pragma once

#include "claims.hpp"
#include "parisians/city/venue_sizes.hpp"
#include "venues.hpp"

namespace parisians::bake {

/// Footways where one can stop without being in the traffic.
inline constexpr city::GroundSet kPaved{city::Ground::pavement, city::Ground::path, city::Ground::square};
/// kPaved, plus forecourts and gardens.
inline constexpr city::GroundSet kStandable{city::Ground::pavement, city::Ground::path, city::Ground::square,
                                            city::Ground::open, city::Ground::park};

/// Queries the ground raster's top level in map metres.
struct Floor {
  const city::GroundMap& ground;

  [[nodiscard]] city::Point point(geo::Vec2 at) const { return to_ground(ground.frame(), at); }
  [[nodiscard]] bool is(geo::Vec2 at, city::GroundSet set) const {
    return set.has(ground.at(city::Level::top, point(at).cell()));
  }
  /// Whether the line stays on `set`. Both directions are tested, as a line exactly through a cell's corner passes it
  /// on a different side each way.
  [[nodiscard]] bool clear(geo::Vec2 from, geo::Vec2 to, city::GroundSet set) const {
    return is_clear(ground, city::Level::top, point(from), point(to), set) &&
           is_clear(ground, city::Level::top, point(to), point(from), set) && is(from, set);
  }
};

/// A door fitted to the ground, in map metres: its front, the step outside it and the point inside.
struct Doorway {
  Front front;
  geo::Vec2 step;
  geo::Vec2 inside;
};

/// Lays out the queue, terrace or gathering that suits `kind` on free ground, and adds that ground to `claims`.
std::vector<city::Slot> lay_out_slots(const Doorway& door, city::PlaceKind kind, const Floor& floor, Claims& claims);

}  // namespace parisians::bake
