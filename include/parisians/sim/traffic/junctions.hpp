#pragma once

#include "parisians/sim/traffic/traffic_lights.hpp"

/// Decides who may enter a junction. A driver claims the whole turn (the track through the junction), and room in the
/// lane beyond, before crossing the stop line, so no vehicle has to wait inside a junction.
namespace parisians::sim {

/// Picks a turn out of `lane` at random, favouring main roads, going straight on, and lanes with room.
uint32_t choose_turn(const RoadState& roads, uint32_t lane, Vehicle& vehicle);

/// Updates LaneState::jam_s for one slice of the lanes. The expected delay propagates back along the lanes that can
/// only lead into a jam, so drivers turn off while they still can.
void spread_word_of_jams(RoadState& roads, TimeMs age);

/// Takes, keeps or releases the claim of a vehicle that has not reached the stop line. `is_next` is true if every
/// vehicle ahead of it has a claim.
void negotiate(RoadState& roads, TrafficLights& lights, uint32_t lane, Vehicle& vehicle, bool is_next, TimeMs now);

}  // namespace parisians::sim
