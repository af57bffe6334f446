#include "diary_json.hpp"

#include <nlohmann/json.hpp>

#include "parisians/people/diary.hpp"

namespace parisians::cli {
namespace {

using DiaryJson = nlohmann::ordered_json;

DiaryJson site_json(const people::Census& census, people::SiteId site) {
  const city::City& city = census.sites().city();
  const geo::LatLon place = city.projection.to_globe(to_map(city.ground.frame(), census.sites().door_of(site).inside));
  return {{"lat", std::round(place.lat * 1e7) / 1e7}, {"lon", std::round(place.lon * 1e7) / 1e7}};
}

/// Entries shorter than the minute that the times are given to are left out.
DiaryJson day_json(const people::Diary& diary, const people::Census& census) {
  DiaryJson day = DiaryJson::array();
  for (const people::DiaryEntry& entry : diary.entries()) {
    if (entry.from_s / geo::kMinuteS == entry.to_s / geo::kMinuteS) continue;
    day.push_back({{"from", people::clock_text(entry.from_s)},
                   {"to", people::clock_text(entry.to_s)},
                   {"activity", diary.activity(entry)},
                   {"place", diary.place(entry.site)},
                   {"text", diary.describe(entry)}});
    day.back().update(site_json(census, entry.site));
  }
  return day;
}

}  // namespace

DiaryJson diary_json(const people::Census& census, const people::Names& names, uint32_t id, platform::CivilTime now) {
  const people::Diary diary(census, names, id, now.day);
  DiaryJson household = DiaryJson::array();
  for (const people::Member& member : diary.household().all()) {
    if (member.id != id) household.push_back(names.of(member.id));
  }
  DiaryJson friends = DiaryJson::array();
  for (const uint32_t number : census.friends_of(diary.household())) {
    const people::Household theirs = census.household(number);
    for (const people::Member& member : theirs.all()) {
      if (member.is_adult() == diary.member().is_adult() && member.is_dog() == diary.member().is_dog())
        friends.push_back(names.of(member.id));
    }
  }
  std::vector<std::string> card = diary.introduction();
  std::ranges::copy(diary.story(static_cast<int>(now.hour * geo::kHourS)), std::back_inserter(card));
  return {{"name", names.of(id)},
          {"age", diary.member().age},
          {"home", site_json(census, diary.household().home.id)},
          {"id", id},
          {"date", platform::format_date(now.day)},
          {"household", household},
          {"friends", friends},
          {"card", card},
          {"day", day_json(diary, census)}};
}

}  // namespace parisians::cli
