#include "parisians/view/render/governor.hpp"

#include "catch.hpp"

namespace parisians::test {
namespace {

struct Pacing {
  using Level = view::Governor::Level;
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

TEST_CASE_METHOD(Pacing, "A slow machine sheds effects, then drawing, then frames, and gets them back when it can",
                 "[governor]") {
  CHECK(run(0.015, 60) == Level::full);
  CHECK(run(8 * 3600, 1) == Level::full);
  CHECK(run(0.025, 4) == Level::no_effects);
  CHECK(run(0.025, 3) == Level::low_quality);
  CHECK(run(0.025, 3) == Level::halved);
  CHECK(run(0.015, 600) == Level::halved);
  CHECK(run(0.005, 28) == Level::full);
}

TEST_CASE_METHOD(Pacing, "A slow GPU counts, and a wait for the display does not", "[governor]") {
  CHECK(run(kPeriodS, 600, kPeriodS - 0.002) == Level::full);
  CHECK(run(2 * kPeriodS, 11, 2 * kPeriodS - 0.002) == Level::halved);
  CHECK(run(2 * kPeriodS, 600, 2 * kPeriodS - 0.002) == Level::halved);
}

TEST_CASE_METHOD(Pacing, "Frames that come late count, though their own work was short", "[governor]") {
  for (int frame = 0; frame < 100; ++frame) governor.note({3 * kPeriodS, 0.002, 0}, kPeriodS);
  CHECK(governor.level() != Level::full);
}

}  // namespace
}  // namespace parisians::test
