#pragma once

#include <bit>
#include <vector>

#include <utility>
#include "parisians/base/random.hpp"
#include "parisians/city/lanes.hpp"
#include "parisians/messages/traffic.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// The time step of traffic. Car following gives the same result at any step under half a second.
inline constexpr TimeMs kDriveMs = 8 * kTickMs;
inline constexpr float kDriveS = static_cast<float>(kDriveMs) / 1000;
inline constexpr TimeMs kLongAgo = INT64_MIN / 2;

/// One vehicle on the road. It belongs to a lane from when its rear enters the lane until its rear has left the turn
/// beyond, so that the vehicle behind keeps following it even if the two take different turns.
struct Vehicle {
  using State = messages::VehicleView::State;

  uint32_t id = 0;
  uint32_t turn = city::kNoTrack;
  float front_m = 0;  ///< Distance along its lane at the end of the present step.
  float was_m = 0;    ///< `front_m` at the start of the step.
  float speed_m_s = 0;
  float waited_s = 0;   ///< Time spent stopped or crawling (under 0.5 m/s).
  float dawdled_s = 0;  ///< Time stopped since the road ahead cleared; see `delay_s`.
  float trip_left_m = 0;
  float allowed_m_s = 0;  ///< The road's speed limit, cached until `front_m` reaches `allowed_until_m`.
  float allowed_until_m = 0;

  float length_m = 0;
  float speed_factor = 1;  ///< The driver's top speed, as a multiple of the limit.
  float braking_m_s2 = 2;
  float gap_m = 2;    ///< The gap kept to the vehicle ahead when stopped.
  float delay_s = 0;  ///< The driver's reaction time in moving off.

  uint32_t old_lane = city::kNoTrack;  ///< During a lane change, the lane being left, where a stand-in holds its place.
  float change_began_m = 0;
  city::VehicleKind kind = city::VehicleKind::car;
  State state = State::stopped;
  bool has_claim = false;  ///< Whether it has reserved its turn, and room in the lane beyond.
  bool is_stand_in = false;
  base::Random random;

  [[nodiscard]] float rear_m() const { return front_m - length_m; }
  [[nodiscard]] float room_m() const { return length_m + gap_m; }
};

/// A stretch of lane that a walker is crossing or, if `is_request`, is waiting to cross.
struct LaneHold {
  float from_m = 0;
  TimeMs until = 0;
  bool is_request = false;
};

/// A walker's message to the traffic, raised in the parallel decisions and applied by Traffic::take_requests.
struct CrossingRequest {
  enum class Kind : uint8_t {
    right_of_way,  ///< The walker has stepped out, and drivers must stop.
    gap,           ///< The walker is waiting, and drivers should stop if they easily can.
    light,         ///< The walker is waiting at a signal, for a pedestrian phase.
    longer_light,  ///< The walker has stepped out of a queue at a signal.
  };

  Kind what = Kind::right_of_way;
  uint32_t track = 0;  ///< For the two that ask a light, the index of the signal instead.
  float from_m = 0;
  TimeMs until = 0;
};

/// A stretch of lane or turn that a puppet occupies, or that a tram or a train has been granted.
struct Blockage {
  uint32_t track = 0;
  float from_m = 0;
  float to_m = 0;
};

/// The vehicles, pedestrian holds and reservations on one lane.
struct LaneState {
  std::vector<Vehicle> queue;  ///< The foremost first.
  std::vector<LaneHold> holds;
  /// Length reserved by vehicles before the stop line, and by those with a claim on a turn into the lane.
  int32_t booked_cm = 0;
  uint32_t incoming = 0;  ///< How many vehicles have claimed a turn into this lane.
  TimeMs driver_impatient_at =
      kLongAgo;               ///< When a driver last lost patience with walkers crossing, who then hold back.
  TimeMs awaited = kLongAgo;  ///< When a vehicle that has waited long for room on this lane last asked for it.
  float awaited_for_s = 0;    ///< How long that vehicle had waited.
  float jam_s = 0;            ///< The rough delay to expect on this lane and on the best route beyond.
  /// The last stretch at which rails cross the lane, which a queue keeps clear. Both are 0 if there is none.
  float rails_from_m = 0;
  float rails_to_m = 0;

  /// Neighbouring tracks count as one crossing, as there is no room to wait between them.
  void add_rails(float from_m, float to_m) {
    constexpr float kLeastGapM = 6;
    if (to_m < rails_from_m - kLeastGapM) return;
    rails_from_m = rails_to_m == 0 || from_m > rails_to_m + kLeastGapM ? from_m : std::min(rails_from_m, from_m);
    rails_to_m = std::max(rails_to_m, to_m);
  }
  void hold(const LaneHold& stretch, TimeMs now) {
    std::erase_if(holds, [&](const LaneHold& old) { return old.until + kDriveMs < now; });
    holds.push_back(stretch);
  }
};

/// The claims on one turn through a junction, and the demand for it.
struct TurnState {
  TimeMs held_until = kLongAgo;  ///< Walkers block the turn until this time.
  TimeMs wanted = kLongAgo;      ///< When a vehicle last lacked only the right of way to take this turn.
  TimeMs driver_impatient_at =
      kLongAgo;                  ///< When a driver last lost patience with walkers crossing, who then hold back.
  TimeMs overdue_at = kLongAgo;  ///< When a driver who has waited very long last had a green light and room for it.
  float wanted_for_s = 0;        ///< How long the vehicle that set `wanted` had waited.
  uint32_t claims = 0;
};

/// The changing state of every lane and turn. `map` holds their fixed geometry.
struct RoadState {
  /// A hold this near the start of a lane keeps vehicles out of the junction before it.
  static constexpr float kMouthM = 32;
  static constexpr float kChangeM = 18;

  explicit RoadState(const city::Lanes& city_lanes)
      : map(city_lanes), lanes(map.lanes.size()), turns(map.turns.size()), in_use_(lanes.size() / 64 + 1) {}

  static int32_t booking_of(const Vehicle& vehicle) { return geo::round_int(vehicle.room_m() * 100); }
  [[nodiscard]] float length_m(uint32_t lane) const { return map.tracks[lane].length_m; }
  [[nodiscard]] float fullness(uint32_t lane) const {
    return static_cast<float>(lanes[lane].booked_cm) / 100 / length_m(lane);
  }
  [[nodiscard]] bool has_room(uint32_t lane, const Vehicle& vehicle) const {
    return lanes[lane].booked_cm == 0 ||
           static_cast<float>(lanes[lane].booked_cm + booking_of(vehicle)) / 100 < length_m(lane) + 0.5F;
  }
  [[nodiscard]] bool is_mouth_held(uint32_t lane, TimeMs now) const {
    return std::ranges::any_of(lanes[lane].holds,
                               [&](const LaneHold& hold) { return hold.until > now && hold.from_m < kMouthM; });
  }

  /// Whether every vehicle with a claim on `turn` is wholly past the point `along_m` along it.
  [[nodiscard]] bool is_clear(uint32_t turn, float along_m) const {
    const uint32_t lane = map.turns[turn].from;
    return std::ranges::all_of(lanes[lane].queue, [&](const Vehicle& vehicle) {
      return !vehicle.has_claim || vehicle.turn != turn || vehicle.was_m - vehicle.length_m > length_m(lane) + along_m;
    });
  }

  /// Inserts a vehicle into a lane's queue, in order of position. Does not update `booked_cm`.
  void insert(uint32_t lane, const Vehicle& vehicle) {
    std::vector<Vehicle>& queue = lanes[lane].queue;
    auto place = queue.end();
    while (place != queue.begin() && place[-1].front_m < vehicle.front_m) --place;
    queue.insert(place, vehicle);
    in_use_[lane / 64] |= uint64_t{1} << (lane % 64);
  }
  void erase(uint32_t lane, size_t place) {
    std::vector<Vehicle>& queue = lanes[lane].queue;
    queue.erase(queue.begin() + static_cast<std::ptrdiff_t>(place));
    if (!queue.empty()) return;
    queue = std::vector<Vehicle>();  // Free the memory, or every lane would in time keep capacity for its worst jam.
    in_use_[lane / 64] &= ~(uint64_t{1} << (lane % 64));
  }
  [[nodiscard]] size_t place_of(uint32_t lane, uint32_t id) const {
    return static_cast<size_t>(std::ranges::find(lanes[lane].queue, id, &Vehicle::id) - lanes[lane].queue.begin());
  }

  /// Visits the lanes that have vehicles, in order.
  template <class Visit>
  void for_lanes_in_use(Visit&& visit) const {
    for (size_t word = 0; word < in_use_.size(); ++word) {
      for (uint64_t bits = in_use_[word]; bits != 0; bits &= bits - 1)
        visit(static_cast<uint32_t>(word * 64) + static_cast<uint32_t>(std::countr_zero(bits)));
    }
  }

  const city::Lanes& map;
  std::vector<LaneState> lanes;
  std::vector<TurnState> turns;
  std::vector<Blockage> blockages;  ///< Sorted by track.

 private:
  std::vector<uint64_t> in_use_;
};

/// The weight of a class of street, for choosing turns and for the number and placing of vehicles.
float liking_for(city::StreetClass street);

}  // namespace parisians::sim
