#include "parisians/view/ui/gestures.hpp"

#include "catch.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using view::Gesture;
using Kind = Gesture::Kind;
using Kinds = std::vector<Kind>;
using Event = view::PointerEvent::Kind;

constexpr Vec2 kScreenPx{1000, 600};
constexpr Vec2 kMiddle = kScreenPx / 2;

/// Plays a hand to the recogniser, which is asked for its gestures every 10 ms.
struct Hand {
  void down(Vec2 at, int id = 0) { recogniser.feed({Event::down, finger, id, at, now_s}); }
  void move(Vec2 to, int id = 0) { recogniser.feed({Event::move, finger, id, to, now_s}); }
  void up(int id = 0) { recogniser.feed({Event::up, finger, id, {}, now_s}); }
  void wait(double seconds) {
    for (int i = 0; i < geo::round_int(seconds * 100); ++i) {
      for (const Gesture& gesture : recogniser.take(now_s += 0.01, kScreenPx)) seen.push_back(gesture);
    }
  }
  void press(Vec2 at, double seconds) {
    down(at);
    wait(seconds);
    up();
  }
  Gesture tap(Vec2 at) {
    seen.clear();
    press(at, 0.1);
    wait(0.1);
    REQUIRE(seen.size() == 1);
    return seen.front();
  }
  /// What was seen, with each run of one kind told once.
  [[nodiscard]] Kinds kinds() const {
    Kinds all;
    for (const Gesture& gesture : seen) {
      if (all.empty() || all.back() != gesture.kind) all.push_back(gesture.kind);
    }
    return all;
  }
  [[nodiscard]] Vec2 dragged() const {
    Vec2 sum;
    for (const Gesture& gesture : seen) sum += gesture.kind == Kind::drag ? gesture.by : Vec2{};
    return sum;
  }

  config::Settings settings = config::defaults();
  view::GestureRecogniser recogniser{settings};
  bool finger = true;
  double now_s = 0;
  std::vector<Gesture> seen;
};

TEST_CASE_METHOD(Hand, "A short press is a tap, even if it trembles", "[gestures]") {
  finger = GENERATE(false, true);
  down(kMiddle);
  move(kMiddle + Vec2{3, -2});
  wait(0.1);
  CHECK(seen.empty());
  up();
  wait(1);
  REQUIRE(kinds() == Kinds{Kind::tap});
  CHECK(seen[0].at == kMiddle);
}

TEST_CASE_METHOD(Hand, "A finger in the outer band pans that way, faster further out; a mouse taps", "[gestures]") {
  const Gesture edge = tap({999, 300});
  const Gesture within = tap({910, 300});
  CHECK((edge.kind == Kind::edge_tap && within.kind == Kind::edge_tap));
  CHECK(distance(edge.by, {1, 0}) < 0.02F);
  CHECK((within.by.x > 0 && within.by.x < 0.6F));
  CHECK(tap({500, 5}).by.y < -0.9F);
  CHECK(tap({750, 300}).kind == Kind::tap);
  settings.input.safe_zone_px = 200;
  CHECK(tap({750, 300}).kind == Kind::edge_tap);
  CHECK(tap({690, 300}).kind == Kind::tap);
  finger = false;
  CHECK(tap({999, 300}).kind == Kind::tap);
}

TEST_CASE_METHOD(Hand, "A held finger opens the menu once, and its lift is no tap", "[gestures]") {
  press({300, 200}, 2);
  wait(1);
  REQUIRE(seen.size() == 1);
  CHECK(seen[0].kind == Kind::menu);
  CHECK(seen[0].at == Vec2{300, 200});
}

TEST_CASE_METHOD(Hand, "A held mouse pans toward the pointer until it is let go", "[gestures]") {
  finger = false;
  down(kMiddle + Vec2{150, 0});
  wait(1);
  REQUIRE(kinds() == Kinds{Kind::hold});
  CHECK(seen.back().by == Vec2{0.5F, 0});
  move({500, 0});
  wait(0.1);
  CHECK(seen.back().by == Vec2{0, -1});
  up();
  wait(1);
  CHECK(kinds() == Kinds{Kind::hold, Kind::hold_end});
}

TEST_CASE_METHOD(Hand, "A drag carries the map the whole way, however long it takes", "[gestures]") {
  finger = GENERATE(false, true);
  down(kMiddle);
  for (int i = 1; i <= 20; ++i) {
    move(kMiddle + Vec2{10, -5} * i);
    wait(0.05);
  }
  up();
  wait(1);
  CHECK(kinds() == Kinds{Kind::drag});
  CHECK(dragged() == Vec2{200, -100});
}

TEST_CASE_METHOD(Hand, "Two fingers zoom by how far they spread, and neither taps", "[gestures]") {
  down({450, 300}, 1);
  down({550, 300}, 2);
  for (int i = 1; i <= 10; ++i) {
    move({450 - 10.0F * i, 300}, 1);
    move({550 + 10.0F * i, 300}, 2);
    wait(0.1);
  }
  up(1);
  up(2);
  wait(1);
  float factor = 1;
  for (const Gesture& gesture : seen) {
    factor *= gesture.factor;
    CHECK((gesture.kind != Kind::tap && gesture.kind != Kind::menu));
  }
  CHECK(factor == Approx(3));
  CHECK(length(dragged()) < 0.01F);
  REQUIRE(seen.back().kind == Kind::pinch_end);
  CHECK(seen.back().at == kMiddle);
}

TEST_CASE_METHOD(Hand, "A touch that bounces is one tap, where it stayed longest", "[gestures]") {
  press({990, 10}, 0.01);
  wait(0.02);
  press({400, 300}, 0.1);
  wait(0.02);
  press({10, 590}, 0.01);
  wait(1);
  REQUIRE(seen.size() == 1);
  CHECK(seen[0].kind == Kind::tap);
  CHECK(seen[0].at == Vec2{400, 300});
}

TEST_CASE_METHOD(Hand, "One wild sample from a panel does not throw the map", "[gestures]") {
  down(kMiddle);
  move(kMiddle + Vec2{40, 0});
  move({0, 0});
  move(kMiddle + Vec2{50, 0});
  wait(0.1);
  CHECK(dragged() == Vec2{50, 0});
  for (const Gesture& gesture : seen) CHECK(length(gesture.by) <= 40);
}

TEST_CASE_METHOD(Hand, "A lost lift or a stray one does not spoil the next tap", "[gestures]") {
  up(7);
  move({1, 1}, 7);
  down({100, 100});
  wait(2);
  CHECK(tap(kMiddle).kind == Kind::tap);
}

}  // namespace
}  // namespace parisians::test
