#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "parisians/config/settings.hpp"

namespace parisians::config {

inline constexpr int kMinutesPerDay = 24 * 60;

/// A span of the day, in minutes since the midnight before it starts. If it crosses the next midnight, `to_min` exceeds
/// kMinutesPerDay.
struct Hours {
  int from_min = 0;
  int to_min = 0;
};

/// Reads "23:00-07:00", "9-17, 23h30-6h" or "never".
std::optional<std::vector<Hours>> parse_hours(std::string_view text);

/// Whether the sleep.* settings cover this local time. `weekday` is 0 on a Sunday; `minute` counts from midnight.
bool is_sleep_time(const Settings& settings, int weekday, int minute);

}  // namespace parisians::config
