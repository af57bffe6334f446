#pragma once

#include <optional>

#include "parisians/city/city.hpp"

/// Finds spots off the road where walkers can stand, and lays out the slots of queues and waiting groups.
namespace parisians::engine {

inline constexpr double kUsualSpacingM = 1.1;

/// Whether `at` is walkable ground that connects to the walking network.
bool is_reached(const city::City& city, geo::Vec2 at);

/// The nearest spot on a pavement, path or square that passes `is_reached`, within about 200 m.
std::optional<geo::Vec2> standing_room_near(const city::City& city, geo::Vec2 at);

/// Slots in a straight line from `head`, ignoring obstacles. `bearing` is in degrees clockwise from north.
geo::Line straight_queue(geo::Vec2 head, double bearing, size_t count, float spacing_m);

/// A queue that bends round obstacles, and a group in rings round `centre`. Both return fewer than `count` slots if
/// they run out of room.
geo::Line winding_queue(const city::GroundMap& ground, geo::Vec2 head, size_t count, float spacing_m);
geo::Line gathering(const city::GroundMap& ground, geo::Vec2 centre, size_t count, float spacing_m);

}  // namespace parisians::engine
