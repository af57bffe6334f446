#pragma once

#include "parisians/sim/traffic/traffic_lights.hpp"

/// Who may enter a junction. A driver claims the whole turn, and room in the lane beyond, before crossing the line, so
/// nobody ever has to wait inside one.
namespace parisians::sim {

/// At random, with a liking for main roads, for going straight on, and for lanes with room.
uint32_t choose_turn(const RoadState& roads, uint32_t lane, Vehicle& vehicle);

/// Updates a share of the lanes' `jam_s`. Word of a jam spreads back along the roads that can only lead into it, so
/// drivers turn off while they still can.
void spread_word_of_jams(RoadState& roads, TimeMs age);

/// Takes, keeps or gives up the claim of a vehicle that is before the line. `is_next` if all those ahead have theirs.
void negotiate(RoadState& roads, TrafficLights& lights, uint32_t lane, Vehicle& vehicle, bool is_next, TimeMs now);

}  // namespace parisians::sim
