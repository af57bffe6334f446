#include "parisians/sim/transit/trams.hpp"

#include <bit>

namespace parisians::sim {

using city::PathStep;
using Claim = RightOfWay::Claim;

namespace {

constexpr city::CraftSpec kTram = city::spec_of(city::Craft::tram);
/// With the swing of its ends in a bend.
constexpr float kTramHalfWidthM = kTram.width_m / 2 + 0.15F;
constexpr float kTramFadeS = 4;
/// Walkers are warned off this many steps beyond what a tram has asked for.
constexpr uint32_t kWarningSteps = 6;

/// The least cosine between a lane and the track at which their traffic follows one another.
constexpr float kSameWay = 0.5F;

constexpr float kPatienceWithCarsS = 4;
constexpr float kPatienceWithTramsS = 30;

/// Whether a tram whose patience ran out `since_s` ago holds others back. It relents now and then, since those whom it
/// holds back may be blocking those who are in its way.
bool insists(float since_s) { return since_s > 0 && static_cast<int>(since_s) % 110 < 95; }

uint32_t last_step_of(const city::Service& service) { return service.steps.first + service.steps.count - 1; }
uint32_t step_before(const city::Service& service, float along_m) {
  return std::min(service.steps.first + static_cast<uint32_t>(std::max(along_m, 0.0F) / PathStep::kStepM),
                  last_step_of(service));
}
uint32_t step_after(const city::Service& service, float along_m) {
  return std::min(step_before(service, along_m) + 1, last_step_of(service));
}

}  // namespace

Trams::Trams(const city::City& city, Dispatcher& dispatcher, RightOfWay& right_of_way, TrafficLights& lights)
    : TransitSystem(city, false),
      dispatcher_(dispatcher),
      right_of_way_(right_of_way),
      lights_(lights),
      dispatched_(transit_.services.size()) {
  for (const city::Service& service : transit_.services) {
    if (service.craft == city::Craft::tram && dispatcher.has_any(service.craft))
      right_of_way.mark_rails(service, kTramHalfWidthM);
  }
}

bool Trams::place(uint32_t service, float along_m, TimeMs now) {
  const city::Service& line = transit_.services[service];
  const uint32_t tail = step_before(line, along_m - line.length_m() / 2);
  Claim claim{tail, tail, step_after(line, along_m + line.length_m() / 2), kTramHalfWidthM};
  claim.wanted = piece_after(claim.wanted - 1, last_step_of(line));
  const uint32_t reserved = block_of(claim, line);
  if (claim.wanted == last_step_of(line) || !is_clear_of_trams(0, {tail, reserved}) ||
      !right_of_way_.is_clear_of_cars(claim) || !right_of_way_.is_clear_of_walkers(claim, now))
    return false;
  claim.granted = claim.wanted;
  const auto calls = transit_.calls_of(line);
  trams_.push_back({.id = dispatcher_.enter(service),
                    .claim = claim,
                    .reserved = reserved,
                    .along_m = along_m,
                    .was_m = along_m,
                    .shown = stepped_ ? 0.0F : 1.0F,
                    .next_call = static_cast<uint32_t>(
                        std::ranges::lower_bound(calls, along_m, {}, &city::Call::along_m) - calls.begin())});
  return true;
}

/// A departure waits for the start of its path to clear, until the next is due.
void Trams::dispatch(uint32_t service, const TickContext& tick) {
  const city::Service& line = transit_.services[service];
  const int64_t due = departure_before(line, tick.now);
  const auto runs = [&](int64_t departure) {
    return dispatcher_.has_room(line.craft) && dispatcher_.is_wanted(service, departure, tick.hour);
  };
  if (stepped_) {
    if (dispatched_[service] < due && (!runs(due) || place(service, line.length_m() / 2, tick.now)))
      dispatched_[service] = due;
    return;
  }
  dispatched_[service] = due;
  for (int64_t departure = due;; --departure) {
    const float gone_s = static_cast<float>(tick.now - time_of_departure(line, departure)) / 1000;
    const float along_m = line.length_m() / 2 + gone_s * kUsualTramSpeedMS;
    if (along_m > transit_.path_of(line).length_m()) return;
    for (int tries = 0; tries < 8 && runs(departure); ++tries) {
      if (place(service, along_m + 12 * static_cast<float>(tries), tick.now)) break;
    }
  }
}

bool Trams::is_no_place_to_stop(uint32_t step) {
  return std::ranges::any_of(right_of_way_.overlaps_at(step, kTramHalfWidthM),
                             [](const RightOfWay::Overlap& overlap) { return overlap.alignment < kSameWay; });
}

uint32_t Trams::piece_after(uint32_t from, uint32_t last) {
  constexpr uint32_t kMostSteps = 400;
  constexpr uint32_t kTailSteps = 14;
  constexpr uint32_t kWidestRoadSteps = 24;
  uint32_t end = from + 1;
  if (!is_no_place_to_stop(from)) return end;
  last = std::min(last, from + kMostSteps);
  for (uint32_t step = from; step < end; ++step) {
    const bool is_on_road = is_no_place_to_stop(step);
    if (is_on_road && step + 1 < last && is_no_place_to_stop(step + 1)) end = std::max(end, step + 2);
    for (uint32_t later = end; later < std::min(last, step + kTailSteps); ++later) {
      // A tram that waited in the middle of a dual carriageway would stop cars on the track of one that comes the other
      // way. Only near crossings are joined, as cars seldom leave a long piece clear all at once.
      const bool is_next_road = is_on_road && later < from + kWidestRoadSteps && is_no_place_to_stop(later);
      if (is_next_road || meet_one_queue(step, later)) end = later + 1;
    }
  }
  return end;
}

bool Trams::meet_one_queue(uint32_t step, uint32_t later) {
  const auto queue_of = [&](const RightOfWay::Overlap& overlap) {
    const uint32_t track = overlap.blockage.track;
    return track < city_.lanes.lanes.size() ? track : city_.lanes.turns[track - city_.lanes.lanes.size()].from;
  };
  const auto firsts = right_of_way_.overlaps_at(step, kTramHalfWidthM);
  return std::ranges::any_of(right_of_way_.overlaps_at(later, kTramHalfWidthM), [&](const RightOfWay::Overlap& second) {
    return second.alignment < kSameWay && std::ranges::find(firsts, queue_of(second), queue_of) != firsts.end();
  });
}

uint32_t Trams::block_of(const Claim& piece, const city::Service& service) {
  const uint32_t length = static_cast<uint32_t>(service.length_m() / PathStep::kStepM) + 2;
  uint32_t end = piece.wanted;
  for (uint32_t step = piece.granted; step < end; ++step) {
    if (transit_.steps[step].is(PathStep::kContested) || is_no_place_to_stop(step))
      end = std::min(std::max(end, step + length), last_step_of(service));
  }
  return end;
}

/// A tram goes with the traffic that runs its way. Where none does, it needs a red light for all that crosses it, and
/// asks for one as a walker would.
bool Trams::has_green(Tram& tram, const Claim& piece, uint32_t last, TimeMs now) {
  constexpr uint32_t kJunctionSteps = 10;
  std::optional<uint32_t> signal;
  const city::Turn* alongside = nullptr;
  bool is_crossed = false;
  for (uint32_t step = piece.granted; step < std::min(piece.wanted + (signal ? kJunctionSteps : 0), last); ++step) {
    for (const auto& [blockage, alignment] : right_of_way_.overlaps_at(step, kTramHalfWidthM)) {
      if (blockage.track < city_.lanes.lanes.size()) continue;
      const city::Turn& turn = city_.lanes.turns[blockage.track - city_.lanes.lanes.size()];
      if (turn.control != city::Turn::Control::signal || turn.signal == tram.signal ||
          turn.signal != signal.value_or(turn.signal))
        continue;
      signal = turn.signal;
      if (alongside == nullptr && alignment > 0.85F && blockage.from_m < 4) alongside = &turn;
      is_crossed = is_crossed || (std::abs(alignment) < 0.7F && turn.way == city::Turn::Way::straight &&
                                  lights_.colour_of(turn) != TrafficLights::Colour::red);
    }
  }
  if (!signal) return true;
  if (alongside != nullptr) {
    lights_.notice_vehicle(*alongside, true, now);
  } else if (is_crossed) {
    lights_.notice_walker(*signal, now);
  }
  const bool is_green =
      alongside != nullptr ? lights_.colour_of(*alongside) == TrafficLights::Colour::green : !is_crossed;
  if (is_green) tram.signal = *signal;
  return is_green;
}

bool Trams::are_apart(Stretch mine, Stretch theirs) const {
  constexpr float kApartM = kTram.width_m + 0.15F;
  const auto steps = static_cast<float>(mine.last - mine.first + theirs.last - theirs.first + 2);
  if (distance(transit_.steps[theirs.first].at, transit_.steps[mine.first].at) > steps * PathStep::kStepM) return true;
  for (const PathStep& step : transit_.steps.subspan(mine.first, mine.last + 1 - mine.first)) {
    for (uint32_t other = theirs.first; other < theirs.last; ++other) {
      const PathStep& from = transit_.steps[other];
      const PathStep& to = transit_.steps[other + 1];
      if ((from.layer == step.layer || to.layer == step.layer) &&
          distance(geo::nearest_on_segment(from.at, to.at, step.at), step.at) <
              kApartM + step.swing_m() + from.swing_m())
        return false;
    }
  }
  return true;
}

bool Trams::is_clear_of_trams(uint32_t id, Stretch wanted) const {
  return std::ranges::all_of(trams_, [&](const Tram& other) {
    return other.id == id || are_apart(wanted, {other.claim.first, other.reserved});
  });
}

/// One that is already in the awaited stretch goes on, as that is the only way to clear it.
bool Trams::gives_way(const Tram& tram, Stretch wanted) const {
  return std::ranges::any_of(trams_, [&](const Tram& other) {
    const Stretch awaited{other.reserved, other.awaited};
    return other.awaited > other.reserved && other.stalled_s > tram.stalled_s && !are_apart(wanted, awaited) &&
           are_apart({tram.claim.first, tram.reserved}, awaited);
  });
}

void Trams::extend(Tram& tram, float wanted_m, TimeMs now) {
  const city::Service& service = service_for(tram.id);
  const uint32_t last = last_step_of(service);
  Claim& claim = tram.claim;
  while (claim.granted < step_after(service, wanted_m)) {
    const Claim piece{claim.first, claim.granted, piece_after(claim.granted, last), kTramHalfWidthM};
    Tram cleared = tram;
    // People may cross in front of a tram that something else holds up.
    claim.wanted = claim.granted;
    if (piece.wanted > tram.reserved) cleared.reserved = block_of(piece, service);
    const Stretch more{tram.reserved + 1, cleared.reserved};
    const bool is_next = more.last < more.first || (is_clear_of_trams(tram.id, more) && !gives_way(tram, more));
    const bool has_turn =
        has_green(cleared, piece, last, now) && is_next && !right_of_way_.is_owed_to_driver(piece, now);
    const bool is_barred = has_turn && !right_of_way_.is_clear_of_cars(piece);
    if (tram.speed_m_s == 0 && (is_barred || tram.barred_s > 0)) tram.barred_s += kDriveS;
    const bool is_overdue = insists(tram.stalled_s - kPatienceWithTramsS);
    if (is_overdue) tram.awaited = cleared.reserved;
    if (tram.barred_s > kPatienceWithCarsS) claim.asked = piece.wanted;
    // A green light may be too short for people to clear the track, so an overdue tram warns them off beforehand.
    if (is_overdue && is_next && tram.stalled_s > 2 * kPatienceWithTramsS) claim.wanted = piece.wanted;
    if (!has_turn || is_barred) return;
    claim.wanted = piece.wanted;
    if (!right_of_way_.is_clear_of_walkers(piece, now)) break;
    claim.granted = piece.wanted;
    tram.barred_s = 0;
    tram.signal = cleared.signal;
    tram.reserved = cleared.reserved;
  }
  claim.wanted = std::min(std::max(claim.wanted, claim.granted + kWarningSteps), last);
}

void Trams::drive(Tram& tram, TimeMs now) {
  const city::Service& service = service_for(tram.id);
  const city::TransitPath path = transit_.path_of(service);
  const auto calls = transit_.calls_of(service);
  const float half_m = service.length_m() / 2;
  const float stop_m = tram.next_call < calls.size() ? calls[tram.next_call].along_m : path.length_m() - half_m;
  const float was_speed = tram.speed_m_s;
  tram.was_m = tram.along_m;
  tram.awaited = tram.claim.asked = 0;
  tram.claim.first = step_before(service, tram.along_m - half_m - 0.3F);
  if (tram.along_m >= stop_m || tram.is_leaving) {
    tram.claim.wanted = tram.claim.granted;
    tram.speed_m_s = 0;
    tram.is_leaving = tram.is_leaving || tram.next_call == calls.size();
    if (tram.is_leaving) return;
    dispatcher_.note_call(calls[tram.next_call].stop, now);
    tram.dwelt_s += kDriveS;
    if (tram.dwelt_s < calls[tram.next_call].dwell_s) return;
    tram.dwelt_s = 0;
    ++tram.next_call;
    return;
  }
  extend(tram, half_m + std::min(stop_m, tram.along_m + was_speed * was_speed / (2 * kTram.accel_m_s2) + was_speed + 4),
         now);
  const float granted_m = PathStep::kStepM * static_cast<float>(tram.claim.granted - service.steps.first) - half_m;
  const float end_m =
      std::max(std::min(stop_m, tram.claim.granted == last_step_of(service) ? stop_m : granted_m), tram.along_m);
  const float gain = kTram.accel_m_s2 * kDriveS;
  const float braking = kTram.stopping_speed_m_s(end_m - tram.along_m, kDriveS);
  const float speed = std::min({was_speed + gain, path.step_at(tram.along_m).limit_m_s, braking + 0.05F});
  tram.along_m = std::min(tram.along_m + speed * kDriveS, end_m);
  tram.speed_m_s = (tram.along_m - tram.was_m) / kDriveS;
  tram.accel_m_s2 = (tram.speed_m_s - was_speed) / kDriveS;
  tram.stalled_s = tram.speed_m_s > 0 ? 0 : tram.stalled_s + kDriveS;
  tram.is_leaving = tram.stalled_s > kLastResortS;
  dispatcher_.last_resorts += tram.is_leaving ? 1 : 0;
}

void Trams::step(const TickContext& tick) {
  if (!dispatcher_.has_any(city::Craft::tram)) return;
  for (uint32_t service = 0; service < transit_.services.size(); ++service) {
    if (transit_.services[service].craft == city::Craft::tram) dispatch(service, tick);
  }
  stepped_ = tick.now;
  for (Tram& tram : trams_) {
    drive(tram, tick.now);
    tram.shown = geo::clamp01(tram.shown + (tram.is_leaving ? -kDriveS : kDriveS) / kTramFadeS);
  }
  std::erase_if(trams_, [&](const Tram& tram) {
    if (tram.shown == 0) dispatcher_.retire(tram.id);
    return tram.shown == 0;
  });
  std::vector<Claim> claims(trams_.size());
  std::ranges::transform(trams_, claims.begin(), &Tram::claim);
  right_of_way_.assign(RightOfWay::Holder::trams, claims);
}

std::vector<messages::TransitView> Trams::locate_all(TimeMs time) const {
  const float share = geo::clamp01(static_cast<float>(time - stepped_.value_or(time)) / kDriveMs);
  std::vector<messages::TransitView> all;
  all.reserve(trams_.size());
  for (const Tram& tram : trams_) {
    all.push_back({tram.id, std::lerp(tram.was_m, tram.along_m, share), tram.speed_m_s,
                   state_of(tram.speed_m_s, tram.accel_m_s2), tram.shown});
  }
  return all;
}

uint64_t Trams::hash() const {
  uint64_t hash = trams_.size();
  for (const Tram& tram : trams_)
    hash = base::mix(hash + tram.id, uint64_t{tram.claim.granted} << 32U | std::bit_cast<uint32_t>(tram.along_m));
  return hash;
}

}  // namespace parisians::sim
