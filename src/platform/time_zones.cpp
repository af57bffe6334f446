#include <fmt/core.h>
#include <glib.h>

#include <chrono>
#include <cmath>
#include <ctime>
#include <memory>

#include "parisians/base/parse.hpp"
#include "parisians/platform/clock.hpp"

namespace parisians::platform {
namespace {

constexpr double kDayS = 86400;

using Zone = std::unique_ptr<GTimeZone, void (*)(GTimeZone*)>;

Zone zone_named(const std::string& name) {
  return {name.empty() ? g_time_zone_new_local() : g_time_zone_new_identifier(name.c_str()), g_time_zone_unref};
}

/// The zone, or UTC if it has left the machine's database since the setting was checked.
Zone zone_or_utc(const std::string& name) {
  Zone zone = zone_named(name);
  return zone ? std::move(zone) : Zone(g_time_zone_new_utc(), g_time_zone_unref);
}

}  // namespace

bool is_time_zone(const std::string& zone) {
  // GLib would also read any file that a path names.
  return !zone.starts_with('/') && zone.find("..") == std::string::npos && zone_named(zone) != nullptr;
}

CivilTime civil_now(const std::string& zone) {
  const Zone rules = zone_or_utc(zone);
  const std::time_t now = std::time(nullptr);
  const int interval = g_time_zone_find_interval(rules.get(), G_TIME_TYPE_UNIVERSAL, now);
  const auto local_s = static_cast<double>(now + g_time_zone_get_offset(rules.get(), interval));
  const double day = std::floor(local_s / kDayS);
  return {static_cast<int>(day), (local_s - day * kDayS) / 3600};
}

ZoneOffset zone_offset(const std::string& zone, CivilTime time) {
  const Zone rules = zone_or_utc(zone);
  auto local_s = static_cast<gint64>(time.day * kDayS + time.hour * 3600);
  const int interval = g_time_zone_adjust_time(rules.get(), G_TIME_TYPE_STANDARD, &local_s);
  return {g_time_zone_get_offset(rules.get(), interval) / 3600.0,
          g_time_zone_is_dst(rules.get(), interval) != 0 ? 1.0 : 0.0};
}

std::optional<int> parse_date(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  const auto part = [&](size_t at, size_t size) { return base::parse<unsigned>(text.substr(at, size)).value_or(0); };
  const std::chrono::year_month_day date{std::chrono::year(static_cast<int>(part(0, 4))),
                                         std::chrono::month(part(5, 2)), std::chrono::day(part(8, 2))};
  if (!date.ok() || part(0, 4) == 0) return std::nullopt;
  return static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count());
}

std::string format_date(int day) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

}  // namespace parisians::platform
