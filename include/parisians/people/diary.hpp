#pragma once

#include <string>
#include <vector>

#include "parisians/base/translation.hpp"
#include "parisians/people/day_plan.hpp"

namespace parisians::people {

/// One stretch of someone's day.
struct DiaryEntry {
  enum class Phase : uint8_t { walking, riding, staying, sleeping };

  int from_s = 0;  ///< Since midnight.
  int to_s = 0;
  Phase phase = Phase::staying;
  Purpose purpose = Purpose::home;
  SiteId site = 0;  ///< Where the stay is, or where the walk or the ride leads.
  MemberSet company = 0;
  std::optional<uint32_t> friend_id;
  std::string_view aboard = N_("on the train");  ///< For a ride, before translation.
};

/// One member's day from midnight to midnight, and the words for it. The card and `parisians diary` both print these.
class Diary {
 public:
  /// The arguments must outlast it. `id` must have a household.
  Diary(const Census& census, const Names& names, uint32_t id, int day);

  [[nodiscard]] const Household& household() const { return household_; }
  [[nodiscard]] const Member& member() const { return household_[rank_]; }
  /// They follow one another with no gap.
  [[nodiscard]] const std::vector<DiaryEntry>& entries() const { return entries_; }

  /// One word for programs, such as "work" or "walk". docs/lives.md lists them.
  [[nodiscard]] std::string_view activity(const DiaryEntry& entry) const;
  /// A site's name, or else its street. May be empty.
  [[nodiscard]] std::string place(SiteId site) const;
  /// Such as "on the way to buy bread at Chez Odile, with Hugo".
  [[nodiscard]] std::string describe(const DiaryEntry& entry) const;

  /// Who they are: such as "34, works at Chez Odile" and "Lives in Rue Monge with Hugo".
  [[nodiscard]] std::vector<std::string> introduction() const;
  /// Up to three sentences at a time of day: what they have done, what they are doing and what comes next.
  [[nodiscard]] std::vector<std::string> story(int time_s) const;

 private:
  enum class Tense : uint8_t { past, going, present, future };

  void add_plan(const DayPlan& plan, int offset_s);
  void add(DiaryEntry entry);
  void add_sleep();
  [[nodiscard]] std::string phrase(const DiaryEntry& entry, Tense tense) const;
  [[nodiscard]] std::string whereabouts(SiteId site, std::string_view preposition) const;
  [[nodiscard]] std::string list_of(MemberSet members) const;
  [[nodiscard]] std::string occupation() const;

  const Census& census_;
  const Names& names_;
  Household household_;
  int rank_;
  int day_;
  std::vector<DiaryEntry> entries_;
};

/// Seconds since midnight as "08:05".
std::string clock_text(int time_s);

}  // namespace parisians::people
