#include "catch.hpp"
#include "parisians/config/hours.hpp"
#include "parisians/kiosk/sleep_schedule.hpp"

namespace parisians::test {
namespace {

constexpr int kFriday = 5;
constexpr int kSaturday = 6;
constexpr int kSunday = 0;

TEST_CASE("Hours are read as people write them", "[sleep]") {
  const auto hours = config::parse_hours(GENERATE("23:30-07:00", "23h30-7h", "23.30 - 7", "23:30–07:00"));
  REQUIRE(hours);
  CHECK(hours->at(0).from_min == 23 * 60 + 30);
  CHECK(hours->at(0).to_min == 31 * 60);
}

TEST_CASE("Hours that could mean anything are refused", "[sleep]") {
  CHECK_FALSE(
      config::parse_hours(GENERATE("23:00", "11pm-7am", "25:00-07:00", "23:60-7", "7-7", "23:5-7", "-7", "9-10,,")));
}

TEST_CASE("A sleep belongs to the day on which it begins", "[sleep]") {
  config::Settings settings = config::defaults();
  config::set(settings, "sleep.hours", "23:00-07:00, 12-13");
  config::set(settings, "sleep.friday", "23:30-09:00");
  config::set(settings, "sleep.saturday", "never");
  const auto asleep = [&](int day, int hour, int minute) { return is_sleep_time(settings, day, hour * 60 + minute); };
  CHECK(asleep(kFriday, 6, 59));
  CHECK_FALSE(asleep(kFriday, 7, 0));
  CHECK_FALSE(asleep(kFriday, 12, 30));
  CHECK_FALSE(asleep(kFriday, 23, 29));
  CHECK(asleep(kFriday, 23, 30));
  CHECK(asleep(kSaturday, 8, 59));
  CHECK_FALSE(asleep(kSaturday, 23, 45));
  CHECK_FALSE(asleep(kSunday, 3, 0));
  CHECK(asleep(kSunday, 12, 0));
  CHECK(asleep(1, 3, 0));
}

TEST_CASE("A touch wakes it for a while, and an order to sleep lasts until morning", "[sleep]") {
  kiosk::SleepSchedule sleeper;
  CHECK(sleeper.is_asleep(true, 0));
  sleeper.wake_until(600);
  CHECK_FALSE(sleeper.is_asleep(true, 599));
  CHECK(sleeper.is_asleep(true, 600));
  CHECK_FALSE(sleeper.is_asleep(false, 601));
  sleeper.sleep();
  CHECK(sleeper.is_asleep(false, 602));
  CHECK(sleeper.is_asleep(true, 603));
  CHECK_FALSE(sleeper.is_asleep(false, 604));
}

}  // namespace
}  // namespace parisians::test
