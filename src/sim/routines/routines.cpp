#include "parisians/sim/routines/routines.hpp"

namespace parisians::sim {

using people::Household;
using people::MemberSet;
using people::Purpose;
using people::Trip;

namespace {

/// How soon a household looks again at a trip that is waiting for someone.
constexpr int kRetryS = 10;
static_assert(Doorways::kQueueMs > TimeMs{kRetryS} * 1000, "A queue must last until those in it try again");
/// A party that is this late gives up a queue. Someone indoors who is later still skips trips, to catch up.
constexpr int kImpatientS = 8 * geo::kMinuteS;
constexpr int kHopelessS = 45 * geo::kMinuteS;
/// Nobody is kept on a train for longer than this, to get off with the others.
constexpr int kLongestDelayS = 6 * geo::kMinuteS;
constexpr TimeMs kSteeringMs = 5000;
constexpr TimeMs kBoardingMs = 2000;
constexpr TimeMs kGatheringMs = 17000;
constexpr TimeMs kForgettingMs = 7000;

}  // namespace

void Routines::Progress::count_as_begun(size_t trip, MemberSet members) {
  for (size_t rank = 0; rank < begun.size(); ++rank) {
    if (people::has(members, static_cast<int>(rank)))
      begun[rank] = std::max(begun[rank], static_cast<uint8_t>(trip + 1));
  }
}

Routines::Routines(const city::City& city, const Residents& residents, Walkers& walkers, Errands& errands,
                   const LocalAvoidance& avoidance, const Dispatcher& dispatcher, const RightOfWay& right_of_way,
                   const geo::Weather& weather)
    : census_(residents.census),
      city_(city),
      walkers_(walkers),
      errands_(errands),
      dispatcher_(dispatcher),
      right_of_way_(right_of_way),
      doorways_(avoidance),
      weather_(weather),
      staying_in_(WeatherResponse::to(weather).staying_in),
      progress_(census_->households()),
      alarms_(0, 0) {
  outings_.reserve(walkers.busiest());
  stage(residents.occasions);
}

void Routines::step(std::span<const WalkerEvent> events, TimeMs now, geo::ClockS clock) {
  // The whole city's schools come out within minutes, and a clock that is put forward makes many alarms due at once.
  constexpr int kMostWoken = 400;
  now_ = now;
  clock_ = clock;
  for (const WalkerEvent& event : events) {
    if (event.kind == WalkerEventKind::gone_in) release(event.leader);
  }
  if (std::abs(now % kSteeringMs) < kTickMs) steer_regulars();
  if (std::abs(now % kForgettingMs) < kTickMs) doorways_.forget_idle(now);
  if (std::abs(now % kGatheringMs) < kTickMs) gather_onlookers(false);
  if (std::abs(now % kBoardingMs) < kTickMs) board();
  for (int woken = 0; woken < kMostWoken; ++woken) {
    const auto household = alarms_.take_due(clock);
    if (!household) return;
    wake(*household);
  }
}

/// Begins the household's trips that are due, and sets its alarm for the next.
void Routines::wake(uint32_t number) {
  const Household household = census_->household(number);
  Progress& progress = progress_[number];
  for (;; ++progress.day, progress.begun = {}) {
    if (geo::midnight_of(progress.day) > clock_) return alarms_.set(number, geo::midnight_of(progress.day));
    plan_day(*census_, household, progress.day, plan_);
    geo::ClockS alarm = INT64_MAX;
    MemberSet held_up = 0;
    for (size_t i = 0; i < plan_.trips.size(); ++i) {
      const Trip& trip = plan_.trips[i];
      if (progress.begun[static_cast<size_t>(people::first_of(trip.members))] > i) continue;
      const geo::ClockS due = geo::midnight_of(progress.day) + trip.leave_s;
      if (due > clock_ || (trip.members & held_up) != 0 || !try_to_begin(household, i)) {
        alarm = std::min(alarm, due > clock_ ? due : clock_ + kRetryS);
        held_up |= trip.members;
        continue;
      }
      progress.count_as_begun(i, trip.members);
    }
    if (held_up != 0) return alarms_.set(number, alarm);
  }
}

/// Returns false if one of the trip's members is still out on another, or their door is busy or has a tram passing it.
bool Routines::try_to_begin(const Household& household, size_t trip) {
  Progress& progress = progress_[household.number];
  const Outing outing = sheltered(household, outing_of(plan_, trip, progress.day));
  const geo::ClockS late_s = clock_ - outing.clock(outing.trip.leave_s);
  const auto out = party_with(household.number, outing.trip.members);
  if (!out) {
    if (late_s > kHopelessS && clock_ > outing.clock(std::min(outing.until_s, outing.trip.arrive_s + kHopelessS)))
      return true;
    if (const auto off = called_off(household, plan_, progress.day, trip); off && off->first == trip) {
      progress.count_as_begun(off->second, outing.trip.members);
      return true;
    }
    const auto before = plan_.trip_before(trip);
    if (before && plan_.trips[*before].ends_in_ride && late_s < kLongestDelayS && !has_arrival(outing.trip.from) &&
        !doorways_.has_queue(outing.trip.from, now_))
      return false;
    const bool stayed_there = before && plan_.trips[*before].to == outing.trip.from;
    const people::SiteId site = stayed_there ? shelter_after(plan_.trips[*before]) : outing.trip.from;
    const city::HouseDoor door = census_->sites().door_of(site);
    if (right_of_way_.bars(door.step) || !doorways_.let_out(site, door.step, std::popcount(outing.trip.members), now_))
      return false;
    const uint32_t leader = admit(household, outing, door.inside);
    walkers_.come_out(leader, door.step);
    errands_.send_to(leader, goal_of(outing, household.number), venue_of(outing.trip, household.number), true);
    return true;
  }
  const Trip& last = outings_[*out].trip;
  const Goal& goal = errands_.goal_of(*out);
  if (!is_outdoors(walkers_.leaders()[*out].activity) || errands_.of(*out).phase >= Errand::Phase::entering)
    return false;
  if (last.members != outing.trip.members) {
    if (goal.is_reached || goal.is_adrift) errands_.call_in(*out);
    return false;
  }
  const bool stays_outside = is_outdoor(last.purpose) || (is_at_table(last.purpose) && goal.is_reached);
  const bool can_skip = last.purpose != Purpose::home && late_s > kImpatientS;
  if (last.ends_in_ride || !(stays_outside || can_skip)) return false;
  redirect(*out, outing);
  return true;
}

void Routines::redirect(uint32_t leader, Outing outing) {
  outing.next_party = outings_[leader].next_party;
  outings_[leader] = outing;
  if (waits_at_stop(outing.trip)) boarding_.push_back(leader);
  const uint32_t household = walkers_.companions_of(leader).household;
  errands_.send_to(leader, goal_of(outing, household), venue_of(outing.trip, household), true);
  walkers_.rouse(leader, now_);
}

uint32_t Routines::admit(const Household& household, const Outing& outing, Point at) {
  const uint32_t leader = walkers_.admit(household, outing.trip.members, at, now_ + kTickMs);
  outings_.resize(walkers_.leaders().size());
  outings_[leader] = outing;
  outings_[leader].next_party = std::exchange(progress_[household.number].first_party, leader);
  if (waits_at_stop(outing.trip)) boarding_.push_back(leader);
  return leader;
}

void Routines::release(uint32_t leader) {
  uint32_t* link = &progress_[walkers_.companions_of(leader).household].first_party;
  while (*link != leader) link = &outings_[*link].next_party;
  *link = outings_[leader].next_party;
  errands_.forget(leader);
  walkers_.release(leader);
}

Routines::Outing Routines::outing_of(const people::DayPlan& plan, size_t trip, int day) {
  Outing outing{plan.trips[trip], day, plan.end_of_stay(trip).value_or(2 * geo::kDayS)};
  if (outing.trip.purpose == Purpose::meeting && plan.meeting) outing.friend_household = plan.meeting->friend_household;
  return outing;
}

Goal Routines::goal_of(const Outing& outing, uint32_t household) const {
  const Trip& trip = outing.trip;
  const city::HouseDoor door = census_->sites().door_of(trip.to);
  const TimeMs walk_ms = 1000 * std::max<geo::ClockS>(outing.clock(trip.arrive_s) - clock_, 0);
  Goal goal{{door.step, door.inside}, WholeSeconds::of(now_ + walk_ms), trip.roam_m};
  goal.shuns_opening_view = shuns_opening_view(census_->household(household));
  if (outing.shelters) return goal;
  if (outing.spot != kNoSpot) {
    const Point spot = to_ground(city_.ground.frame(), spots_[outing.spot].pose.at);
    return {{spot, spot}, goal.due, 0, Goal::Stay::stand};
  }
  if (waits_at_stop(trip)) {
    goal.stay = Goal::Stay::linger;
    goal.roam_m = 0;
  } else if (trip.ends_in_ride) {
    goal.stay = Goal::Stay::go_down;
  } else if (trip.purpose == Purpose::meeting) {
    goal.stay = household < outing.friend_household ? Goal::Stay::stand : Goal::Stay::stand_by;
  } else if (is_outdoor(trip.purpose) || (is_at_table(trip.purpose) && !door.leads_in())) {
    goal.stay = Goal::Stay::linger;
  }
  return goal;
}

/// The venue in whose queue, seats or gathering a trip ends, if it does.
std::optional<uint32_t> Routines::venue_of(const Trip& trip, uint32_t household) const {
  const Purpose purpose = trip.purpose;
  const bool waits = (is_at_table(purpose) && errands_.sits_outside(household)) || purpose == Purpose::bread ||
                     purpose == Purpose::show || purpose == Purpose::museum || purpose == Purpose::school_gate ||
                     purpose == Purpose::bench;
  if (!waits || trip.ends_in_ride || !census_->sites().is_venue(trip.to)) return std::nullopt;
  return city_.venues.doors[city_.venues.all[trip.to].first_door].slot_count > 0 ? std::optional(trip.to)
                                                                                 : std::nullopt;
}

std::optional<uint32_t> Routines::party_with(uint32_t household, MemberSet members) const {
  for (uint32_t leader = progress_[household].first_party; leader != kNobody; leader = outings_[leader].next_party) {
    if ((outings_[leader].trip.members & members) != 0) return leader;
  }
  return std::nullopt;
}

uint64_t Routines::hash() const {
  uint64_t hash = progress_.size();
  for (const Progress& progress : progress_) {
    hash = base::mix(hash, std::bit_cast<uint64_t>(progress.begun));
    hash = base::mix(hash, uint64_t{progress.first_party} << 32U | static_cast<uint32_t>(progress.day));
  }
  return hash;
}

}  // namespace parisians::sim
