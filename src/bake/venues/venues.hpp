#pragma once

#include <functional>

#include "parisians/city/houses.hpp"
#include "parisians/city/venues.hpp"
#include "parisians/city/walkways.hpp"
#include "streets/street_shapes.hpp"

/// Places get their doors in two passes. Fronts are chosen before the ground is rasterised, as the raster needs their
/// thresholds. Steps and slots are laid out afterwards, as they must fit its cells.
namespace parisians::bake {

/// Where a place meets the street.
struct Front {
  uint32_t place = 0;
  geo::Vec2 at;
  geo::Vec2 out;        ///< The unit vector toward the street.
  bool walled = false;  ///< False for a front in the open air, which has no threshold.
  bool spare = false;   ///< Used only if no other front of the place can be reached.
};

/// The fronts, in the order of `places`: for each, none, one, or two for a museum, then a spare for a major building.
std::vector<Front> find_fronts(std::span<const city::Place> places, const StreetGraph& graph,
                               std::span<const city::Shape> land, const Obstacles& obstacles, const geo::Box& area,
                               base::ThreadPool& pool);

/// Adds the fronts' thresholds to `doors`, and walls up the houses' doors that a queue or a terrace would block.
void open_fronts(std::span<const Front> fronts, std::span<const city::Place> places, const geo::Box& area,
                 std::vector<geo::Vec2>& doors);

/// The finished venues, doors and slots. It owns the arrays that a city::Venues views.
struct VenueLists {
  std::vector<city::Venue> all;
  std::vector<city::Door> doors;
  std::vector<city::Slot> slots;

  [[nodiscard]] city::Venues view() const { return {all, doors, slots}; }
};

/// Fits doors and slots to the ground, keeping the doors whose step is `reachable`. Several threads call that at once.
/// Stairs and slots keep off the points of `track`.
VenueLists lay_out_venues(std::span<const Front> fronts, std::span<const city::Place> places,
                          const city::GroundMap& ground, geo::LineView track,
                          const std::function<bool(city::Point)>& reachable, base::ThreadPool& pool);

/// Sets each door's `dwellings` from its building's kind and size. Call it once the heights are known.
void count_dwellings(std::span<StreetDoor> doors, std::span<const city::Shape> land);

/// The arrays that a city::Houses views.
struct HouseLists {
  std::vector<city::HouseDoor> doors;
  std::vector<uint16_t> venue_components;

  [[nodiscard]] city::Houses view() const { return {doors, venue_components}; }
};

/// Keeps the doors that can be walked through, and that the walking network reaches.
HouseLists lay_out_houses(std::span<const StreetDoor> doors, const city::Venues& venues, const city::GroundMap& ground,
                          const city::Walkways& walkways, base::ThreadPool& pool);

}  // namespace parisians::bake
