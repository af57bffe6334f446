#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "parisians/config/hours.hpp"
#include "parisians/geo/calendar.hpp"

namespace parisians::config {

/// What is seen at an occasion. In the order of the file's words.
enum class Show : uint8_t { party, market, busker, wedding, sparkle, fireworks, lights, none };

/// When an occasion is on. Hours that run past midnight belong to the date on which they begin.
struct Schedule {
  /// Days as 100 * month + day. The span may run over New Year.
  int first_day = 101;
  int last_day = 1231;
  std::optional<int> year;  ///< Of the first day, for an occasion that does not come again.
  uint8_t weekdays = 0x7F;  ///< A bit for each geo::Weekday.
  std::vector<Hours> hours{{0, kMinutesPerDay}};

  /// The date on which the hours that hold `time` began; nothing if it is not on.
  [[nodiscard]] std::optional<int> day_on_at(geo::ClockS time) const;
};

/// One entry of a calendar file, as docs/occasions.md describes it.
struct OccasionEntry {
  static constexpr size_t kMost = 200;

  std::string name;
  Show show = Show::party;
  std::string at{};  ///< Empty to leave the place to the map.
  Schedule schedule{};
  size_t line = 0;
};

/// Throws SettingError, naming the file and the line.
std::vector<OccasionEntry> read_occasions(const std::filesystem::path& file);

}  // namespace parisians::config
