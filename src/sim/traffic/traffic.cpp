#include "parisians/sim/traffic/traffic.hpp"
#include "parisians/base/fetch.hpp"
#include "parisians/sim/traffic/junctions.hpp"

namespace parisians::sim {

using city::kNoTrack;

namespace {

constexpr size_t kFetchAhead = 8;

/// A step comes so seldom that it finds every cache cold. Each of these stages fetches what the one before led to.
void prefetch(const Roads& roads, std::span<const uint32_t> lanes) {
  const city::Lanes& map = roads.map;
  base::fetch(&roads.lanes[lanes[kFetchAhead]]);
  base::fetch(&map.lanes[lanes[kFetchAhead]]);
  base::fetch(&map.tracks[lanes[kFetchAhead]]);
  for (const Vehicle& vehicle : roads.lanes[lanes[6]].queue) {
    base::fetch(&vehicle);
    base::fetch(&vehicle.random);
  }
  if (const uint32_t turn = roads.lanes[lanes[4]].queue.front().turn; turn != kNoTrack) {
    base::fetch(&map.turns[turn]);
    base::fetch(&roads.turns[turn]);
    base::fetch(&map.tracks[map.track_of_turn(turn)]);
  }
  if (const uint32_t turn = roads.lanes[lanes[2]].queue.front().turn; turn != kNoTrack) {
    base::fetch(&roads.lanes[map.turns[turn].to]);
    base::fetch(&map.tracks[map.turns[turn].to]);
    base::fetch(&map.points[map.tracks[map.track_of_turn(turn)].first_point]);
    base::fetch(map.conflicts.data() + map.turns[turn].first_conflict);
  }
}

}  // namespace

Traffic::Traffic(const city::Lanes& map, config::Settings settings, uint64_t seed, TimeMs now)
    : roads(map),
      lights(map, now),
      fleet(roads, settings, seed, now),
      stretches(map),
      settings_(std::move(settings)),
      began_(now),
      stepped_(now - kDriveMs) {}

void Traffic::step(TimeMs now, double hour) {
  if (!is_due(now)) return;
  stepped_ = now;
  // These wait for the end of the step that earned them, or a turn would be free while a rear was still seen on it.
  for (const Chore& chore : chores_) do_chore(chore);
  chores_.clear();
  fleet.step(now, hour, settings_);
  lights.step(now, settings_);
  spread_word_of_jams(roads, now - began_);
  in_use_.clear();
  roads.for_lanes_in_use([&](uint32_t lane) { in_use_.push_back(lane); });
  for (size_t i = 0; i < in_use_.size(); ++i) {
    if (i + kFetchAhead < in_use_.size()) prefetch(roads, std::span(in_use_).subspan(i));
    const std::vector<Vehicle>& queue = roads.lanes[in_use_[i]].queue;
    for (size_t place = 0; place < queue.size(); ++place) {
      if (!queue[place].is_stand_in) drive(in_use_[i], place);
    }
  }
}

void Traffic::hear(std::span<const Plea> pleas, TimeMs now) {
  for (const Plea& plea : pleas) {
    if (plea.what == Plea::For::light) {
      lights.notice_walker(plea.track, now);
    } else if (plea.track < roads.lanes.size()) {
      roads.lanes[plea.track].hold({plea.from_m, plea.until, plea.what == Plea::For::gap}, now);
    } else {
      TimeMs& held_until = roads.turns[plea.track - roads.lanes.size()].held_until;
      held_until = std::max(held_until, plea.until);
    }
  }
}

void Traffic::do_chore(const Chore& chore) {
  const size_t place = roads.place_of(chore.lane, chore.id);
  if (chore.what == Chore::What::change_lane) return change_lane(chore.lane, place);
  Vehicle vehicle = roads.lanes[chore.lane].queue[place];
  roads.erase(chore.lane, place);
  if (chore.what != Chore::What::pass_on) {
    roads.lanes[chore.lane].booked_cm -= Roads::booking_of(vehicle);
    if (chore.what == Chore::What::end_change) return;
    ++figures_.trips;
    return fleet.take_back(vehicle, stepped_);
  }
  const uint32_t turn = std::exchange(vehicle.turn, kNoTrack);
  const uint32_t beyond = roads.map.turns[turn].to;
  --roads.turns[turn].claims;
  --roads.lanes[beyond].incoming;
  ++figures_.junctions_passed;
  vehicle.has_claim = false;
  vehicle.allowed_until_m = 0;
  vehicle.was_m = vehicle.front_m -= roads.length_m(chore.lane) + roads.length_m(roads.map.track_of_turn(turn));
  roads.insert(beyond, vehicle);
}

/// To whichever side has a safe gap and more free road ahead.
void Traffic::change_lane(uint32_t lane, size_t place) {
  const std::vector<Vehicle>& queue = roads.lanes[lane].queue;
  Vehicle vehicle = queue[place];
  const float free_m = place == 0 ? 0 : queue[place - 1].rear_m() - vehicle.front_m;
  const uint32_t other = roads.map.lanes[lane].beside[vehicle.random.below(2)];
  roads.lanes[lane].queue[place].random = vehicle.random;
  if (other == kNoTrack || !roads.map.tracks[other].admits(vehicle.kind) || !roads.has_room(other, vehicle)) return;
  const LaneState& there = roads.lanes[other];
  vehicle.front_m *= roads.length_m(other) / roads.length_m(lane);
  // The two lanes' metres may differ a little, hence the margins.
  const auto is_too_near = [&](const Vehicle& neighbour) {
    if (neighbour.front_m > vehicle.front_m)
      return neighbour.rear_m() - vehicle.front_m < std::max(free_m + 6, 4 + 1.2F * vehicle.speed_m_s);
    return vehicle.rear_m() - neighbour.front_m < 5 + 1.5F * neighbour.speed_m_s ||
           (neighbour.has_claim && neighbour.front_m < vehicle.front_m);
  };
  const auto is_live = [&](const Hold& hold) { return hold.until > stepped_; };
  if ((there.incoming > 0 && vehicle.rear_m() < 45) || std::ranges::any_of(there.queue, is_too_near) ||
      std::ranges::any_of(there.holds, is_live) || std::ranges::any_of(roads.lanes[lane].holds, is_live))
    return;
  roads.lanes[lane].queue[place].is_stand_in = true;
  vehicle.old_lane = lane;
  vehicle.allowed_until_m = 0;
  vehicle.turn = kNoTrack;
  vehicle.was_m = vehicle.change_began_m = vehicle.front_m;
  roads.insert(other, vehicle);
  roads.lanes[other].booked_cm += Roads::booking_of(vehicle);
  ++figures_.lane_changes;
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
