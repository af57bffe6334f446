#pragma once

#include "parisians/people/census.hpp"

namespace parisians::people {

/// What a trip is for.
enum class Purpose : uint8_t {
  // Done indoors.
  home,
  work,
  school,  ///< Children go in to their lessons, and any adult sees them in.
  study,
  bread,
  shopping,
  show,
  museum,
  worship,
  // Done on a terrace, or indoors if it is full.
  drink,
  lunch,
  dinner,
  // Done outdoors.
  school_gate,
  sight,
  park,
  bench,
  playground,
  stroll,
  dog_walk,
  meeting,
};

constexpr bool is_at_table(Purpose purpose) { return purpose >= Purpose::drink && purpose <= Purpose::dinner; }
constexpr bool is_outdoor(Purpose purpose) { return purpose >= Purpose::school_gate; }

/// One walk by some members of a household. They stay at its end until their next trip.
struct Trip {
  int32_t leave_s = 0;  ///< Since the midnight at which the plan's day starts. It may be past the next one.
  int32_t arrive_s = 0;
  SiteId from = 0;
  SiteId to = 0;
  uint16_t roam_m = 0;  ///< How far from `to` they wander while they stay.
  MemberSet members = 0;
  Purpose purpose = Purpose::home;
  bool ends_in_ride = false;  ///< `to` is a station, and their next trip starts from another.

  friend bool operator==(const Trip&, const Trip&) = default;
};

/// A household's trips on one date, in order of leaving. Everyone starts and ends at home.
struct DayPlan {
  static constexpr size_t kMostTrips = 128;
  /// The latest that anyone is home again.
  static constexpr int kLatestEndS = geo::kDayS + 6 * geo::kHourS;

  std::vector<Trip> trips;
  /// Set if the plan was cut short. No trip that leaves before this is missing.
  std::optional<int32_t> cut_s;
  std::optional<Meeting> meeting;

  /// The trips that any of a trip's members made last, and make next.
  [[nodiscard]] std::optional<size_t> trip_before(size_t trip) const;
  [[nodiscard]] std::optional<size_t> trip_after(size_t trip) const;
  /// When the stay at the end of a trip is over for the first of its members to leave; nothing after their last.
  [[nodiscard]] std::optional<int32_t> end_of_stay(size_t trip) const;
};

/// Works out a household's day. The same household and date always give the same plan. `plan` is overwritten, and
/// keeps its allocation. Giving `now_s` shortens a start: trips that leave later may be left out, and so may all of a
/// day that is over.
void plan_day(const Census& census, const Household& household, int day, DayPlan& plan, std::optional<int> now_s = {});

}  // namespace parisians::people
