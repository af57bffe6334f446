#include "parisians/view/camera/director.hpp"

#include <map>
#include <set>
#include <utility>

#include "catch.hpp"
#include "staged_street.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using Shot = view::Director::Shot;

struct Shoot : StagedStreet {
  explicit Shoot(const std::string& mode, uint64_t seed = 1)
      : StagedStreet(400), director(slanted_town(), settings, camera, seed) {
    config::set(settings, "camera.mode", mode);
  }

  /// Returns how far the picture moved, in pixels.
  Vec2 frame() {
    const view::Viewport before = camera.viewport();
    live(director.followed());
    director.update(snapshot, kFrameS);
    camera.update(kFrameS);
    const view::Viewport& now = camera.viewport();
    return {static_cast<float>((now.centre_x_m - before.centre_x_m) * now.px_per_m()),
            static_cast<float>((now.centre_y_m - before.centre_y_m) * now.px_per_m())};
  }
  /// Returns the length of the camera's way, in pixels.
  float let_pass(double seconds) {
    float way_px = 0;
    for (int i = 0; i < seconds / kFrameS; ++i) way_px += length(frame());
    return way_px;
  }

  view::Director director;
};

TEST_CASE("A still camera never moves", "[director]") { CHECK(Shoot("still").let_pass(60) == 0); }

TEST_CASE("The tour visits each featured person in turn, wherever they are", "[director]") {
  Shoot shoot("tour");
  shoot.featured = {0, 1, 2};
  shoot.settings.camera.shot_s = 6;
  std::set<uint32_t> met;
  for (int second = 0; second < 300 && met.size() < 3; ++second) {
    shoot.let_pass(1);
    const auto& chosen = shoot.snapshot.chosen;
    if (chosen && shoot.camera.viewport().zoom == 4 && shoot.camera.viewport().box_m().contains(chosen->at))
      met.insert(chosen->id);
  }
  CHECK(met == std::set<uint32_t>{0, 1, 2});
}

TEST_CASE("The tour goes to a puppet as it appears, and on when it has gone", "[director]") {
  Shoot shoot("tour");
  shoot.let_pass(2);
  shoot.snapshot.featured = {{.id = messages::kFirstPuppet}};
  shoot.snapshot.puppets = {{.number = messages::kFirstPuppet}};
  shoot.director.update(shoot.snapshot, Shoot::kFrameS);
  CHECK(shoot.director.followed() == messages::kFirstPuppet);
  shoot.let_pass(1);
  CHECK(shoot.director.followed() != messages::kFirstPuppet);
}

TEST_CASE("A drift is slow and steady, and goes where its seed says", "[director]") {
  Shoot shoot("drift");
  const double most_px = shoot.settings.camera.drift_px_s * Shoot::kFrameS;
  float fastest_px = 0;
  float sharpest_px = 0;
  Vec2 before;
  for (int i = 0; i < 1200; ++i) {
    const Vec2 step = shoot.frame();
    fastest_px = std::max(fastest_px, length(step));
    sharpest_px = std::max(sharpest_px, distance(step, std::exchange(before, step)));
  }
  CHECK(fastest_px == Approx(most_px).epsilon(0.02));
  CHECK(sharpest_px < most_px / 20);
  CHECK(shoot.camera.viewport().zoom == 4);
  Shoot again("drift");
  for (int i = 0; i < 1200; ++i) again.frame();
  CHECK(again.camera.viewport().centre() == shoot.camera.viewport().centre());
}

TEST_CASE("Follow keeps one parisian near the middle, at any pace", "[director]") {
  Shoot shoot("follow");
  shoot.settings.pace = GENERATE(2, 7);
  shoot.let_pass(12);
  const std::optional<uint32_t> followed = shoot.director.followed();
  REQUIRE(followed);
  float farthest_px = 0;
  float way_px = 0;
  for (int i = 0; i < 1200; ++i) {
    way_px += length(shoot.frame());
    REQUIRE(shoot.snapshot.chosen);
    const view::Viewport& viewport = shoot.camera.viewport();
    farthest_px = std::max(farthest_px, distance(viewport.to_screen(shoot.snapshot.chosen->at), viewport.size / 2));
  }
  CHECK(shoot.director.followed() == followed);
  CHECK(way_px > 100);
  CHECK(farthest_px < 200);
}

TEST_CASE("A tour drifts, follows, comes close, rises over the whole city and comes down, all eased", "[director]") {
  Shoot shoot("tour", GENERATE(1, 2));
  shoot.settings.camera.shot_s = 10;
  std::map<Shot, double> seconds;
  std::set<double> zooms;
  float sharpest_px = 0;
  double greatest_growth = 0;
  Vec2 before;
  for (int i = 0; i < 130 / Shoot::kFrameS; ++i) {
    const double zoom = shoot.camera.viewport().zoom;
    const Vec2 step = shoot.frame();
    sharpest_px = std::max(sharpest_px, distance(step, std::exchange(before, step)));
    greatest_growth = std::max(greatest_growth, std::abs(std::log(shoot.camera.viewport().zoom / zoom)));
    seconds[shoot.director.shot()] += Shoot::kFrameS;
    if (!shoot.camera.is_zooming()) zooms.insert(shoot.camera.viewport().zoom);
    REQUIRE(slanted_town().about.extent.beyond_m(shoot.camera.viewport().centre()) < 1);
  }
  for (const Shot shot : {Shot::drift, Shot::follow, Shot::close_up, Shot::overview, Shot::flight})
    CHECK(seconds[shot] > 5);
  CHECK(zooms == std::set<double>{shoot.camera.whole_city_zoom(), 4, 8});
  CHECK(sharpest_px < 0.5F);
  CHECK(greatest_growth < 0.03);
}

TEST_CASE("The tour gives way to a viewer, and goes on when they have left", "[director]") {
  Shoot shoot("tour");
  shoot.settings.camera.idle_s = 10;
  CHECK(shoot.let_pass(5) > 10);
  shoot.director.yield();
  shoot.let_pass(1);
  CHECK(shoot.let_pass(8) == 0);
  CHECK(shoot.let_pass(8) > 10);
}

TEST_CASE("A viewer may follow someone with a still camera, and then go home", "[director]") {
  Shoot shoot("still");
  const Vec2 home = shoot.camera.viewport().centre();
  shoot.frame();
  shoot.director.follow(shoot.snapshot.walkers.at(0).id);
  shoot.let_pass(20);
  REQUIRE(shoot.snapshot.chosen);
  CHECK(distance(shoot.camera.viewport().centre(), shoot.snapshot.chosen->at) < 15);
  shoot.director.go_home();
  shoot.let_pass(5);
  CHECK_FALSE(shoot.director.followed());
  CHECK(distance(shoot.camera.viewport().centre(), home) < 0.01F);
}

}  // namespace
}  // namespace parisians::test
