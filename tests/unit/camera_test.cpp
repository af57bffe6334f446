#include "parisians/view/camera/camera.hpp"

#include "catch.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using view::Camera;

constexpr Vec2 kScreen{1280, 720};
constexpr double kFrameS = 1.0 / 60;

Camera camera_at(double zoom) { return {city::Extent::disc(6000), {}, zoom, kScreen}; }

void let_pass(Camera& camera, double seconds) {
  for (int frame = 0; frame < seconds / kFrameS; ++frame) camera.update(kFrameS);
}

TEST_CASE("Zoom comes to rest on a ladder of half octaves, wherever it starts", "[camera]") {
  Camera camera = camera_at(3.7);
  camera.zoom_steps(1, kScreen / 2);
  camera.update(kFrameS);
  CHECK((camera.is_zooming() && camera.viewport().zoom > 3.7 && camera.viewport().zoom < 4.2));
  camera.zoom_steps(1, kScreen / 2);
  let_pass(camera, 1);
  CHECK(camera.viewport().zoom == 8);
  camera.zoom_by(0.37, kScreen / 2);
  let_pass(camera, 1);
  CHECK(camera.viewport().zoom == Approx(2.96));
  camera.zoom_steps(0, kScreen / 2);
  let_pass(camera, 1);
  CHECK(camera.viewport().zoom == Approx(2 * std::sqrt(2.0)));
  CHECK_FALSE(camera.is_zooming());
}

TEST_CASE("Zoom runs from the whole disc to a street corner, and no further", "[camera]") {
  Camera camera = camera_at(4);
  camera.zoom_steps(-100, kScreen / 2);
  let_pass(camera, 1);
  CHECK(camera.viewport().box_m().size().y == Approx(12600).margin(600));
  camera.zoom_steps(100, kScreen / 2);
  let_pass(camera, 1);
  CHECK(camera.viewport().zoom == Camera::kGreatestZoom);
}

TEST_CASE("What is under the pointer stays there through a zoom and a drag, mirrored or not", "[camera]") {
  Camera camera = camera_at(4);
  camera.reshape(kScreen, GENERATE(Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}));
  constexpr Vec2 kPointer{1000, 100};
  const Vec2 place = camera.viewport().to_map(kPointer);
  camera.zoom_steps(3, kPointer);
  for (int frame = 0; frame < 30; ++frame) {
    camera.update(kFrameS);
    REQUIRE(distance(camera.viewport().to_screen(place), kPointer) < 0.01F);
  }
  camera.drag({-30, 70});
  CHECK(distance(camera.viewport().to_screen(place), kPointer + Vec2{-30, 70}) < 0.01F);
}

TEST_CASE("A glide eases in and out, and stops at the rim", "[camera]") {
  Camera camera = camera_at(4);
  const auto px_in_a_frame = [&] {
    const double before = camera.viewport().left_px();
    camera.update(kFrameS);
    return camera.viewport().left_px() - before;
  };
  camera.glide({600, 0});
  CHECK(px_in_a_frame() < 2);
  let_pass(camera, 2);
  CHECK(px_in_a_frame() == Approx(10).margin(0.01));
  camera.steady();
  CHECK(px_in_a_frame() > 8);
  let_pass(camera, 2);
  CHECK(px_in_a_frame() == 0);
  camera.glide({5000, 5000});
  let_pass(camera, 20);
  CHECK(length(camera.viewport().centre()) == Approx(6000));
}

TEST_CASE("A long flight rises, never rushes, and lands exactly", "[camera]") {
  Camera camera = camera_at(4);
  camera.fly_to({3000, -1000}, 8, 1);
  double least_zoom = 4;
  std::vector<float> steps_px;
  while (camera.is_flying() && steps_px.size() < 10000) {
    const Vec2 before = camera.viewport().centre();
    camera.update(kFrameS);
    steps_px.push_back(distance(camera.viewport().to_screen(before), kScreen / 2));
    least_zoom = std::min(least_zoom, camera.viewport().zoom);
  }
  CHECK(least_zoom < 0.25);
  CHECK(*std::max_element(steps_px.begin(), steps_px.end()) < 6);
  CHECK(std::max(steps_px.front(), steps_px.back()) < 0.2F);
  CHECK(distance(camera.viewport().centre(), {3000, -1000}) < 0.01F);
  CHECK(camera.viewport().zoom == 8);
}

TEST_CASE("A flight that is interrupted settles on the ladder", "[camera]") {
  Camera camera = camera_at(4);
  camera.fly_to({3000, 0}, 4, 1);
  let_pass(camera, 5);
  camera.steady();
  let_pass(camera, 1);
  CHECK_FALSE(camera.is_zooming());
  CHECK(std::remainder(2 * std::log2(camera.viewport().zoom), 1) == Approx(0).margin(1e-9));
  CHECK(camera.viewport().centre_x_m < 1500);
}

TEST_CASE("A snapped view lies on whole pixels, under a pixel away", "[camera]") {
  const view::Viewport loose{5432.1, -987.65, 4, {1281, 720}, {-1, 1}};
  const view::Viewport snapped = loose.snapped();
  CHECK(snapped.left_px() == Approx(std::round(loose.left_px())).epsilon(0).margin(1e-6));
  CHECK(snapped.top_px() == Approx(std::round(loose.top_px())).epsilon(0).margin(1e-6));
}

}  // namespace
}  // namespace parisians::test
