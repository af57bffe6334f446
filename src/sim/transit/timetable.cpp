#include "parisians/sim/transit/timetable.hpp"

#include <utility>

namespace parisians::sim {

using city::PathStep;
using messages::TransitView;

namespace {

constexpr TimeMs kTransitFadeMs = 6000;
/// Long enough for a queue that stands on the crossing at a red light to move off it.
constexpr TimeMs kCrossingWarningMs = 50000;
constexpr TimeMs kBoomMs = 4000;
/// Drivers and walkers wait this far from the rails, which is beyond a second track.
constexpr float kCrossingHalfWidthM = 6.5F;

TimeMs lap_ms_of(const city::Service& service) { return TimeMs{1000} * (service.run.count - 1); }

}  // namespace

Timetable::Timetable(const city::City& city, const config::WorldSettings& settings, Dispatcher& dispatcher,
                     RightOfWay& right_of_way)
    : TransitSystem(city, settings.birds != 0),
      dispatcher_(dispatcher),
      right_of_way_(right_of_way),
      dispatched_(transit_.services.size()),
      crossings_(transit_.services.size()) {
  for (size_t number = 0; number < crossings_.size(); ++number) {
    const city::Service& service = transit_.services[number];
    if (service.craft <= city::Craft::tram || !dispatcher.has_any(service.craft)) continue;
    right_of_way.mark_rails(service, kCrossingHalfWidthM);
    std::vector<Crossing>& found = crossings_[number];
    for (uint32_t step = service.steps.first; step + 1 < service.steps.first + service.steps.count; ++step) {
      if (!transit_.steps[step].is(PathStep::kShared)) continue;
      if (found.empty() || found.back().last != step) found.push_back({step, step});
      ++found.back().last;
    }
  }
}

void Timetable::dispatch(uint32_t service, int64_t departure, const TickContext& tick) {
  const city::Service& line = transit_.services[service];
  const TimeMs leaves = time_of_departure(line, departure);
  const auto is_coming_round = [&](const Working& other) {
    return messages::service_of(other.id) == service &&
           time_of_departure(line, other.departure) + lap_ms_of(line) == leaves;
  };
  if (line.is_circuit != 0 && std::ranges::any_of(workings_, is_coming_round)) return;
  if (!dispatcher_.has_room(line.craft) ||
      !dispatcher_.is_wanted(service, departure, tick.hour - static_cast<double>(tick.now - leaves) / 3600e3))
    return;
  workings_.push_back({dispatcher_.enter(service), departure,
                       has_begun_ || leaves > tick.now ? leaves : tick.now - kTransitFadeMs,
                       line.is_circuit != 0 ? kNever : leaves + lap_ms_of(line)});
}

/// A boat on a circuit is told shortly before the end of its lap whether it goes round again.
void Timetable::end_lap(Working& working, const TickContext& tick) {
  const city::Service& service = service_for(working.id);
  const TimeMs ends = time_of_departure(service, working.departure) + lap_ms_of(service);
  if (service.is_circuit == 0 || tick.now < ends - kTransitFadeMs - kDriveMs || working.leaves != kNever) return;
  const int64_t next = departure_before(service, ends);
  working.goes_on = working.goes_on || dispatcher_.is_wanted(messages::service_of(working.id), next, tick.hour);
  if (!working.goes_on) working.leaves = ends;
  if (!working.goes_on || tick.now < ends) return;
  working.departure = next;
  working.goes_on = false;
}

void Timetable::warn_crossings(Working& working, TimeMs now) {
  const city::Service& service = service_for(working.id);
  const auto along_m = [&](uint32_t step) { return PathStep::kStepM * static_cast<float>(step - service.steps.first); };
  const float half_m = service.length_m() / 2 + 2;
  for (const Crossing& crossing : crossings_[messages::service_of(working.id)]) {
    const auto reaches_within = [&](TimeMs ms) {
      return now + ms >= working.entered && locate(working, now + ms).along_m + half_m > along_m(crossing.first);
    };
    if (!reaches_within(kCrossingWarningMs)) continue;
    auto closure = std::ranges::find_if(
        closures_, [&](const Closure& each) { return each.id == working.id && each.crossing.first == crossing.first; });
    if (locate(working, now).along_m - half_m > along_m(crossing.last)) {
      if (closure != closures_.end()) closure->opened = std::min(closure->opened, now);
      continue;
    }
    if (closure == closures_.end()) closure = closures_.insert(closure, {working.id, crossing});
    const RightOfWay::Claim claim{crossing.first, crossing.first, crossing.last, kCrossingHalfWidthM};
    if (closure->closed == kNever && right_of_way_.is_clear_of_walkers(claim, now) &&
        right_of_way_.is_clear_of_cars(claim))
      closure->closed = now;
    // A train cannot leave its timetable to wait, so one whose crossing is still blocked is cancelled.
    if (closure->closed == kNever && reaches_within(kTransitFadeMs + kDriveMs) &&
        working.leaves > now + kTransitFadeMs) {
      working.leaves = has_begun_ ? now + kTransitFadeMs : now;
      dispatcher_.last_resorts += has_begun_ ? 1 : 0;
    }
  }
}

void Timetable::work_crossings(TimeMs now) {
  std::vector<RightOfWay::Claim> claims;
  for (Closure& closure : closures_) {
    if (std::ranges::find(workings_, closure.id, &Working::id) == workings_.end())
      closure.opened = std::min(closure.opened, now);
    const auto [first, last] = closure.crossing;
    claims.push_back({first, closure.closed == kNever ? first : last, last, kCrossingHalfWidthM});
  }
  std::erase_if(closures_, [&](const Closure& closure) { return now > closure.opened + kBoomMs; });
  right_of_way_.assign(RightOfWay::Holder::crossings, claims);
}

void Timetable::step(const TickContext& tick) {
  hour_ = tick.hour;
  for (uint32_t number = 0; number < transit_.services.size(); ++number) {
    const city::Service& service = transit_.services[number];
    if (service.run.count == 0 || !dispatcher_.has_any(service.craft)) continue;
    if (!has_begun_) dispatched_[number] = departure_before(service, tick.now - lap_ms_of(service));
    // A crossing near the start of a path needs its whole warning, so its trains are known before they appear.
    const int64_t due = departure_before(service, tick.now + (crossings_[number].empty() ? 0 : kCrossingWarningMs));
    while (dispatched_[number] < due) dispatch(number, ++dispatched_[number], tick);
  }
  for (Working& working : workings_) {
    end_lap(working, tick);
    warn_crossings(working, tick.now);
    if (tick.now < working.entered) continue;
    const TransitView vehicle = locate(working, tick.now);
    for (const city::Call& call : transit_.calls_of(service_for(working.id))) {
      if (std::abs(call.along_m - vehicle.along_m) < 0.01F) dispatcher_.note_call(call.stop, tick.now);
    }
  }
  std::erase_if(workings_, [&](const Working& working) {
    if (tick.now >= working.leaves) dispatcher_.retire(working.id);
    return tick.now >= working.leaves;
  });
  work_crossings(tick.now);
  has_begun_ = true;
}

TransitView Timetable::locate(const Working& working, TimeMs time) const {
  const city::Service& service = service_for(working.id);
  const std::span<const float> run = transit_.run_of(service);
  TimeMs gone = time - time_of_departure(service, working.departure);
  if (working.goes_on) gone %= lap_ms_of(service);
  const TimeMs second = std::clamp<TimeMs>((gone + 500) / 1000, 1, std::ssize(run) - 2);
  const float share = std::clamp(static_cast<float>(gone - 1000 * second) / 1000, -1.0F, 1.0F);
  const float middle = run[static_cast<size_t>(second)];
  float before = middle - run[static_cast<size_t>(second - 1)];
  float after = run[static_cast<size_t>(second + 1)] - middle;
  // A vehicle that turns back goes from rest straight to the same place further along its path.
  constexpr float kJumpM = 3;
  if (std::min(before, after) == 0 && std::max(before, after) > kJumpM) before = after = 0;
  // A quadratic B-spline, so that the speed has no steps.
  const float speed = std::max(0.0F, (before + after) / 2 + (after - before) * share);
  const float shown = static_cast<float>(std::min(time - working.entered, working.leaves - time)) / kTransitFadeMs;
  return {working.id, middle + (before + after) / 2 * share + (after - before) * (0.125F + share * share / 2), speed,
          state_of(speed, after - before), geo::clamp01(shown)};
}

std::vector<TransitView> Timetable::locate_all(TimeMs time) const {
  std::vector<TransitView> all;
  all.reserve(workings_.size());
  for (const Working& working : workings_) {
    if (time >= working.entered) all.push_back(locate(working, time));
  }
  return all;
}

void Timetable::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  TransitSystem::observe(query, snapshot);
  for (const Closure& closure : closures_) {
    const geo::Vec2 at = transit_.steps[(closure.crossing.first + closure.crossing.last) / 2].at;
    const TimeMs down_ms = std::min(query.time_ms - closure.closed, closure.opened + kBoomMs - query.time_ms);
    if (down_ms > 0 && query.tracks && query.box.contains(at))
      snapshot.all<messages::ClosedCrossing>().push_back({at, geo::clamp01(static_cast<float>(down_ms) / kBoomMs)});
  }
}

uint64_t Timetable::hash() const {
  uint64_t hash = closures_.size();
  for (const Working& working : workings_)
    hash = base::mix(hash + working.id, static_cast<uint64_t>(working.departure + working.leaves));
  return hash;
}

}  // namespace parisians::sim
