#pragma once

#include "parisians/people/day_plan.hpp"

namespace parisians::people {

/// Appends trips to a plan. It tracks where each member is and when they are free, times the walks, adds the rides,
/// and refuses what is closed or out of reach.
class TripWriter {
 public:
  /// Somewhere to go, and for how long.
  struct Visit {
    Site site;
    Purpose purpose = Purpose::home;
    int stay_s = 0;
    float roam_m = 0;
  };
  /// Where a member is, and when their stay there ends.
  struct Position {
    Site site;
    int free_s = 0;
  };
  /// The state to which `undo` returns.
  struct Checkpoint {
    size_t trips = 0;
    std::array<Position, Household::kMostMembers> positions;
  };

  TripWriter(const Census& census, const Household& household, int day, DayPlan& plan);

  /// Sends members who are together to a visit, as soon after `leave_s` as they are all free.
  void go(MemberSet members, const Visit& visit, int leave_s = 0);
  /// As `go`, leaving in time to be there at `arrive_s`.
  void reach(MemberSet members, const Visit& visit, int arrive_s);
  /// As `go`, but does nothing and returns false if the place is closed then, or too far from them.
  bool try_go(MemberSet members, Visit visit, int leave_s = 0);
  /// Does nothing if they are there already.
  void go_home(MemberSet members, int leave_s = 0);

  /// The seconds from one site to another, on foot or with a ride.
  [[nodiscard]] int travel_s(const Site& from, const Site& to) const;
  [[nodiscard]] const Site& site_of(MemberSet members) const {
    return now_.positions.at(static_cast<size_t>(first_of(members))).site;
  }
  [[nodiscard]] int free_s(MemberSet members) const;
  /// Makes the members' present stay last until `time_s`.
  void stay_until(MemberSet members, int time_s);
  /// Whether the plan can hold another outing, and still bring everyone home.
  [[nodiscard]] bool has_room() const { return plan_.trips.size() + 70 < DayPlan::kMostTrips; }

  [[nodiscard]] const Checkpoint& checkpoint() const { return now_; }
  void undo(const Checkpoint& to);

 private:
  [[nodiscard]] std::optional<std::pair<Site, Site>> ride(const Site& from, const Site& to, int leave_s) const;
  int walk(MemberSet members, const Site& from, const Visit& visit, int leave_s, bool ends_in_ride);

  const Census& census_;
  const Household& household_;
  geo::Weekday weekday_;
  DayPlan& plan_;
  Checkpoint now_;
  /// The last answer of Census::stations_between, as a trip is checked, timed and written in turn.
  mutable std::pair<SiteId, SiteId> last_ends_{UINT32_MAX, UINT32_MAX};
  mutable std::optional<std::pair<Site, Site>> last_stations_;
};

}  // namespace parisians::people
