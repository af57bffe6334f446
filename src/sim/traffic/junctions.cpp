#include "parisians/sim/traffic/junctions.hpp"

namespace parisians::sim {

using city::Turn;

namespace {

constexpr float kPatienceS = 12;
constexpr float kLongWaitS = 75;
constexpr float kHardBrakingM_S2 = 3.2F;

void change_claim(RoadState& roads, Vehicle& vehicle, int by) {
  LaneState& beyond = roads.lanes[roads.map.turns[vehicle.turn].to];
  vehicle.has_claim = by > 0;
  roads.turns[vehicle.turn].claims += static_cast<uint32_t>(by);
  beyond.incoming += static_cast<uint32_t>(by);
  beyond.booked_cm += by * RoadState::booking_of(vehicle);
}

/// Whether `vehicle` gives way to the vehicle that wants the `other` turn. If both have stopped, the longer wait goes
/// first, which breaks any cycle of giving way. A moving stream keeps its right of way over a stopped vehicle only
/// until that vehicle has waited kPatienceS.
bool defers_to(const TurnState& other, const city::Conflict& conflict, const Vehicle& vehicle) {
  if (vehicle.waited_s > 2 && other.wanted_for_s > 2) {
    const float lead_s = other.wanted_for_s - vehicle.waited_s;
    return lead_s > 3 * kDriveS;
  }
  if (conflict.has_priority != 0) return vehicle.waited_s < kPatienceS;
  return other.wanted_for_s > kPatienceS;
}

/// Whether the vehicle may have room on the lane beyond its turn. Room that comes free is reserved for a vehicle that
/// has waited over kLongWaitS. Otherwise a bus would never win any from the cars, nor a side street from a main road.
bool gets_room(RoadState& roads, const Vehicle& vehicle, TimeMs now) {
  const uint32_t to = roads.map.turns[vehicle.turn].to;
  LaneState& beyond = roads.lanes[to];
  const bool is_promised = now - beyond.awaited <= kDriveMs && beyond.awaited_for_s > vehicle.waited_s + kDriveS;
  if (!is_promised && vehicle.waited_s > kLongWaitS) {
    beyond.awaited = now;
    beyond.awaited_for_s = vehicle.waited_s;
  }
  return roads.has_room(to, vehicle) &&
         (!is_promised || roads.fullness(to) * roads.length_m(to) + 22 < roads.length_m(to));
}

bool has_right_of_way(const RoadState& roads, const Vehicle& vehicle, TimeMs now) {
  return std::ranges::none_of(
      roads.map.conflicts_of(roads.map.turns[vehicle.turn]), [&](const city::Conflict& conflict) {
        const TurnState& other = roads.turns[conflict.turn];
        return (other.claims > 0 && !roads.is_clear(conflict.turn, static_cast<float>(conflict.clear_dm) / 10)) ||
               (now - other.wanted <= kDriveMs && defers_to(other, conflict, vehicle));
      });
}

}  // namespace

float liking_for(city::StreetClass street) {
  constexpr std::array kLikings{3.0F, 2.3F, 2.2F, 1.8F, 1.0F, 0.15F};
  return kLikings[std::min(static_cast<size_t>(street), kLikings.size() - 1)];
}

uint32_t choose_turn(const RoadState& roads, uint32_t lane, Vehicle& vehicle) {
  constexpr std::array kByWay{1.8F, 0.8F, 1.0F, 0.02F};
  const city::Lanes& map = roads.map;
  const auto kind = static_cast<size_t>(vehicle.kind);
  uint32_t chosen = city::kNoTrack;
  float total = 0;
  for (uint32_t number = map.lanes[lane].first_turn; number < map.lanes[lane].first_turn + map.lanes[lane].turn_count;
       ++number) {
    if (!map.tracks[map.track_of_turn(number)].admits(vehicle.kind)) continue;
    const Turn& turn = map.turns[number];
    const float dread = 1 + roads.lanes[turn.to].jam_s / 8;
    const float free = std::max(0.1F, 1 - roads.fullness(turn.to));
    float weight =
        liking_for(map.tracks[turn.to].kind) * kByWay[static_cast<size_t>(turn.way)] * free * free / (dread * dread);
    if (vehicle.trip_left_m <= 0) {
      weight *= map.lanes[turn.to].to_way_out_m[kind] < map.lanes[lane].to_way_out_m[kind] ? 40.0F : 1.0F;
    } else if (map.lanes[turn.to].way_out != city::Lane::Gate::none) {
      weight *= map.lanes[turn.to].way_out == city::Lane::Gate::parking ? 0.02F : 0.3F;
    }
    // A waiting driver takes whichever turn has room, which is what breaks a gridlocked ring of full lanes.
    if (vehicle.waited_s > 0 && !roads.has_room(turn.to, vehicle)) weight *= 1e-5F;
    total += weight;
    if (vehicle.random.unit() * total <= weight) chosen = number;
  }
  return chosen;
}

void spread_word_of_jams(RoadState& roads, TimeMs age) {
  constexpr int kStepsPerRound = 16;
  const auto share = static_cast<size_t>(age / kDriveMs % kStepsPerRound);
  const size_t count = roads.lanes.size();
  for (auto lane = static_cast<uint32_t>(count * share / kStepsPerRound); lane < count * (share + 1) / kStepsPerRound;
       ++lane) {
    LaneState& state = roads.lanes[lane];
    const city::Lane& road = roads.map.lanes[lane];
    float beyond_s = road.turn_count == 0 ? 0 : 1e9F;
    for (const city::Turn& turn : roads.map.turns.subspan(road.first_turn, road.turn_count))
      beyond_s = std::min(beyond_s, roads.lanes[turn.to].jam_s);
    const float own_s = state.queue.empty() ? 0 : std::min(1.0F, roads.fullness(lane)) * state.queue.front().waited_s;
    state.jam_s += 0.15F * (own_s + 0.9F * beyond_s - state.jam_s);
    if (state.jam_s < 0.01F) state.jam_s = 0;  // Arm flushes denormals to 0 and other processors do not.
  }
}

void negotiate(RoadState& roads, TrafficLights& lights, uint32_t lane, Vehicle& vehicle, bool is_next, TimeMs now) {
  const Turn& turn = roads.map.turns[vehicle.turn];
  const float line_m = roads.length_m(lane) - vehicle.front_m;
  const float speed = vehicle.speed_m_s;
  auto colour = TrafficLights::Colour::green;
  if (turn.control == Turn::Control::signal) {
    colour = lights.colour_of(turn);
    // Extend the green for a vehicle that waits only for the junction to clear, or it would never enter a wide
    // junction.
    const bool would_go = vehicle.waited_s == 0 || (is_next && roads.has_room(turn.to, vehicle));
    if (line_m < 15 + 4 * speed) lights.notice_vehicle(turn, line_m < 6 + 3 * speed && would_go, now);
  }
  if (vehicle.has_claim) {
    const bool can_stop = speed * speed < 2 * kHardBrakingM_S2 * (line_m - 0.3F) || speed < 1;
    if (!is_next || colour == TrafficLights::Colour::red || (colour == TrafficLights::Colour::amber && can_stop))
      change_claim(roads, vehicle, -1);
    return;
  }
  if (!is_next || line_m > 8 + 5 * speed) return;
  const bool has_room = gets_room(roads, vehicle, now);
  TurnState& state = roads.turns[vehicle.turn];
  if (has_room && vehicle.waited_s > 1.5F * kLongWaitS)
    state.driver_impatient_at = roads.lanes[turn.to].driver_impatient_at = now;
  if (colour != TrafficLights::Colour::green) return;
  if (turn.control == Turn::Control::stop && (line_m > 2 || speed > 0 || vehicle.waited_s < 0.7F)) return;
  if (!has_room) {
    if (vehicle.waited_s > 3 && vehicle.random.chance(0.3)) vehicle.turn = choose_turn(roads, lane, vehicle);
    return;
  }
  if (vehicle.waited_s > kLongWaitS) state.overdue_at = now;
  // Make walkers hold back, or new ones would step out each time that the last had crossed.
  if (vehicle.waited_s > kPatienceS) state.driver_impatient_at = now;
  const bool is_held = roads.is_mouth_held(turn.to, now);
  if (is_held && vehicle.waited_s > kPatienceS) roads.lanes[turn.to].driver_impatient_at = now;
  if (is_held || state.held_until > now) return;

  if (state.wanted != now) state.wanted_for_s = vehicle.waited_s;
  state.wanted = now;
  const float decide_m = speed * speed / (2 * vehicle.braking_m_s2) + 3 * kDriveS * speed + 3;
  const bool must_look = turn.control == Turn::Control::give_way && speed > 5;
  if (line_m > decide_m || must_look || !has_right_of_way(roads, vehicle, now)) return;
  state.wanted = kLongAgo;
  change_claim(roads, vehicle, 1);
}

}  // namespace parisians::sim
