// Routines: people get on when a tram or a ferry is there, and get off together when one comes in.

#include "parisians/sim/routines/routines.hpp"

namespace parisians::sim {

std::span<const uint32_t> Routines::served_platforms(people::SiteId site) const {
  const auto platforms = census_->sites().platforms_of(site);
  return platforms.empty() || dispatcher_.has_any(city_.transit.stops[platforms.front()].craft) ? platforms
                                                                                                : platforms.first(0);
}

bool Routines::has_arrival(people::SiteId site) const {
  constexpr int kAlightingS = 22;
  if (const auto platforms = served_platforms(site); !platforms.empty()) {
    return std::ranges::any_of(
        platforms, [&](uint32_t stop) { return now_ - dispatcher_.last_arrival_at(stop) < kAlightingS * 1000; });
  }
  // Trains that are never seen come in at even intervals, the same for all of a station's stairs.
  constexpr uint64_t kUndergroundHeadwayS = 110;
  return (static_cast<uint64_t>(clock_) + base::hash_text(census_->sites().name_of(site))) % kUndergroundHeadwayS <
         kAlightingS;
}

bool Routines::waits_at_stop(const people::Trip& trip) const {
  return trip.ends_in_ride && census_->sites().kind_of(trip.to) == people::SiteKind::stop &&
         !served_platforms(trip.to).empty();
}

void Routines::board() {
  constexpr int kLongestWaitS = 12 * geo::kMinuteS;
  std::erase_if(boarding_, [&](uint32_t leader) {
    const Outing& outing = outings_[leader];
    if (walkers_.companions_of(leader).members == 0 || !waits_at_stop(outing.trip) ||
        errands_.goal_of(leader).stay != Goal::Stay::linger)
      return true;
    const bool is_there = errands_.goal_of(leader).is_reached &&
                          dispatcher_.is_standing_at(served_platforms(outing.trip.to).front(), now_);
    if (!is_there && clock_ < outing.clock(outing.trip.arrive_s) + kLongestWaitS) return false;
    errands_.call_in(leader);
    return true;
  });
}

}  // namespace parisians::sim
