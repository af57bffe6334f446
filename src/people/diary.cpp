// Diary: a member's entries, from the household's plans.

#include "parisians/people/diary.hpp"

namespace parisians::people {

using Phase = DiaryEntry::Phase;

Diary::Diary(const Census& census, const Names& names, uint32_t id, int day)
    : census_(census),
      names_(names),
      household_(census.household(census.household_of(id).value_or(0))),
      rank_(household_.rank_of(id).value_or(0)),
      day_(day) {
  // Each entry lasts until the next begins. Those that end before midnight are dropped as they are overtaken.
  entries_.push_back({.site = household_.home.id});
  DayPlan plan;
  for (const int back : {1, 0}) {
    plan_day(census, household_, day - back, plan);
    add_plan(plan, -back * geo::kDayS);
  }
  entries_.back().to_s = geo::kDayS;
  add_sleep();
}

void Diary::add(DiaryEntry entry) {
  if (entry.from_s >= geo::kDayS) return;
  entry.from_s = std::max(entry.from_s, entries_.back().from_s);
  if (entry.from_s == entries_.back().from_s) entries_.pop_back();
  if (!entries_.empty()) entries_.back().to_s = entry.from_s;
  entries_.push_back(entry);
}

void Diary::add_plan(const DayPlan& plan, int offset_s) {
  for (auto trip = plan.trips.begin(); trip != plan.trips.end(); ++trip) {
    if (!has(trip->members, rank_)) continue;
    const auto is_own = [&](const Trip& later) { return has(later.members, rank_); };
    const auto next = std::find_if(trip + 1, plan.trips.end(), is_own);
    DiaryEntry entry{.purpose = trip->purpose,
                     .site = trip->ends_in_ride && next != plan.trips.end() ? next->to : trip->to,
                     .company = without(trip->members, only(rank_))};
    if (trip->purpose == Purpose::meeting && plan.meeting) entry.friend_id = plan.meeting->friend_id;
    entry.from_s = trip->leave_s + offset_s;
    entry.phase = Phase::walking;
    add(entry);
    entry.from_s = trip->arrive_s + offset_s;
    entry.phase = trip->ends_in_ride ? Phase::riding : Phase::staying;
    if (census_.sites().kind_of(trip->to) == SiteKind::stop) {
      const city::Craft craft =
          census_.sites().city().transit.stops[census_.sites().platforms_of(trip->to).front()].craft;
      entry.aboard = is_boat(craft) ? N_("on the ferry") : N_("on the tram");
    }
    const bool is_left_alone =
        trip->purpose == Purpose::home || (trip->purpose == Purpose::school && member().is_child());
    if (!trip->ends_in_ride && is_left_alone) entry.company = 0;
    add(entry);
  }
}

/// Marks the night's part of the stays at home as sleep.
void Diary::add_sleep() {
  constexpr int kSettlingS = 25 * geo::kMinuteS;
  base::Random habit(household_.key, member().id);
  const bool lies_in = geo::rhythm_of(day_) >= geo::Weekday::saturday;
  float rises_h = habit.between(6.4F, 7.4F) + (lies_in ? 1.2F : 0.0F);
  float retires_h = member().is_small() ? habit.between(20, 21) : habit.between(22.2F, 23.8F);
  if (member().occupation == Occupation::waiter) rises_h += 3.5F;
  if (member().occupation == Occupation::baker || member().occupation == Occupation::early_shift) retires_h -= 3;
  const auto rises_s = static_cast<int>(rises_h * geo::kHourS);
  const auto retires_s = static_cast<int>(retires_h * geo::kHourS);
  std::vector<DiaryEntry> all;
  for (DiaryEntry entry : entries_) {
    const bool is_home = entry.phase == Phase::staying && entry.purpose == Purpose::home;
    const int earliest_s = entry.from_s == 0 ? 0 : entry.from_s + kSettlingS;
    const int latest_s = entry.to_s == geo::kDayS ? geo::kDayS : entry.to_s - kSettlingS;
    for (const auto& [night_from_s, night_to_s] : {std::pair(0, rises_s), std::pair(retires_s, geo::kDayS)}) {
      const int from_s = std::max(night_from_s, earliest_s);
      const int to_s = std::min(night_to_s, latest_s);
      if (!is_home || to_s - from_s < (to_s == geo::kDayS ? 1 : geo::kHourS)) continue;
      if (entry.from_s < from_s) all.push_back({entry.from_s, from_s, Phase::staying, Purpose::home, entry.site});
      all.push_back({from_s, to_s, Phase::sleeping, Purpose::home, entry.site});
      entry.from_s = to_s;
    }
    if (entry.from_s < entry.to_s) all.push_back(entry);
  }
  entries_ = std::move(all);
}

}  // namespace parisians::people
