#pragma once

#include "trip_writer.hpp"

namespace parisians::people {

constexpr int seconds_at(float hour) { return static_cast<int>(hour * geo::kHourS); }

/// The things that people choose to do. Each adds its trips from wherever the members are, leaving at `leave_s` or
/// when they are free, and returns whether it found somewhere to go. None brings them home.
class Outings {
 public:
  Outings(const Census& census, const Household& household, TripWriter& writer, base::Random& random)
      : census_(census), household_(household), writer_(writer), random_(random) {}

  /// Goes to a place of a kind: from home one of the household's haunts, and otherwise one that is close by.
  bool visit(MemberSet members, SiteKind kind, Purpose purpose, int stay_s, int leave_s = 0);
  bool buy_bread(MemberSet members, int leave_s = 0);
  bool have_lunch(MemberSet members, int leave_s = 0);
  /// Wanders about the quarter. `purpose` is Purpose::stroll or Purpose::dog_walk.
  bool stroll(MemberSet members, Purpose purpose, int stay_s, int leave_s = 0);
  bool go_to_park(MemberSet members, int leave_s = 0);
  bool see_sight(MemberSet members, int leave_s = 0);
  /// A stop or two, of any sort that suits the members and the hour.
  bool go_out(MemberSet members, int leave_s = 0);
  bool go_out_for_evening(MemberSet members, int leave_s = 0);

  /// A random length of time, in seconds.
  int minutes(float least, float most) { return static_cast<int>(random_.between(least, most) * geo::kMinuteS); }

 private:
  void explore_quarter(MemberSet members, const Site& sight);

  const Census& census_;
  const Household& household_;
  TripWriter& writer_;
  base::Random& random_;
};

}  // namespace parisians::people
