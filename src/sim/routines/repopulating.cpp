// Routines: taking up a change to the owner's people or occasions, while everyone else walks on.

#include "parisians/sim/routines/routines.hpp"

namespace parisians::sim {

uint32_t Routines::number_in(const people::Census& next, const people::Renumbering& ids, uint32_t number) const {
  uint32_t renumbered = number - census_->own_households() + next.own_households();
  if (number < census_->own_households()) {
    const people::Household own = census_->household(number);
    const auto first = own.size > 0 ? ids(own[0].id) : std::nullopt;
    renumbered = first ? next.household_of(*first).value_or(kNobody) : kNobody;
  }
  if (renumbered >= next.households()) return kNobody;
  if (!census_->depends_on_owners(number) && !next.depends_on_owners(renumbered)) return renumbered;

  const people::Household before = census_->household(number);
  const people::Household after = next.household(renumbered);
  const auto is_same = [&](const people::Member& was, const people::Member& is) { return ids(was.id) == is.id; };
  if (!std::ranges::equal(before.all(), after.all(), is_same) || before.home.id != after.home.id) return kNobody;
  people::DayPlan old_plan;
  people::DayPlan new_plan;
  plan_day(*census_, before, progress_[number].day, old_plan);
  plan_day(next, after, progress_[number].day, new_plan);
  return old_plan.trips == new_plan.trips ? renumbered : kNobody;
}

void Routines::repopulate(const Residents& residents, const people::Renumbering& ids, TimeMs now) {
  now_ = now;
  const people::Census& next = *residents.census;
  std::vector<uint32_t> numbers(progress_.size());
  std::vector<Progress> progress(next.households());
  std::vector<bool> carries_on(next.households());
  for (uint32_t number = 0; number < numbers.size(); ++number) {
    numbers[number] = number_in(next, ids, number);
    if (numbers[number] == kNobody) {
      while (progress_[number].first_party != kNobody) release(progress_[number].first_party);
      continue;
    }
    progress[numbers[number]] = progress_[number];
    carries_on[numbers[number]] = true;
  }
  for (Outing& outing : outings_) {
    if (outing.friend_household != kNobody) outing.friend_household = numbers[outing.friend_household];
  }
  walkers_.renumber(next, ids, numbers);
  alarms_.renumber(numbers, next.households());
  progress_ = std::move(progress);
  census_ = residents.census;

  std::vector<Start> starts;
  for (uint32_t number = 0; number < next.households(); ++number) {
    if (!carries_on[number]) alarms_.set(number, catch_up(number, plan_, starts));
  }
  for (Start& start : starts) {
    place(start);
    begin(start);
  }
  stage(residents.occasions);
}

/// Onlookers keep their spots at an occasion that is still held, and otherwise go on their way.
void Routines::stage(const std::vector<people::Occasion>& occasions) {
  std::vector<Spot> taken;
  for (size_t spot = 0; spot < spots_.size(); ++spot) {
    if (is_taken(static_cast<uint16_t>(spot))) taken.push_back(spots_[spot]);
  }
  occasions_ = occasions;
  spots_.clear();
  for (const people::Occasion& occasion : occasions_) {
    for (const geo::Pose& pose : occasion.standing_room) spots_.push_back({pose});
  }
  for (const Spot& old : taken) {
    const auto same = std::ranges::find_if(
        spots_, [&](const Spot& spot) { return spot.leader == kNobody && spot.pose.at == old.pose.at; });
    if (same == spots_.end()) {
      outings_[old.leader].spot = kNoSpot;
      redirect(old.leader, outings_[old.leader]);
    } else {
      same->leader = old.leader;
      outings_[old.leader].spot = static_cast<uint16_t>(same - spots_.begin());
    }
  }
}

}  // namespace parisians::sim
