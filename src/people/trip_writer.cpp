#include "trip_writer.hpp"

#include <utility>

namespace parisians::people {
namespace {

/// For each metre of the straight line, with the bends of the streets and the waits at kerbs.
constexpr float kWalkSPerM = 1.12F;
constexpr int kDoorS = 40;
constexpr float kRideSPerM = 0.14F;
constexpr int kPlatformS = 240;
constexpr float kLongestOutingM = 1500;

int walk_s(const Site& from, const Site& to) {
  return kDoorS + static_cast<int>(kWalkSPerM * distance(from.at, to.at));
}
int ride_s(const Site& from, const Site& to) {
  return kPlatformS + static_cast<int>(kRideSPerM * distance(from.at, to.at));
}

}  // namespace

TripWriter::TripWriter(const Census& census, const Household& household, int day, DayPlan& plan)
    : census_(census), household_(household), weekday_(geo::rhythm_of(day)), plan_(plan) {
  now_.positions.fill({household.home});
}

std::optional<std::pair<Site, Site>> TripWriter::ride(const Site& from, const Site& to, int leave_s) const {
  constexpr float kLongestNightWalkM = 2500;
  // The owner's people ride only to a place of work that is given, as a station may be beyond their reach.
  if (household_.is_owners && distance(from.at, to.at) <= 2 * census_.reach_m(household_) &&
      from.component == to.component)
    return std::nullopt;
  if (const std::pair ends(from.id, to.id); std::exchange(last_ends_, ends) != ends)
    last_stations_ = census_.stations_between(from, to);
  const auto& stations = last_stations_;
  const bool can_walk = distance(from.at, to.at) < kLongestNightWalkM && from.component == to.component;
  const auto is_running = [&] { return census_.sites().is_open(stations->first, weekday_, leave_s, leave_s); };
  return stations && (!can_walk || is_running()) ? stations : std::nullopt;
}

int TripWriter::travel_s(const Site& from, const Site& to) const {
  const auto stations = ride(from, to, 12 * geo::kHourS);
  if (!stations) return walk_s(from, to);
  return walk_s(from, stations->first) + ride_s(stations->first, stations->second) + walk_s(stations->second, to);
}

int TripWriter::free_s(MemberSet members) const {
  int latest = 0;
  for (int rank = 0; rank < household_.size; ++rank) {
    if (has(members, rank)) latest = std::max(latest, now_.positions[static_cast<size_t>(rank)].free_s);
  }
  return latest;
}

void TripWriter::stay_until(MemberSet members, int time_s) {
  for (int rank = 0; rank < household_.size; ++rank) {
    int& free = now_.positions[static_cast<size_t>(rank)].free_s;
    if (has(members, rank)) free = std::max(free, time_s);
  }
}

int TripWriter::walk(MemberSet members, const Site& from, const Visit& visit, int leave_s, bool ends_in_ride) {
  const int arrive_s = leave_s + walk_s(from, visit.site);
  plan_.trips.push_back({leave_s, arrive_s, from.id, visit.site.id, static_cast<uint16_t>(visit.roam_m), members,
                         visit.purpose, ends_in_ride});
  now_.trips = plan_.trips.size();
  return arrive_s;
}

void TripWriter::go(MemberSet members, const Visit& visit, int leave_s) {
  constexpr int kLeastStayS = 45;
  if (members == 0) return;
  Site from = site_of(members);
  int time_s = std::max(leave_s, free_s(members));
  if (const auto stations = ride(from, visit.site, time_s)) {
    time_s =
        walk(members, from, {stations->first, visit.purpose}, time_s, true) + ride_s(stations->first, stations->second);
    from = stations->second;
  }
  time_s = walk(members, from, visit, time_s, false) + std::max(visit.stay_s, kLeastStayS);
  for (int rank = 0; rank < household_.size; ++rank) {
    if (has(members, rank)) now_.positions[static_cast<size_t>(rank)] = {visit.site, time_s};
  }
}

void TripWriter::reach(MemberSet members, const Visit& visit, int arrive_s) {
  if (members != 0) go(members, visit, arrive_s - travel_s(site_of(members), visit.site));
}

bool TripWriter::try_go(MemberSet members, Visit visit, int leave_s) {
  constexpr float kLeastRoamM = 5;
  if (members == 0 || !has_room()) return false;
  const Site& from = site_of(members);
  // Someone who works beyond the household's reach has lunch near their work.
  const bool is_at_work = distance(from.at, household_.home.at) > census_.reach_m(household_);
  const float spare_m =
      census_.reach_m(household_) - distance(is_at_work ? from.at : household_.home.at, visit.site.at);
  const int start_s = std::max(leave_s, free_s(members));
  const auto can_travel = [&](const Site& a, const Site& b) {
    return (distance(a.at, b.at) < kLongestOutingM && a.component == b.component) || ride(a, b, start_s);
  };
  // From close by, they can go home much as they would have from here.
  constexpr float kCloseM = 500;
  const bool can_return = distance(from.at, visit.site.at) < kCloseM || can_travel(visit.site, household_.home);
  if (spare_m < kLeastRoamM || (visit.site.id == from.id && visit.roam_m == 0) || !can_travel(from, visit.site) ||
      !can_return)
    return false;
  const int arrive_s = start_s + travel_s(from, visit.site);
  if (!census_.sites().is_open(visit.site, weekday_, arrive_s, arrive_s + visit.stay_s)) return false;
  visit.roam_m = std::min(visit.roam_m, spare_m);
  go(members, visit, start_s);
  return true;
}

void TripWriter::go_home(MemberSet members, int leave_s) {
  constexpr int kLeastRestS = 5 * geo::kMinuteS;
  if (members == 0) return;
  const auto is_theirs = [&](const Trip& trip) { return has(trip.members, first_of(members)); };
  const auto last = std::find_if(plan_.trips.rbegin(), plan_.trips.rend(), is_theirs);
  if (last != plan_.trips.rend() && last->purpose != Purpose::home)
    go(members, {household_.home, Purpose::home, kLeastRestS}, leave_s);
}

void TripWriter::undo(const Checkpoint& to) {
  now_ = to;
  plan_.trips.resize(to.trips);
}

}  // namespace parisians::people
