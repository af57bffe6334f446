#pragma once

#include <bit>
#include <vector>

#include <utility>
#include "parisians/base/random.hpp"
#include "parisians/city/lanes.hpp"
#include "parisians/messages/traffic.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// Drivers decide this often. Car following comes out the same at any step under half a second.
inline constexpr TimeMs kDriveMs = 8 * kTickMs;
inline constexpr float kDriveS = static_cast<float>(kDriveMs) / 1000;
inline constexpr TimeMs kLongAgo = INT64_MIN / 2;

/// It belongs to a lane from when its rear is on it until its rear has left the turn beyond, so that whoever follows it
/// keeps behind it whichever way each of them turns.
struct Vehicle {
  using State = messages::VehicleView::State;

  uint32_t id = 0;
  uint32_t turn = city::kNoTrack;
  float front_m = 0;  ///< From the start of its lane, at the end of the present step.
  float was_m = 0;    ///< The same at the step's start.
  float speed_m_s = 0;
  float waited_s = 0;   ///< Since it last moved.
  float dawdled_s = 0;  ///< Since the way cleared.
  float trip_left_m = 0;
  float allowed_m_s = 0;  ///< By the road, as far as `allowed_until_m`.
  float allowed_until_m = 0;

  float length_m = 0;
  float zeal = 1;  ///< Its top speed, as a share of the limit.
  float braking_m_s2 = 2;
  float gap_m = 2;    ///< To the vehicle ahead, when stopped.
  float delay_s = 0;  ///< In moving off.

  uint32_t old_lane = city::kNoTrack;  ///< While it changes lane. A stand-in keeps its place there.
  float change_began_m = 0;
  city::VehicleKind kind = city::VehicleKind::car;
  State state = State::stopped;
  bool has_claim = false;  ///< On its turn, and on room in the lane beyond.
  bool is_stand_in = false;
  base::Random random;

  [[nodiscard]] float rear_m() const { return front_m - length_m; }
  [[nodiscard]] float room_m() const { return length_m + gap_m; }
};

/// A stretch of lane that someone on foot is crossing, or wishes to.
struct LaneHold {
  float from_m = 0;
  TimeMs until = 0;
  bool is_request = false;
};

/// What someone on foot asks of the traffic.
struct CrossingRequest {
  enum class Kind : uint8_t {
    right_of_way,  ///< They have stepped out.
    gap,           ///< They wish to.
    light,         ///< The same, at a signal.
  };

  Kind what = Kind::right_of_way;
  uint32_t track = 0;  ///< Or the signal.
  float from_m = 0;
  TimeMs until = 0;
};

/// A stretch of lane or turn that a puppet is on. Unlike someone on foot, it gives no warning.
struct Blockage {
  uint32_t track = 0;
  float from_m = 0;
  float to_m = 0;
};

struct LaneState {
  std::vector<Vehicle> queue;  ///< The foremost first.
  std::vector<LaneHold> holds;
  int32_t booked_cm = 0;  ///< By those before its stop line, and those with a claim on a turn into it.
  uint32_t incoming = 0;
  TimeMs urged = kLongAgo;    ///< When a driver last lost patience with the people crossing.
  TimeMs awaited = kLongAgo;  ///< When someone who has long waited for room on it last did so.
  float awaited_for_s = 0;
  float jam_s = 0;  ///< The wait to expect on it and on the best way beyond, roughly.

  void hold(const LaneHold& stretch, TimeMs now) {
    std::erase_if(holds, [&](const LaneHold& old) { return old.until + kDriveMs < now; });
    holds.push_back(stretch);
  }
};

struct TurnState {
  TimeMs held_until = kLongAgo;
  TimeMs wanted = kLongAgo;  ///< When someone last needed nothing but the right of way.
  TimeMs urged = kLongAgo;
  float wanted_for_s = 0;
  uint32_t claims = 0;
};

/// Who is where on the lanes.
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

  /// Whether all who have a claim on a turn are wholly past a point of it.
  [[nodiscard]] bool is_clear(uint32_t turn, float along_m) const {
    const uint32_t lane = map.turns[turn].from;
    return std::ranges::all_of(lanes[lane].queue, [&](const Vehicle& vehicle) {
      return !vehicle.has_claim || vehicle.turn != turn || vehicle.was_m - vehicle.length_m > length_m(lane) + along_m;
    });
  }

  /// Puts a vehicle in its place in a lane's queue. It books nothing.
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
    queue = std::vector<Vehicle>();  // Or every lane would in time keep room for its worst jam.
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
  std::vector<Blockage> blockages;  ///< In the order of their tracks.

 private:
  std::vector<uint64_t> in_use_;
};

/// How much drivers like a class of street.
float liking_for(city::StreetClass street);

}  // namespace parisians::sim
