// One driver's step: the Intelligent Driver Model behind other vehicles, and constant braking for stop lines, bends and
// walkers.

#include "parisians/sim/traffic/junctions.hpp"
#include "parisians/sim/traffic/traffic.hpp"

namespace parisians::sim {

using city::kNoTrack;
using city::VehicleKind;

namespace {

constexpr float kKmh = 1 / 3.6F;
constexpr float kHeadwayS = 1.15F;
constexpr std::array kPullM_S2{1.6F, 1.0F, 1.0F};
constexpr float kCyclingM_S = 5.2F;
constexpr float kShortOfLineM = 0.5F;
constexpr float kShortOfWalkerM = 1.2F;
constexpr float kFarM = 1e6F;

void read_road(const city::Lanes& map, uint32_t lane, Vehicle& vehicle) {
  const city::Track& track = map.tracks[lane];
  if (track.slowest_kmh == track.limit_kmh && vehicle.front_m < track.length_m) {
    vehicle.allowed_m_s = static_cast<float>(track.limit_kmh) * kKmh;
    vehicle.allowed_until_m = track.length_m;
    return;
  }
  const city::Lanes::Spot spot = map.spot(lane, vehicle.turn, vehicle.front_m);
  vehicle.allowed_m_s = static_cast<float>(spot.stretch->speed_kmh) * kKmh;
  vehicle.allowed_until_m = vehicle.front_m + distance(spot.at, spot.stretch[1].at);
}

/// How far ahead of a vehicle's front the first of `zones` begins, on its lane, its turn or the lane beyond. Those that
/// end over `behind_m` behind the front are passed.
float first_zone_m(const RoadState& roads, std::span<const Blockage> zones, uint32_t lane, const Vehicle& vehicle,
                   float behind_m) {
  float nearest_m = kFarM;
  float start_m = -vehicle.front_m;
  const auto look_along = [&](uint32_t track) {
    for (const Blockage& blockage : std::ranges::equal_range(zones, track, {}, &Blockage::track)) {
      if (start_m + blockage.to_m > -behind_m) nearest_m = std::min(nearest_m, start_m + blockage.from_m);
    }
    start_m += roads.length_m(track);
  };
  look_along(lane);
  if (vehicle.turn == kNoTrack) return nearest_m;
  look_along(roads.map.track_of_turn(vehicle.turn));
  look_along(roads.map.turns[vehicle.turn].to);
  return nearest_m;
}

/// How far a vehicle that has chosen its turn must go to be wholly through the junction.
float through_junction_m(const RoadState& roads, uint32_t lane, const Vehicle& vehicle) {
  return roads.length_m(lane) - vehicle.front_m + roads.length_m(roads.map.track_of_turn(vehicle.turn)) +
         vehicle.room_m();
}

/// How far ahead a vehicle must stop: at a blockage, or where it gives way if it can still do so with ease. One that
/// is past the start of such a place on its own lane drives on, or it would trap those behind it there. Nor does it
/// give way inside a junction, where it would trap those who have to cross it: it stops at the line, or not at all.
float blocked_at_m(const Traffic& traffic, uint32_t lane, const Vehicle& vehicle) {
  const RoadState& roads = traffic.roads;
  const float blockage_m = roads.blockages.empty() ? kFarM : first_zone_m(roads, roads.blockages, lane, vehicle, 0);
  if (traffic.give_ways.empty()) return blockage_m;
  float give_way_m = first_zone_m(roads, traffic.give_ways, lane, vehicle, kFarM);
  if (vehicle.turn != kNoTrack && give_way_m < through_junction_m(roads, lane, vehicle))
    give_way_m = std::min(give_way_m, roads.length_m(lane) - vehicle.front_m);
  const bool can_stop = vehicle.speed_m_s * vehicle.speed_m_s < 6 * give_way_m;
  return can_stop ? std::min(blockage_m, give_way_m) : blockage_m;
}

/// How far ahead a vehicle stops so as not to queue on rails, if those ahead may leave it no room beyond them.
float short_of_rails_m(const RoadState& roads, uint32_t lane, size_t place) {
  const LaneState& state = roads.lanes[lane];
  const Vehicle& vehicle = state.queue[place];
  const float rails_m = state.rails_from_m - vehicle.front_m;
  if (vehicle.speed_m_s * vehicle.speed_m_s >= 6 * rails_m) return kFarM;
  float end_of_queue_m = roads.length_m(lane);
  for (const Vehicle& ahead : std::span(state.queue).first(place)) {
    if (ahead.speed_m_s == 0) end_of_queue_m = std::min(end_of_queue_m, ahead.front_m);
    if (ahead.speed_m_s == 0 || !ahead.has_claim) end_of_queue_m -= ahead.room_m();
  }
  const bool is_full = end_of_queue_m < std::min(state.rails_to_m + vehicle.length_m, roads.length_m(lane));
  return is_full ? rails_m - kShortOfWalkerM : kFarM;
}

/// The gap to the vehicle ahead. Two turns from one lane may part and meet again, so distances along different turns
/// are not quite comparable, and the gap is reduced by a margin.
float gap_m(const RoadState& roads, uint32_t lane, const Vehicle& vehicle, const Vehicle& ahead) {
  const float doubt_m =
      vehicle.turn == ahead.turn ? 0 : std::clamp(0.2F * (vehicle.front_m - roads.length_m(lane)), 0.0F, 6.0F);
  return ahead.rear_m() - vehicle.front_m - doubt_m;
}

}  // namespace

/// Collects every reason for one vehicle to slow down in this step. The strictest limit wins.
struct Traffic::DrivingLimits {
  const Vehicle& vehicle;
  float cruise_m_s = 0;
  float crowding = 0;  ///< The desired gap divided by the actual gap.
  float most_m_s = kFarM;
  float clear_m = kFarM;  ///< The vehicle moves no further than this, however hard it must brake.

  void follow(float gap_m, float speed_m_s) {
    const float speed = vehicle.speed_m_s;
    const float closing_m = speed * (speed - speed_m_s) / (2 * std::sqrt(kPullM_S2[0] * vehicle.braking_m_s2));
    crowding =
        std::max(crowding, (vehicle.gap_m + std::max(0.0F, speed * kHeadwayS + closing_m)) / std::max(gap_m, 0.1F));
    clear_m = std::min(clear_m, gap_m - 0.9F);
  }
  void slow_to(float speed_m_s, float within_m) {
    const float step = vehicle.braking_m_s2 * kDriveS;
    const float reach =
        std::sqrt(step * step + speed_m_s * speed_m_s + 2 * vehicle.braking_m_s2 * std::max(within_m, 0.0F));
    most_m_s = std::min(most_m_s, std::max(reach - step, speed_m_s));
  }
  void stop_within(float metres) {
    slow_to(0, metres);
    clear_m = std::min(clear_m, metres);
  }
};

void Traffic::drive(uint32_t lane, size_t place) {
  std::vector<Vehicle>& queue = roads.lanes[lane].queue;
  Vehicle& vehicle = queue[place];
  const city::Track& track = roads.map.tracks[lane];
  if (vehicle.front_m >= vehicle.allowed_until_m) read_road(roads.map, lane, vehicle);
  const float allowed_m_s = vehicle.allowed_m_s;
  DrivingLimits limits{
      vehicle,
      vehicle.speed_factor * (vehicle.kind == VehicleKind::bicycle ? std::min(allowed_m_s, kCyclingM_S) : allowed_m_s)};

  if (place > 0) limits.follow(gap_m(roads, lane, vehicle, queue[place - 1]), queue[place - 1].speed_m_s);
  if (place > 0 && roads.lanes[lane].rails_to_m > 0) limits.stop_within(short_of_rails_m(roads, lane, place));
  if (roads.map.lanes[lane].turn_count > 0) {
    look_at_junction(lane, place, limits);
  } else if (roads.map.lanes[lane].way_out == city::Lane::Gate::parking) {
    limits.slow_to(2, track.length_m - vehicle.front_m - 4);
  }
  look_for_walkers(lane, vehicle, limits);
  limits.stop_within(blocked_at_m(*this, lane, vehicle) - kShortOfWalkerM);
  if (vehicle.old_lane == kNoTrack) {
    move(lane, vehicle, limits);
  } else {
    std::vector<Vehicle>& old_queue = roads.lanes[vehicle.old_lane].queue;
    const size_t old_place = roads.place_of(vehicle.old_lane, vehicle.id);
    Vehicle& stand_in = old_queue[old_place];
    if (old_place > 0)
      limits.follow(old_queue[old_place - 1].rear_m() - stand_in.front_m, old_queue[old_place - 1].speed_m_s);
    look_for_walkers(vehicle.old_lane, stand_in, limits);
    move(lane, vehicle, limits);
    stand_in.was_m = stand_in.front_m;
    stand_in.front_m = vehicle.front_m * roads.length_m(vehicle.old_lane) / track.length_m;
    stand_in.speed_m_s = vehicle.speed_m_s;
  }
  defer_actions(lane, vehicle, limits);
}

void Traffic::look_at_junction(uint32_t lane, size_t place, DrivingLimits& limits) {
  std::vector<Vehicle>& queue = roads.lanes[lane].queue;
  Vehicle& vehicle = queue[place];
  const float line_m = roads.length_m(lane) - vehicle.front_m;
  const float speed = vehicle.speed_m_s;
  if (!vehicle.has_claim && line_m > 20 + 5 * speed + speed * speed / 4) return;
  if (vehicle.turn == kNoTrack) vehicle.turn = choose_turn(roads, lane, vehicle);
  // A vehicle whose path is blocked stays out of the junction, and in time picks another turn.
  const bool is_barred = blocked_at_m(*this, lane, vehicle) < through_junction_m(roads, lane, vehicle);
  if (is_barred && !vehicle.has_claim && vehicle.waited_s > 8) vehicle.turn = choose_turn(roads, lane, vehicle);
  if (line_m >= 0)
    negotiate(roads, lights, lane, vehicle, (place == 0 || queue[place - 1].has_claim) && !(is_barred && speed < 1),
              stepped_);
  if (!vehicle.has_claim) return limits.stop_within(line_m - kShortOfLineM);

  const city::Track& through = roads.map.tracks[roads.map.track_of_turn(vehicle.turn)];
  const uint32_t beyond = roads.map.turns[vehicle.turn].to;
  if (line_m >= 0)
    limits.slow_to(static_cast<float>(roads.map.points[through.first_point].speed_kmh) * kKmh * vehicle.speed_factor,
                   line_m);
  const std::vector<Vehicle>& ahead = roads.lanes[beyond].queue;
  if (!ahead.empty()) limits.follow(line_m + through.length_m + ahead.back().rear_m(), ahead.back().speed_m_s);
  limits.stop_within(line_m + through.length_m + roads.length_m(beyond) - kShortOfLineM);
}

void Traffic::look_for_walkers(uint32_t lane, const Vehicle& vehicle, DrivingLimits& limits) {
  LaneState& state = roads.lanes[lane];
  if (state.holds.empty()) return;
  std::erase_if(state.holds, [&](const LaneHold& hold) { return hold.until <= stepped_; });
  for (const LaneHold& hold : state.holds) {
    const float ahead_m = hold.from_m - vehicle.front_m;
    if (ahead_m < 0 || (hold.is_request && vehicle.speed_m_s * vehicle.speed_m_s > 5 * ahead_m)) continue;
    limits.stop_within(ahead_m - kShortOfWalkerM);
    if (vehicle.waited_s > 12 && ahead_m < 15) state.driver_impatient_at = stepped_;
  }
}

void Traffic::move(uint32_t lane, Vehicle& vehicle, const DrivingLimits& limits) {
  const float speed = vehicle.speed_m_s;
  const float haste = speed * speed / (limits.cruise_m_s * limits.cruise_m_s);
  const float pull = kPullM_S2[static_cast<size_t>(vehicle.kind)];
  const float acceleration =
      std::max(pull * (1 - haste * haste), -vehicle.braking_m_s2) - pull * limits.crowding * limits.crowding;
  float next = std::min({speed + std::max(acceleration, -7.0F) * kDriveS, limits.most_m_s, limits.clear_m / kDriveS});
  if (next < 0.12F) next = 0;
  vehicle.dawdled_s = speed == 0 && next > 0 ? vehicle.dawdled_s + kDriveS : 0;
  if (vehicle.dawdled_s > 0 && vehicle.dawdled_s <= vehicle.delay_s) next = 0;

  using State = Vehicle::State;
  const float change = (next - speed) / kDriveS;
  const State moving = change < -0.35F ? State::braking : (change > 0.2F ? State::accelerating : State::cruising);
  vehicle.state = next == 0 ? State::stopped : moving;
  vehicle.waited_s = next < 0.5F ? vehicle.waited_s + kDriveS : 0;
  vehicle.speed_m_s = next;
  vehicle.was_m = vehicle.front_m;
  vehicle.front_m += next * kDriveS;
  vehicle.trip_left_m -= next * kDriveS;
  const float line_m = roads.length_m(lane);
  if (vehicle.has_claim && vehicle.was_m <= line_m && vehicle.front_m > line_m)
    roads.lanes[lane].booked_cm -= RoadState::booking_of(vehicle);
  ++stats_.updates;
  stats_.driven_m += next * kDriveS;
  stats_.delay_s += kDriveS * std::max(0.0F, 1 - next / limits.cruise_m_s);
}

void Traffic::defer_actions(uint32_t lane, Vehicle& vehicle, const DrivingLimits& limits) {
  const city::Lane& road = roads.map.lanes[lane];
  const float line_m = roads.length_m(lane) - vehicle.front_m;
  const auto plan = [&](DeferredAction::What what) { deferred_.push_back({what, lane, vehicle.id}); };
  const auto is_in_tunnel = [&](float along_m) {
    return roads.map.spot(lane, kNoTrack, along_m).stretch->cover == city::Cover::tunnel;
  };
  if (vehicle.old_lane != kNoTrack) {
    if (vehicle.front_m - vehicle.change_began_m < RoadState::kChangeM) return;
    deferred_.push_back({DeferredAction::What::end_change, std::exchange(vehicle.old_lane, kNoTrack), vehicle.id});
  } else if (vehicle.has_claim) {
    if (-line_m - vehicle.length_m >= roads.length_m(roads.map.track_of_turn(vehicle.turn)))
      plan(DeferredAction::What::pass_on);
  } else if ((road.turn_count == 0 && line_m <= 0) || (vehicle.trip_left_m <= 0 && is_in_tunnel(vehicle.front_m) &&
                                                       is_in_tunnel(vehicle.rear_m() - vehicle.speed_m_s / 2))) {
    plan(DeferredAction::What::leave);
  } else if (vehicle.waited_s > kLastResortS && line_m < 3) {
    ++stats_.last_resorts;
    plan(DeferredAction::What::leave);
  } else if (limits.crowding > 0.45F && vehicle.kind == VehicleKind::car && road.beside[0] != road.beside[1] &&
             vehicle.speed_m_s > 2 && vehicle.rear_m() > 12 &&
             line_m > RoadState::kChangeM + 15 + 3 * vehicle.speed_m_s && vehicle.random.chance(0.2)) {
    plan(DeferredAction::What::change_lane);
  }
}

}  // namespace parisians::sim
