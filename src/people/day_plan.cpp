#include "parisians/people/day_plan.hpp"

#include <utility>

#include "outings.hpp"

namespace parisians::people {

using geo::Weekday;

namespace {

constexpr int kSchoolStartS = seconds_at(8.42F);
constexpr int kSchoolEndS = seconds_at(16.5F);
/// Only those who keep odd hours are out before the first, and the evening's outings start after the second.
constexpr float kDaybreakH = 5.5F;
constexpr float kEveningH = 19.2F;
/// Everyone is home from their daytime by then.
constexpr float kBedtimeH = 22;

/// Writes one household's day, from morning to night. No call has two arguments that draw random numbers, because
/// compilers evaluate arguments in different orders.
class DayPlanner {
 public:
  DayPlanner(const Census& census, const Household& household, int day, DayPlan& plan)
      : census_(census),
        household_(household),
        day_(day),
        weekday_(geo::rhythm_of(day)),
        random_(household.key, static_cast<uint32_t>(day)),
        writer_(census, household, day, plan),
        outings_(census, household, writer_, random_),
        meeting_(plan.meeting = census.meeting(household, day)),
        adults_(household.those(&Member::is_adult)),
        dogs_(household.those(&Member::is_dog)),
        people_(static_cast<MemberSet>(adults_ | household.those(&Member::is_child))) {}

  /// Returns the time from which it has left out the day, if it has.
  std::optional<int> plan(std::optional<int> now_s) {
    const auto is_before = [&](float hour) { return now_s && *now_s < seconds_at(hour); };
    const bool keeps_usual_hours = household_.those(keeps_odd_hours) == 0 && !household_.is_owners;
    if (household_.regular) {
      keep_rota();
    } else if (people_ == 0) {
      walk_alone();
    } else if (is_before(kDaybreakH) && keeps_usual_hours) {
      return seconds_at(kDaybreakH);
    } else if (household_.are_visitors()) {
      see_the_sights();
    } else {
      const Evening evening = draw_evening();
      const bool stays_in = !evening.goes_out && !evening.walks_late && dogs_ == 0 && keeps_usual_hours;
      if (now_s && !is_before(kBedtimeH) && stays_in) return std::nullopt;
      const MemberSet carers = plan_daytime();
      if (is_before(kEveningH)) return seconds_at(kEveningH);
      end_day(carers, evening);
    }
    return std::nullopt;
  }

 private:
  /// What a household does after dinner time. It is drawn first, so that a start at night can pass over those who stay
  /// in.
  struct Evening {
    bool goes_out = false;
    bool drinks_after = false;
    bool walks_late = false;
  };

  Evening draw_evening() {
    const bool is_night_out = weekday_ == Weekday::friday || weekday_ == Weekday::saturday;
    const bool is_young = household_[0].age < 36 && household_.those(&Member::is_small) == 0;
    return {random_.chance((is_young ? 0.5 : 0.28) * (is_night_out ? 1.5 : 1)),
            is_young && random_.chance(is_night_out ? 0.6 : 0.3), household_.is_night_owl && random_.chance(0.85)};
  }

  static bool keeps_odd_hours(const Member& member) {
    return member.occupation >= Occupation::waiter && member.occupation <= Occupation::early_shift;
  }

  /// Returns those who look after the household today.
  MemberSet plan_daytime() {
    MemberSet busy = 0;
    for (int rank = 0; rank < household_.size; ++rank) busy |= has_duties(rank) ? only(rank) : 0;
    // Those who keep odd hours take no part in the household's errands.
    const MemberSet carers = without(adults_, busy & household_.those(keeps_odd_hours));
    const MemberSet escorted = carers == 0 ? 0 : busy & household_.those(&Member::is_small);
    start_day(adults_ == 0 ? people_ : carers);
    if (escorted != 0) take_to_school(one_of(carers), escorted);
    const MemberSet fetcher = escorted != 0 ? one_of(carers) : 0;
    for (int rank = 0; rank < household_.size; ++rank) {
      if (has(without(busy, escorted), rank)) do_duties(rank, has(fetcher, rank));
    }
    enjoy_day_off(without(people_, busy), fetcher);
    if (escorted != 0) fetch_from_school(fetcher, escorted);
    keep_meeting();
    return adults_ == 0 ? people_ : carers;
  }

  [[nodiscard]] bool is_weekend() const { return weekday_ >= Weekday::saturday; }
  int between(float from_h, float to_h) { return seconds_at(random_.between(from_h, to_h)); }
  /// A time that is a member's own habit, give or take ten minutes.
  int usually(int rank, float from_h, float to_h) {
    base::Random habit(household_.key + static_cast<uint64_t>(rank), static_cast<uint64_t>(seconds_at(from_h)));
    return seconds_at((habit.between(from_h, to_h) + habit.between(from_h, to_h)) / 2) + outings_.minutes(-10, 10);
  }
  MemberSet one_of(MemberSet members) {
    for (uint32_t skipped = random_.below(static_cast<uint64_t>(std::popcount(members))); skipped > 0; --skipped)
      members = without(members, only(first_of(members)));
    return members == 0 ? 0 : only(first_of(members));
  }
  [[nodiscard]] bool meets(MemberSet members) const { return meeting_ && has(members, meeting_->rank); }

  bool has_duties(int rank) {
    const uint64_t habit = base::mix(household_.key, static_cast<uint64_t>(rank));
    switch (household_[rank].occupation) {
      case Occupation::work:
        if (weekday_ == Weekday::sunday) return habit % 25 == 0 && !meets(only(rank)) && !household_.is_owners;
        return is_weekend() ? habit % 8 == 0 && !household_.is_owners : household_.is_owners || random_.chance(0.86);
      case Occupation::waiter:
      case Occupation::baker:
      case Occupation::early_shift:
        return (habit + static_cast<uint64_t>(weekday_)) % 7 >= 2;
      case Occupation::study:
      case Occupation::school:
        return !is_weekend();
      default:
        return false;
    }
  }

  /// Does an outing and comes home, unless that would end after `latest_s`. One that would run into the meeting with a
  /// friend gives way to it.
  template <class Outing>
  void round_trip(MemberSet members, int latest_s, Outing&& outing) {
    constexpr int kMarginS = 10 * geo::kMinuteS;
    if (members == 0) return;
    const TripWriter::Checkpoint before = writer_.checkpoint();
    if (!outing()) return writer_.undo(before);
    writer_.go_home(members);
    const bool clashes = meets(members) && writer_.free_s(members) + writer_.travel_s(household_.home, meeting_->site) >
                                               meeting_->from_s - kMarginS;
    if (clashes || writer_.free_s(members) > latest_s) writer_.undo(before);
  }

  void keep_meeting(int before_s = INT32_MAX) {
    if (!meeting_ || meeting_->from_s > before_s) return;
    const Meeting meeting = *std::exchange(meeting_, std::nullopt);
    writer_.reach(only(meeting.rank), {meeting.site, Purpose::meeting}, meeting.from_s);
    writer_.stay_until(only(meeting.rank), meeting.to_s);
    writer_.go_home(only(meeting.rank));
  }

  void walk_dog(MemberSet walkers, int leave_s, int latest_s) {
    const MemberSet party = dogs_ == 0 || walkers == 0 ? 0 : one_of(walkers) | dogs_;
    round_trip(party, latest_s,
               [&] { return outings_.stroll(party, Purpose::dog_walk, outings_.minutes(10, 25), leave_s); });
  }

  void start_day(MemberSet carers) {
    const bool lies_in = is_weekend() || household_[0].occupation == Occupation::retirement;
    const float from_h = weekday_ == Weekday::sunday ? 8.3F : (lies_in ? 7.6F : 6.4F);
    const int latest_s = seconds_at(lies_in ? 12 : 8.1F);
    walk_dog(carers, between(from_h, from_h + (lies_in ? 2 : 1)), latest_s);
    const MemberSet shopper = adults_ != 0 && random_.chance(is_weekend() ? 0.5 : 0.4) ? one_of(carers) : 0;
    round_trip(shopper, latest_s,
               [&] { return outings_.buy_bread(shopper, between(from_h + 0.1F, from_h + (lies_in ? 2.6F : 1.3F))); });
  }

  /// The first of `children`'s school, and those of them who go there.
  [[nodiscard]] std::pair<Site, MemberSet> next_school(MemberSet children) const {
    const Site school = census_.workplace(household_, first_of(children));
    MemberSet pupils = children;
    for (int rank = first_of(children) + 1; household_.is_owners && rank < household_.size; ++rank) {
      if (has(children, rank) && census_.workplace(household_, rank).id != school.id)
        pupils = without(pupils, only(rank));
    }
    return {school, pupils};
  }

  void take_to_school(MemberSet adult, MemberSet children) {
    for (int arrive_s = kSchoolStartS - outings_.minutes(0, 12); children != 0; arrive_s = 0) {
      const auto [school, pupils] = next_school(children);
      writer_.reach(adult | children, {school, Purpose::school}, arrive_s);
      children = without(children, pupils);
    }
  }

  void fetch_from_school(MemberSet adult, MemberSet children) {
    MemberSet party = adult;
    while (children != 0) {
      const auto [school, pupils] = next_school(children);
      writer_.reach(party, {school, Purpose::school_gate}, kSchoolEndS - outings_.minutes(4, 12));
      writer_.stay_until(party, kSchoolEndS + outings_.minutes(0, 6));
      party |= pupils;
      children = without(children, pupils);
    }
    if (!meets(adult) && random_.chance(0.3)) outings_.buy_bread(party);
    if (!meets(adult) && random_.chance(0.5)) outings_.go_to_park(party);
    writer_.go_home(party);
  }

  /// A day at work, at college or at school, for someone who goes alone. A fetcher stays until it is time to fetch.
  void do_duties(int rank, bool fetches) {
    const MemberSet self = only(rank);
    const Site place = census_.workplace(household_, rank);
    const TripWriter::Visit shift{place, Purpose::work};
    if (place.id == household_.home.id) return writer_.go_home(self);
    switch (household_[rank].occupation) {
      case Occupation::waiter:
        writer_.reach(self, shift, usually(rank, 16, 19));
        return writer_.go_home(self, between(23.2F, 27.6F));
      case Occupation::baker:
        writer_.reach(self, shift, between(2.6F, 2.77F) + static_cast<int>(household_.key % 6000));
        return writer_.go_home(self, usually(rank, 11, 13));
      case Occupation::early_shift:
        writer_.reach(self, shift, usually(rank, 4.2F, 7));
        return writer_.go_home(self, usually(rank, 12, 14));
      case Occupation::school:
        writer_.reach(self, {place, Purpose::school}, kSchoolStartS - outings_.minutes(5, 25));
        writer_.stay_until(self,
                           kSchoolEndS + (random_.chance(0.5) ? outings_.minutes(60, 66) : outings_.minutes(0, 6)));
        if (!household_[rank].is_small() && random_.chance(0.4)) outings_.go_to_park(self);
        return writer_.go_home(self);
      default:
        return work_by_day(rank, place, fetches);
    }
  }

  void work_by_day(int rank, const Site& place, bool fetches) {
    const MemberSet self = only(rank);
    const bool studies = household_[rank].occupation == Occupation::study;
    const TripWriter::Visit desk{place, studies ? Purpose::study : Purpose::work, 30 * geo::kMinuteS};
    const bool has_been_to_school = writer_.site_of(self).id != household_.home.id;
    const int start_s = usually(rank, 8.2F, is_weekend() ? 10.6F : 9.8F);
    // Some stop for a coffee on the way, or walk for a while first.
    if (const float draw = random_.unit(); draw < 0.4F && !has_been_to_school && !household_.is_owners) {
      const int stay_s = outings_.minutes(12, 28);
      const int leave_s = start_s - writer_.travel_s(household_.home, place) - stay_s;
      draw < 0.15F ? outings_.visit(self, SiteKind::cafe, Purpose::drink, stay_s, leave_s)
                   : outings_.stroll(self, Purpose::stroll, stay_s, leave_s);
    }
    writer_.reach(self, desk, writer_.site_of(self).id != household_.home.id ? 0 : start_s);
    const int hungry_s = between(11.6F, 12.5F);
    if (random_.chance(0.48) && outings_.have_lunch(self, hungry_s + between(0, 1.1F))) writer_.go(self, desk);
    if (fetches) return;
    if (meets(self)) return writer_.go_home(self, between(17, 17.6F));
    const int leave_s = studies ? between(16.5F, 18.5F) : usually(rank, 16.9F, 18.9F);
    const float draw = random_.unit();
    // A drink with colleagues, or else home first and then something in their own quarter.
    if (draw < 0.2F && !household_.is_owners)
      outings_.visit(self, SiteKind::cafe, Purpose::drink, outings_.minutes(30, 70), leave_s);
    if (draw > 0.75F && !household_.is_owners)
      outings_.stroll(self, Purpose::stroll, outings_.minutes(20, 45), leave_s);
    writer_.go_home(self, leave_s);
    if (draw > 0.2F && draw < 0.5F) round_trip(self, seconds_at(20.5F), [&] { return outings_.go_out(self); });
  }

  void enjoy_day_off(MemberSet idle, MemberSet fetcher) {
    // Small children go out only with an adult.
    if ((idle & adults_) == 0) idle = without(idle, household_.those(&Member::is_small));
    if (idle == 0) return;
    for (int rank = 0; rank < household_.size; ++rank) writer_.go_home(idle & only(rank));
    const auto outing = [&](MemberSet members, double chance, float from_h, float to_h, float latest_h) {
      const int leave_s = between(from_h, to_h);
      keep_meeting(leave_s);
      if (members == 0 || !random_.chance(chance)) return;
      const MemberSet party = members | (writer_.free_s(dogs_) < leave_s && random_.chance(0.6) ? dogs_ : 0);
      const bool worships = weekday_ == Weekday::sunday && to_h < 12 && party == members && household_.key % 12 == 0;
      round_trip(party, seconds_at(latest_h), [&] {
        return (worships &&
                outings_.visit(party, SiteKind::worship, Purpose::worship, outings_.minutes(50, 70), leave_s)) ||
               outings_.go_out(party, leave_s);
      });
    };
    outing(idle, is_weekend() ? 0.6 : 0.85, is_weekend() ? 9.3F : 8.6F, 11.5F, 14);
    if (random_.chance(0.25))
      round_trip(idle, seconds_at(15), [&] { return outings_.have_lunch(idle, between(11.6F, 13.6F)); });
    const MemberSet free = (without(idle, fetcher) & adults_) != 0 || fetcher == 0 ? without(idle, fetcher) : 0;
    outing(free, is_weekend() ? 0.7 : 0.9, 13.2F, 16.2F, 19);
    outing(free, 0.45, 16.6F, 18.4F, 20.3F);
  }

  void end_day(MemberSet carers, Evening evening) {
    if (carers == 0) return;
    const bool has_small_children = household_.those(&Member::is_small) != 0;
    // With small children in bed, one parent stays in.
    const MemberSet party = has_small_children ? (std::popcount(carers) > 1 ? one_of(carers) : 0) : carers & adults_;
    if (evening.goes_out) {
      round_trip(party, seconds_at(26.4F), [&] {
        if (!outings_.go_out_for_evening(party, between(kEveningH, 21.6F))) return false;
        if (evening.drinks_after) outings_.visit(party, SiteKind::cafe, Purpose::drink, outings_.minutes(45, 130));
        return true;
      });
    }
    if (adults_ != 0) walk_dog(carers, between(21, 23), seconds_at(26.5F));
    if (evening.walks_late && has(carers, 0)) {
      const MemberSet owl = only(0) | dogs_;
      round_trip(owl, DayPlan::kLatestEndS, [&] {
        const int leave_s = between(22.5F, 28.4F);
        return outings_.stroll(owl, dogs_ != 0 ? Purpose::dog_walk : Purpose::stroll, outings_.minutes(40, 80),
                               leave_s);
      });
    }
  }

  void see_the_sights() {
    const MemberSet all = people_;
    outings_.see_sight(all, between(8, 11.2F));
    if (random_.chance(0.4)) outings_.visit(all, SiteKind::museum, Purpose::museum, outings_.minutes(50, 100));
    for (int sights = 0; sights < 2 && writer_.free_s(all) < seconds_at(11.6F); ++sights) outings_.see_sight(all);
    if (!outings_.visit(all, SiteKind::restaurant, Purpose::lunch, outings_.minutes(45, 70))) outings_.have_lunch(all);
    const int tired_s = between(15, 18.3F);
    for (int stops = 0; stops < 5 && writer_.free_s(all) < tired_s; ++stops) {
      if (stops % 2 == 0) {
        outings_.see_sight(all);
      } else if (!outings_.visit(all, SiteKind::museum, Purpose::museum, outings_.minutes(40, 90))) {
        outings_.visit(all, SiteKind::cafe, Purpose::drink, outings_.minutes(25, 50));
      }
    }
    writer_.go_home(all);
    round_trip(all, seconds_at(adults_ == all ? 25.2F : 22.5F), [&] {
      const int leave_s = between(18.3F, 21);
      const bool has_dined =
          outings_.visit(all, SiteKind::restaurant, Purpose::dinner, outings_.minutes(50, 80), leave_s);
      return (random_.chance(0.5) && outings_.see_sight(all, leave_s)) || has_dined;
    });
  }

  /// A dog that lives alone takes itself for its walks.
  void walk_alone() {
    for (const float hour : {8.0F, 12.0F, 18.0F}) {
      round_trip(dogs_, geo::kDayS, [&] {
        const int leave_s = between(hour - 1, hour + 1);
        return outings_.stroll(dogs_, Purpose::stroll, outings_.minutes(30, 60), leave_s);
      });
    }
  }

  /// A regular walks in the opening view every four hours, unless the hour calls for fewer people.
  /// Successive regulars' times are spread evenly, and so is the order in which they are called on.
  void keep_rota() {
    constexpr int kRotaS = 4 * geo::kHourS;
    constexpr int kWalkS = 48 * geo::kMinuteS;
    constexpr float kMostAtOnce = static_cast<float>(Census::kRegulars) * kWalkS / kRotaS;
    constexpr uint32_t kShifts = 12;
    const MemberSet all = people_ | dogs_;
    const uint32_t place = household_.regular.value_or(0);
    const uint32_t turn = place / kShifts;
    constexpr uint32_t kTurns = Census::kRegulars / kShifts;
    const auto offset_s = static_cast<int>((place % kShifts * kTurns + turn * 7 % kTurns) * kRotaS / Census::kRegulars);
    for (int start_s = offset_s; start_s < geo::kDayS; start_s += kRotaS) {
      // The order turns with the date and the time, so that it is not always the same few who are out at night.
      const uint32_t rank = (turn + static_cast<uint32_t>(day_ * 3 + start_s / kRotaS * 11)) % kTurns;
      const float wanted = Census::opening_crowd(start_s + kWalkS / 2);
      if ((static_cast<float>(rank) + 0.5F) / kTurns >= wanted / kMostAtOnce) continue;
      const Purpose purpose = dogs_ != 0 ? Purpose::dog_walk : Purpose::stroll;
      for (const int until_s : {start_s + kWalkS / 2, start_s + kWalkS}) {
        const auto spot = census_.sites().any(SiteKind::promenade, random_);
        if (spot && writer_.try_go(all, {*spot, purpose, 0, 45}, start_s)) writer_.stay_until(all, until_s);
      }
      writer_.go_home(all);
    }
  }

  const Census& census_;
  const Household& household_;
  int day_;
  Weekday weekday_;
  base::Random random_;
  TripWriter writer_;
  Outings outings_;
  std::optional<Meeting> meeting_;  ///< Until it has been written.
  MemberSet adults_;
  MemberSet dogs_;
  MemberSet people_;
};

}  // namespace

std::optional<size_t> DayPlan::trip_before(size_t trip) const {
  for (size_t last = trip; last-- > 0;) {
    if ((trips[last].members & trips[trip].members) != 0) return last;
  }
  return std::nullopt;
}

std::optional<size_t> DayPlan::trip_after(size_t trip) const {
  for (size_t next = trip + 1; next < trips.size(); ++next) {
    if ((trips[next].members & trips[trip].members) != 0) return next;
  }
  return std::nullopt;
}

std::optional<int32_t> DayPlan::end_of_stay(size_t trip) const {
  const auto next = trip_after(trip);
  return next ? std::optional(trips[*next].leave_s) : std::nullopt;
}

void plan_day(const Census& census, const Household& household, int day, DayPlan& plan, std::optional<int> now_s) {
  plan.trips.clear();
  plan.cut_s.reset();
  plan.meeting.reset();
  if (household.size == 0) return;
  plan.cut_s = DayPlanner(census, household, day, plan).plan(now_s);
  // A member's own trips leave at different times, so this order is total.
  std::ranges::sort(plan.trips, {}, [](const Trip& trip) { return std::pair(trip.leave_s, trip.members); });
}

}  // namespace parisians::people
