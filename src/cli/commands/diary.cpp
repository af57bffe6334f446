#include "parisians/people/diary.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cities.hpp"
#include "commands.hpp"
#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/engine/population.hpp"
#include "parisians/platform/log.hpp"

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

void diary(const config::Configuration& configuration, const std::string& name) {
  const config::Settings settings = configuration.resolve();
  if (!settings.life.routines)
    throw config::UsageError("nobody has a day while life.routines is false. Add --set life.routines=true.");
  const auto population = engine::Population::of(open_city(settings), settings);
  const people::Names& names = *population.names;
  const people::Census& census = *population.residents.census;
  for (const std::string& warning : names.warnings()) platform::say(warning);
  if (const auto remark = engine::first_lost_place(names, census.sites().city())) platform::say(*remark);
  auto id = base::parse<uint32_t>(name);
  if (!id) id = names.find(name, census.population());
  if (!id || (*id >= census.population() && !census.household_of(*id)))
    throw std::runtime_error(
        fmt::format(R"(nobody here is called "{}". Try a given name alone.)", base::shortened(name)));
  if (!census.household_of(*id))
    throw std::runtime_error(
        fmt::format("{} is on a journey in {}, and has no day of their own.", names.of(*id), settings.journeys));

  const platform::CivilTime now = config::time_after(settings, 0);
  const people::Diary diary(census, names, *id, now.day);
  DiaryJson household = DiaryJson::array();
  for (const people::Member& member : diary.household().all()) {
    if (member.id != *id) household.push_back(names.of(member.id));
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
  const DiaryJson all{{"name", names.of(*id)},
                      {"age", diary.member().age},
                      {"home", site_json(census, diary.household().home.id)},
                      {"id", *id},
                      {"date", platform::format_date(now.day)},
                      {"household", household},
                      {"friends", friends},
                      {"card", card},
                      {"day", day_json(diary, census)}};
  fmt::print("{}\n", all.dump(2, ' ', false, DiaryJson::error_handler_t::replace));
}

}  // namespace parisians::cli
