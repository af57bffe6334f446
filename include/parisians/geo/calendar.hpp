#pragma once

#include <chrono>
#include <cstdint>

/// Dates are days since 1970-01-01 on the city's own clocks.
namespace parisians::geo {

inline constexpr int kMinuteS = 60;
inline constexpr int kHourS = 3600;
inline constexpr int kDayS = 24 * kHourS;

/// A reading of the city's clocks, in seconds since the start of day 0.
using ClockS = int64_t;

constexpr int day_of(ClockS time) { return static_cast<int>((time < 0 ? time - kDayS + 1 : time) / kDayS); }
constexpr ClockS midnight_of(int day) { return ClockS{day} * kDayS; }

enum class Weekday : uint8_t { monday, tuesday, wednesday, thursday, friday, saturday, sunday };

constexpr Weekday weekday_of(int day) { return static_cast<Weekday>(((day + 3) % 7 + 7) % 7); }

/// The weekday that a date is lived as: Christmas Day and New Year's Day are Sundays.
constexpr Weekday rhythm_of(int day) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  const std::chrono::month_day feast = date.month() / date.day();
  return feast == std::chrono::December / 25 || feast == std::chrono::January / 1 ? Weekday::sunday : weekday_of(day);
}

}  // namespace parisians::geo
