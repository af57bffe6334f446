#include <fstream>

#include "catch.hpp"
#include "files.hpp"
#include "parisians/config/hours.hpp"
#include "parisians/kiosk/sleep_schedule.hpp"
#include "parisians/paint/tiles.hpp"
#include "parisians/platform/file_watch.hpp"
#include "parisians/view/map/disk_tile_cache.hpp"
#include "parisians/view/render/governor.hpp"

namespace parisians::test {
namespace {

namespace fs = std::filesystem;
using Level = view::Governor::Level;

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

struct Pacing {
  static constexpr double kPeriodS = 1.0 / 60;

  /// Frames that take `work_s`, of which `present_s` is spent in the driver.
  Level run(double work_s, double seconds, double present_s = 0) {
    for (double gone_s = 0; gone_s < seconds;) {
      const double period_s = std::max(work_s, governor.period_s(kPeriodS));
      governor.note({period_s, work_s, present_s}, kPeriodS);
      gone_s += period_s;
    }
    return governor.level();
  }

  view::Governor governor;
};

TEST_CASE_METHOD(Pacing, "A slow machine sheds drawing, then frames, and gets them back when it can", "[governor]") {
  CHECK(run(0.015, 60) == Level::full);
  CHECK(run(8 * 3600, 1) == Level::full);
  CHECK(run(0.025, 4) == Level::low_quality);
  CHECK(run(0.025, 4) == Level::halved);
  CHECK(run(0.015, 600) == Level::halved);
  CHECK(run(0.005, 20) == Level::full);
}

TEST_CASE_METHOD(Pacing, "A slow GPU counts, and a wait for the display does not", "[governor]") {
  CHECK(run(kPeriodS, 600, kPeriodS - 0.002) == Level::full);
  CHECK(run(2 * kPeriodS, 8, 2 * kPeriodS - 0.002) == Level::halved);
  CHECK(run(2 * kPeriodS, 600, 2 * kPeriodS - 0.002) == Level::halved);
}

TEST_CASE_METHOD(Pacing, "Frames that come late count, though their own work was short", "[governor]") {
  for (int frame = 0; frame < 100; ++frame) governor.note({3 * kPeriodS, 0.002, 0}, kPeriodS);
  CHECK(governor.level() != Level::full);
}

TEST_CASE("A file is changed by new bytes, and not by a new inode alone", "[watch]") {
  const TempFolder folder;
  const fs::path file = folder.path() / "settings.json";
  const auto replace = [&](const char* text) {
    std::ofstream(folder.path() / "new") << text;
    fs::last_write_time(folder.path() / "new", fs::file_time_type());
    fs::rename(folder.path() / "new", file);
  };
  platform::FileWatch watch({file});
  replace("one");
  CHECK(watch.changed());
  replace("one");
  CHECK_FALSE(watch.changed());
  replace("two");
  CHECK_FALSE(watch.settled());
  CHECK(watch.settled());
  CHECK_FALSE(watch.settled());
  fs::remove(file);
  CHECK(watch.changed());
}

struct Shelving {
  Shelving() {
    for (size_t i = 0; i < tile.pixels.size(); ++i)
      tile.pixels[i] = 0xFF000000U | static_cast<uint32_t>(i / 4000 * 0x030507U);
  }
  /// One run of the piece, in which one tile is painted.
  void keep(const view::TileKey& painted, uint64_t most_bytes = 1U << 20U) const {
    view::DiskTileCache(folder.path(), 1, most_bytes).offer(painted, tile);
  }
  [[nodiscard]] bool finds(const view::TileKey& wanted, uint64_t city = 1) const {
    const auto found = view::DiskTileCache(folder.path(), city, 1).find(wanted);
    return found && found->pixels == tile.pixels;
  }
  [[nodiscard]] std::vector<fs::path> files() const {
    return {fs::directory_iterator(folder.path()), fs::directory_iterator()};
  }

  TempFolder folder;
  paint::Image tile{paint::kTilePx, paint::kTilePx, std::vector<uint32_t>(size_t{paint::kTilePx} * paint::kTilePx)};
  view::TileKey key{{std::make_shared<paint::Theme>(), 0.25}, -1, 2};
};

TEST_CASE_METHOD(Shelving, "A far tile is kept for its city, theme and zoom alone", "[shelf]") {
  keep({{key.sheet.theme, 4}, -1, 2});
  CHECK(files().empty());
  keep(key);
  CHECK(finds({{std::make_shared<paint::Theme>(), 0.25}, -1, 2}));
  CHECK_FALSE(finds(key, 2));
  CHECK_FALSE(finds({{key.sheet.theme, 0.125}, -1, 2}));
  CHECK_FALSE(finds({{std::make_shared<paint::Theme>(paint::Theme{.water = {0, 0, 1, 255}}), 0.25}, -1, 2}));
}

TEST_CASE_METHOD(Shelving, "A damaged tile is not found, and makes way for a new one", "[shelf]") {
  keep(key);
  const fs::path file = files().at(0);
  const auto size = static_cast<std::streamoff>(fs::file_size(file));
  SECTION("cut short") { fs::resize_file(file, static_cast<uintmax_t>(size / 2)); }
  SECTION("empty") { fs::resize_file(file, 0); }
  SECTION("scribbled on") { std::fstream(file).seekp(GENERATE_COPY(std::streamoff{17}, size / 2)) << "dust"; }
  CHECK_FALSE(view::DiskTileCache(folder.path(), 1, 1).find(key));
  CHECK(files().empty());
}

TEST_CASE_METHOD(Shelving, "The shelf keeps within its bound, by dropping the oldest", "[shelf]") {
  keep(key);
  const uintmax_t most_bytes = fs::file_size(files().at(0)) * 9 / 2;
  for (int row = 10; row < 16; ++row) keep({key.sheet, 0, row}, most_bytes);
  CHECK(files().size() == 4);
  CHECK_FALSE(finds(key));
  CHECK(finds({key.sheet, 0, 15}));
}

}  // namespace
}  // namespace parisians::test
