#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace parisians::platform {

/// Seconds since the program started, on a monotonic clock.
double uptime_s();
void sleep_until(double uptime);
/// Seconds since 1970-01-01 in UTC.
double unix_time_s();

/// A reading of the clocks of some time zone.
struct CivilTime {
  int day = 0;  ///< Days since 1970-01-01.
  double hour = 0;
};

/// How far a zone's clocks are ahead of UTC, in hours.
struct ZoneOffset {
  double total_h = 0;
  double summer_h = 0;  ///< The part of `total_h` that is daylight saving.
};

/// In all of these, `zone` is a name such as "Europe/Paris", or empty for the machine's own.
bool is_time_zone(const std::string& zone);
CivilTime civil_now(const std::string& zone);
ZoneOffset zone_offset(const std::string& zone, CivilTime time);

/// The days since 1970-01-01 of a date written as YYYY-MM-DD.
std::optional<int> parse_date(std::string_view text);
std::string format_date(int day);

}  // namespace parisians::platform
