// Routines: what the weather changes. Plans know nothing of it, so it is answered as each trip falls due.

#include "parisians/sim/routines/routines.hpp"

namespace parisians::sim {

using people::Household;
using people::Purpose;
using people::Trip;

namespace {

bool is_duty(Purpose purpose) {
  return (purpose >= Purpose::work && purpose <= Purpose::study) || purpose == Purpose::school_gate ||
         purpose == Purpose::dog_walk || purpose == Purpose::meeting;
}

bool ends_at_home(const Trip& trip) { return trip.purpose == Purpose::home && !trip.ends_in_ride; }

bool ends_in_open(const Trip& trip) {
  return is_outdoor(trip.purpose) && trip.purpose != Purpose::school_gate && !trip.ends_in_ride;
}

}  // namespace

/// The regulars go out whatever the weather, and `steer_regulars` thins them.
bool Routines::is_put_off(const Household& household, int day, const Trip& trip) const {
  const auto when = static_cast<uint64_t>(geo::midnight_of(day) + trip.leave_s);
  return !household.regular && base::Random(household.key, when).chance(staying_in_);
}

std::optional<std::pair<size_t, size_t>> Routines::called_off(const Household& household, const people::DayPlan& plan,
                                                              int day, size_t trip) const {
  // A shower is no reason to give up a whole day out.
  constexpr int kLongestS = 3 * geo::kHourS;
  if (staying_in_ == 0) return std::nullopt;
  size_t first = trip;
  for (auto before = plan.trip_before(first); before && !ends_at_home(plan.trips[*before]);
       before = plan.trip_before(first))
    first = *before;
  const Trip& start = plan.trips[first];
  if (!is_put_off(household, day, start)) return std::nullopt;
  for (std::optional last = first; last; last = plan.trip_after(*last)) {
    const Trip& next = plan.trips[*last];
    if (next.members != start.members || is_duty(next.purpose) || next.arrive_s - start.leave_s > kLongestS) break;
    if (ends_at_home(next)) return std::pair(first, *last);
  }
  return std::nullopt;
}

people::SiteId Routines::shelter_after(const Trip& trip) const {
  constexpr float kFarthestM = 300;
  const people::Sites& sites = census_->sites();
  if (!ends_in_open(trip) || sites.kind_of(trip.to) == people::SiteKind::house) return trip.to;
  const people::Site there = sites[trip.to];
  base::Random random(trip.to, static_cast<uint64_t>(trip.leave_s));
  const auto house = sites.near(people::SiteKind::house, there.at, random);
  const bool is_handy = house && house->component == there.component && distance(house->at, there.at) < kFarthestM;
  return is_handy ? house->id : trip.to;
}

Routines::Outing Routines::sheltered(const Household& household, Outing outing) const {
  Trip& trip = outing.trip;
  if (!ends_in_open(trip) || trip.purpose == Purpose::meeting || !is_put_off(household, outing.day, trip))
    return outing;
  const people::SiteId shelter = shelter_after(trip);
  if (census_->sites().kind_of(shelter) != people::SiteKind::house) return outing;
  trip.to = shelter;
  trip.roam_m = 0;
  outing.shelters = true;
  outing.spot = kNoSpot;
  return outing;
}

void Routines::respond(const geo::Weather& weather) {
  weather_ = weather;
  staying_in_ = WeatherResponse::to(weather).staying_in;
  for (uint32_t leader = walkers_.fixed(); leader < outings_.size(); ++leader) {
    const auto& [household, members] = walkers_.companions_of(leader);
    const Outing& outing = outings_[leader];
    if (members == 0 || outing.shelters || !is_outdoors(walkers_.leaders()[leader].activity) ||
        errands_.of(leader).phase >= Errand::Phase::entering)
      continue;
    if (const Outing moved = sheltered(census_->household(household), outing); moved.shelters) {
      redirect(leader, moved);
    } else if (is_at_table(outing.trip.purpose) && errands_.of(leader).venue != Errand::kDirect &&
               !errands_.sits_outside(household)) {
      redirect(leader, outing);
    }
  }
}

}  // namespace parisians::sim
