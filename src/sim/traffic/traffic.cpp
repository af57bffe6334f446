#include "parisians/sim/traffic/traffic.hpp"
#include "parisians/base/check.hpp"
#include "parisians/base/prefetch.hpp"
#include "parisians/sim/puppet_bodies.hpp"
#include "parisians/sim/traffic/junctions.hpp"

namespace parisians::sim {

using city::kNoTrack;

namespace {

constexpr size_t kPrefetchAhead = 8;

/// Traffic steps so seldom that its data is always cold in the cache. Each stage here prefetches through the data that
/// the stage before has loaded.
void prefetch(const RoadState& roads, std::span<const uint32_t> lanes) {
  const city::Lanes& map = roads.map;
  base::prefetch(&roads.lanes[lanes[kPrefetchAhead]]);
  base::prefetch(&map.lanes[lanes[kPrefetchAhead]]);
  base::prefetch(&map.tracks[lanes[kPrefetchAhead]]);
  for (const Vehicle& vehicle : roads.lanes[lanes[6]].queue) {
    base::prefetch(&vehicle);
    base::prefetch(&vehicle.random);
  }
  if (const uint32_t turn = roads.lanes[lanes[4]].queue.front().turn; turn != kNoTrack) {
    base::prefetch(&map.turns[turn]);
    base::prefetch(&roads.turns[turn]);
    base::prefetch(&map.tracks[map.track_of_turn(turn)]);
  }
  if (const uint32_t turn = roads.lanes[lanes[2]].queue.front().turn; turn != kNoTrack) {
    base::prefetch(&roads.lanes[map.turns[turn].to]);
    base::prefetch(&map.tracks[map.turns[turn].to]);
    base::prefetch(&map.points[map.tracks[map.track_of_turn(turn)].first_point]);
    base::prefetch(map.conflicts.data() + map.turns[turn].first_conflict);
  }
}

}  // namespace

Traffic::Traffic(const city::City& city, const config::WorldSettings& settings, uint64_t seed, TimeMs now)
    : roads(city.lanes),
      lights(city.lanes, now),
      fleet(roads, settings, seed, now),
      stretches(city.lanes),
      city_(city),
      settings_(settings.traffic),
      began_(now),
      stepped_(now - kDriveMs) {}

void Traffic::step(const TickContext& tick) {
  const TimeMs now = tick.now;
  if (!is_due(now)) return;
  roads.blockages = puppet_blockages(tick.puppets, city_, stretches);
  roads.blockages.insert(roads.blockages.end(), closures.begin(), closures.end());
  std::ranges::sort(roads.blockages, {}, &Blockage::track);
  stepped_ = now;
  // Deferred actions wait for the end of the step that raised them, or a turn would be freed while a vehicle's rear was
  // still drawn on it.
  for (const DeferredAction& action : deferred_) run_deferred(action);
  deferred_.clear();
  fleet.step(now, tick.day, tick.hour, settings_);
  lights.step(now, settings_);
  spread_word_of_jams(roads, now - began_);
  in_use_.clear();
  roads.for_lanes_in_use([&](uint32_t lane) { in_use_.push_back(lane); });
  for (size_t i = 0; i < in_use_.size(); ++i) {
    if (i + kPrefetchAhead < in_use_.size()) prefetch(roads, std::span(in_use_).subspan(i));
    const std::vector<Vehicle>& queue = roads.lanes[in_use_[i]].queue;
    for (size_t place = 0; place < queue.size(); ++place) {
      if (!queue[place].is_stand_in) drive(in_use_[i], place);
    }
  }
}

void Traffic::take_requests(std::span<const CrossingRequest> requests, TimeMs now) {
  for (const CrossingRequest& request : requests) {
    if (request.what == CrossingRequest::Kind::light) {
      lights.notice_walker(request.track, request.until);
    } else if (request.what == CrossingRequest::Kind::longer_light) {
      lights.notice_crossing(request.track, now);
    } else if (request.track < roads.lanes.size()) {
      roads.lanes[request.track].hold({request.from_m, request.until, request.what == CrossingRequest::Kind::gap}, now);
    } else {
      TimeMs& held_until = roads.turns[request.track - roads.lanes.size()].held_until;
      held_until = std::max(held_until, request.until);
    }
  }
}

bool Traffic::can_all_stop_for(std::span<const Blockage> zones, const geo::Box& box) const {
  constexpr float kLongestStopM = 60;
  for (const uint32_t lane : lanes_near(box.grown(kLongestStopM))) {
    for (const Vehicle& vehicle : roads.lanes[lane].queue) {
      const float speed = vehicle.speed_m_s;
      float from_m = vehicle.was_m - vehicle.length_m;
      float to_m = vehicle.front_m + speed * speed / 5 + speed * kDriveS;
      const auto is_in = [&](uint32_t track) {
        const bool found = std::ranges::any_of(zones, [&](const Blockage& zone) {
          return zone.track == track && std::max(zone.from_m, 0.0F) < to_m && zone.to_m > from_m;
        });
        from_m -= roads.length_m(track);
        to_m -= roads.length_m(track);
        return found;
      };
      if (is_in(lane) || (vehicle.turn != kNoTrack && vehicle.has_claim &&
                          (is_in(roads.map.track_of_turn(vehicle.turn)) || is_in(roads.map.turns[vehicle.turn].to))))
        return false;
    }
  }
  return true;
}

void Traffic::run_deferred(const DeferredAction& action) {
  const size_t place = roads.place_of(action.lane, action.id);
  if (action.what == DeferredAction::What::change_lane) return change_lane(action.lane, place);
  PARISIANS_CHECK(place < roads.lanes[action.lane].queue.size(),
                  "a vehicle stays on its lane until its deferred action runs");
  Vehicle vehicle = roads.lanes[action.lane].queue[place];
  roads.erase(action.lane, place);
  if (action.what != DeferredAction::What::pass_on) {
    roads.lanes[action.lane].booked_cm -= RoadState::booking_of(vehicle);
    if (action.what == DeferredAction::What::end_change) return;
    ++stats_.trips;
    return fleet.take_back(vehicle, stepped_);
  }
  const uint32_t turn = std::exchange(vehicle.turn, kNoTrack);
  const uint32_t beyond = roads.map.turns[turn].to;
  PARISIANS_CHECK(vehicle.has_claim && roads.turns[turn].claims > 0,
                  "a vehicle passes a junction only on a turn that it has claimed");
  PARISIANS_CHECK(roads.lanes[beyond].incoming > 0, "a lane counts each vehicle that has claimed a turn into it");
  --roads.turns[turn].claims;
  --roads.lanes[beyond].incoming;
  ++stats_.junctions_passed;
  vehicle.has_claim = false;
  vehicle.allowed_until_m = 0;
  vehicle.was_m = vehicle.front_m -= roads.length_m(action.lane) + roads.length_m(roads.map.track_of_turn(turn));
  roads.insert(beyond, vehicle);
}

/// Picks a side at random, and moves there if that lane has a safe gap and more free road ahead.
void Traffic::change_lane(uint32_t lane, size_t place) {
  const std::vector<Vehicle>& queue = roads.lanes[lane].queue;
  Vehicle vehicle = queue[place];
  const float free_m = place == 0 ? 0 : queue[place - 1].rear_m() - vehicle.front_m;
  const uint32_t other = roads.map.lanes[lane].beside[vehicle.random.below(2)];
  roads.lanes[lane].queue[place].random = vehicle.random;
  if (other == kNoTrack || !roads.map.tracks[other].admits(vehicle.kind) || !roads.has_room(other, vehicle)) return;
  if (std::ranges::binary_search(roads.blockages, other, {}, &Blockage::track)) return;
  const LaneState& there = roads.lanes[other];
  vehicle.front_m *= roads.length_m(other) / roads.length_m(lane);
  // Distances along the two lanes may differ a little, hence the margins.
  const auto is_too_near = [&](const Vehicle& neighbour) {
    if (neighbour.front_m > vehicle.front_m)
      return neighbour.rear_m() - vehicle.front_m < std::max(free_m + 6, 4 + 1.2F * vehicle.speed_m_s);
    return vehicle.rear_m() - neighbour.front_m < 5 + 1.5F * neighbour.speed_m_s ||
           (neighbour.has_claim && neighbour.front_m < vehicle.front_m);
  };
  const auto is_live = [&](const LaneHold& hold) { return hold.until > stepped_; };
  if ((there.incoming > 0 && vehicle.rear_m() < 45) || std::ranges::any_of(there.queue, is_too_near) ||
      std::ranges::any_of(there.holds, is_live) || std::ranges::any_of(roads.lanes[lane].holds, is_live))
    return;
  roads.lanes[lane].queue[place].is_stand_in = true;
  vehicle.old_lane = lane;
  vehicle.allowed_until_m = 0;
  vehicle.turn = kNoTrack;
  vehicle.was_m = vehicle.change_began_m = vehicle.front_m;
  roads.insert(other, vehicle);
  roads.lanes[other].booked_cm += RoadState::booking_of(vehicle);
  ++stats_.lane_changes;
}

uint64_t Traffic::hash() const {
  uint64_t hash = lights.hash();
  roads.for_lanes_in_use([&](uint32_t lane) {
    for (const Vehicle& vehicle : roads.lanes[lane].queue) {
      hash = base::mix(hash, uint64_t{lane} << 32U | vehicle.id);
      hash = base::mix(hash, vehicle.random.state() + std::bit_cast<uint32_t>(vehicle.front_m));
    }
  });
  return hash;
}

}  // namespace parisians::sim
