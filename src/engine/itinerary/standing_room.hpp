#pragma once

#include <optional>

#include "parisians/city/city.hpp"

/// Where people can stand, out of the road.
namespace parisians::engine {

inline constexpr double kUsualSpacingM = 1.1;

/// Whether someone can walk there from the streets.
bool is_reached(const city::City& city, geo::Vec2 at);

/// The nearest pavement, path or square that is reached, within about 200 m.
std::optional<geo::Vec2> standing_room_near(const city::City& city, geo::Vec2 at);

/// `bearing` is in degrees clockwise from north. It takes no notice of the ground.
geo::Line straight_queue(geo::Vec2 head, double bearing, size_t count, float spacing_m);

/// These give fewer than `count` slots where there is no room for more.
geo::Line winding_queue(const city::GroundMap& ground, geo::Vec2 head, size_t count, float spacing_m);
geo::Line gathering(const city::GroundMap& ground, geo::Vec2 centre, size_t count, float spacing_m);

}  // namespace parisians::engine
