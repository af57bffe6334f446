#include "parisians/config/occasion_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "list_file.hpp"
#include "parisians/config/people.hpp"

namespace parisians::config {
namespace {

/// A year and a day as Schedule has them.
std::pair<int, int> year_and_day_of(int day) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  return {static_cast<int>(date.year()),
          static_cast<int>(100 * static_cast<unsigned>(date.month()) + static_cast<unsigned>(date.day()))};
}

std::pair<std::optional<int>, int> read_day(const JsonValue& value) {
  if (const auto once = platform::parse_date(value.text())) return year_and_day_of(*once);
  const auto in_leap_year = platform::parse_date("2000-" + value.text());
  if (!in_leap_year) value.must_be(R"(a month and a day, such as "07-14", or one date, such as "2027-07-14")");
  return {std::nullopt, year_and_day_of(in_leap_year.value_or(0)).second};
}

Schedule read_schedule(const JsonFields& fields, Show show) {
  const std::vector<std::string>& weekdays = weekday_words();
  Schedule schedule;
  if (const JsonValue* date = fields.find("date")) {
    std::tie(schedule.year, schedule.first_day) = read_day(*date);
    schedule.last_day = schedule.first_day;
  }
  if (const JsonValue* until = fields.find("until")) {
    std::ignore = fields.need("date", R"("12-01")");
    schedule.last_day = read_day(*until).second;
  }
  if (const JsonValue* days = fields.find("days")) {
    schedule.weekdays = 0;
    for (const JsonValue& day : days->is_list() ? days->items(weekdays.size()) : std::vector{*days})
      schedule.weekdays |= static_cast<uint8_t>(1U << day.one_of(weekdays));
  }
  const JsonValue* hours = fields.find("hours");
  const auto spans =
      parse_hours(hours != nullptr ? hours->text() : (show == Show::fireworks ? "22:30-23:00" : "00:00-24:00"));
  if (!spans && hours != nullptr) hours->must_be(R"(hours such as "15:00-18:00", with commas between several)");
  schedule.hours = spans.value_or(schedule.hours);
  return schedule;
}

}  // namespace

const std::vector<std::string>& weekday_words() {
  static const std::vector<std::string> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                 "friday", "saturday", "sunday"};
  return weekdays;
}

const std::vector<std::string>& occasion_shows() {
  static const std::vector<std::string> shows{"party",   "market",    "busker", "wedding",
                                              "sparkle", "fireworks", "lights", "none"};
  return shows;
}

OccasionEntry read_occasion(const JsonValue& value, size_t line) {
  const JsonFields fields(value);
  fields.allow({"name", "show", "at", "date", "until", "days", "hours"});
  const JsonValue& name = fields.need("name", R"("Léa's birthday")");
  OccasionEntry entry{.name = name.text(), .line = line};
  if (entry.name.size() > kLongestNameBytes) name.must_be(fmt::format("at most {} bytes long", kLongestNameBytes));
  if (const JsonValue* show = fields.find("show")) entry.show = static_cast<Show>(show->one_of(occasion_shows()));
  if (const JsonValue* at = fields.find("at")) entry.at = at->text();
  entry.schedule = read_schedule(fields, entry.show);
  return entry;
}

std::optional<int> Schedule::day_on_at(geo::ClockS time) const {
  for (const int day : {geo::day_of(time), geo::day_of(time) - 1}) {
    const geo::ClockS minute = (time - geo::midnight_of(day)) / geo::kMinuteS;
    if (((weekdays >> static_cast<unsigned>(geo::weekday_of(day))) & 1U) == 0 ||
        std::ranges::none_of(hours, [&](Hours span) { return minute >= span.from_min && minute < span.to_min; }))
      continue;
    const auto [this_year, today] = year_and_day_of(day);
    // 29 February is kept on 1 March in the years that lack it.
    const bool stands_in = today == 301 && last_day == 229 && year_and_day_of(day - 1).second == 228;
    const bool is_after_new_year = last_day < first_day && today <= last_day;
    const bool is_within =
        stands_in || is_after_new_year || (today >= first_day && (today <= last_day || last_day < first_day));
    if (is_within && (!year || *year == this_year - (is_after_new_year ? 1 : 0))) return day;
  }
  return std::nullopt;
}

std::vector<OccasionEntry> read_occasions(const std::filesystem::path& file) {
  std::vector<OccasionEntry> entries;
  read_list_file(file, "occasions", R"({ "name": "Léa's birthday", "date": "03-21" })", OccasionEntry::kMost,
                 [&](const JsonValue& value, size_t line) { entries.push_back(read_occasion(value, line)); });
  return entries;
}

}  // namespace parisians::config
