#include "parisians/geo/climate.hpp"

#include "catch.hpp"
#include "parisians/platform/clock.hpp"

namespace parisians::test {
namespace {

constexpr geo::LatLon kClimateOfParis{48.86, 2.35};
constexpr geo::LatLon kClimateOfHelsinki{60.17, 24.94};

int dated(const char* date) { return platform::parse_date(date).value(); }

/// The share of the hours of five years, or of one month of each, in which `holds`.
template <class Predicate>
double share_of_hours(geo::LatLon place, Predicate holds, int first_day = 0, int days = 365) {
  constexpr int kStepH = 29;
  int count = 0;
  int all = 0;
  for (int year = 0; year < 5; ++year) {
    for (int hour = 0; hour < days * 24; hour += kStepH, ++all)
      count += holds(geo::made_up_weather(place, dated("2026-01-01") + 365 * year + first_day + hour / 24.0).rounded());
  }
  return static_cast<double>(count) / all;
}

TEST_CASE("Made-up weather suits the latitude", "[climate]") {
  using geo::Weather;
  const double wet = share_of_hours(kClimateOfParis, [](const Weather& now) { return now.rain > 0; });
  CHECK((wet > 0.06 && wet < 0.18));
  const double clear = share_of_hours(kClimateOfParis, [](const Weather& now) { return now.name() == "clear"; });
  CHECK((clear > 0.2 && clear < 0.5));
  const double foggy = share_of_hours(kClimateOfParis, [](const Weather& now) { return now.name() == "fog"; });
  CHECK((foggy > 0.003 && foggy < 0.05));
  const auto is_white = [](const Weather& now) { return now.snow_cover > 0.5F; };
  CHECK(share_of_hours(kClimateOfHelsinki, is_white, 0, 50) > 0.6);
  CHECK(share_of_hours(kClimateOfParis, is_white, 0, 50) < 0.25);
  CHECK(share_of_hours(kClimateOfHelsinki, is_white, 150, 90) == 0);
  CHECK(share_of_hours({1.3, 103.8}, is_white, 0, 50) == 0);
  CHECK(share_of_hours({-54.8, -68.3}, is_white, 180, 50) > 0.3);
  CHECK(share_of_hours(
            {25, 31}, [](const Weather& now) { return now.rain > 0; }, 0, 120) < wet / 2);
}

TEST_CASE("Made-up weather changes gently", "[climate]") {
  geo::Weather last = geo::made_up_weather(kClimateOfHelsinki, dated("2027-01-01"));
  for (int minute = 5; minute < 3 * 24 * 60; minute += 5) {
    const geo::Weather now = geo::made_up_weather(kClimateOfHelsinki, dated("2027-01-01") + minute / 1440.0);
    REQUIRE(std::abs(now.cloud - last.cloud) < 0.06F);
    REQUIRE(std::abs(now.snow_cover - last.snow_cover) < 0.11F);
    REQUIRE(std::abs(now.temperature_c - last.temperature_c) < 0.5F);
    last = now;
  }
}

TEST_CASE("Trees go through the year by date and hemisphere", "[climate]") {
  const auto paris = [](const char* date) { return geo::foliage_on(48.86, dated(date), 0.5F); };
  CHECK(paris("2026-01-15").leaf == 0);
  CHECK(paris("2026-04-15").spring == 1);
  CHECK(paris("2026-07-14") == geo::Foliage());
  CHECK(paris("2026-11-01").autumn > 0.9F);
  CHECK(paris("2026-11-01").leaf == 1);
  for (const float hardiness : {0.0F, 1.0F}) {
    CHECK(geo::foliage_on(48.86, dated("2026-05-12"), hardiness) == geo::Foliage());
    CHECK(geo::foliage_on(60.17, dated("2026-12-26"), hardiness).leaf == 0);
    CHECK(geo::foliage_on(60.17, dated("2026-04-15"), hardiness).leaf == 0);
    CHECK(geo::foliage_on(-43.5, dated("2026-12-26"), hardiness) == geo::Foliage());
    CHECK(geo::foliage_on(-43.5, dated("2026-07-14"), hardiness).leaf == 0);
    for (int day = 0; day < 365; ++day) REQUIRE(geo::foliage_on(14.6, day, hardiness) == geo::Foliage());
  }
}

}  // namespace
}  // namespace parisians::test
