#pragma once

#include "parisians/sim/traffic/lights.hpp"

/// Who may enter a junction. A driver claims the whole turn, and room in the lane beyond, before crossing the line, so
/// nobody ever has to wait inside one.
namespace parisians::sim {

/// At random, with a liking for main roads, for going straight on, and for lanes with room.
uint32_t choose_turn(const Roads& roads, uint32_t lane, Vehicle& vehicle);

/// Takes, keeps or gives up the claim of a vehicle that is before the line. `is_next` if all those ahead have theirs.
void negotiate(Roads& roads, Lights& lights, uint32_t lane, Vehicle& vehicle, bool is_next, TimeMs now);

}  // namespace parisians::sim
