#include <atomic>

#include "catch.hpp"
#include "parisians/base/random.hpp"
#include "parisians/base/thread_pool.hpp"
#include "parisians/geo/box_index.hpp"
#include "parisians/geo/heading.hpp"
#include "parisians/geo/line.hpp"
#include "parisians/geo/projection.hpp"

namespace parisians::test {
namespace {

using geo::Line;
using geo::Vec2;

bool near(Vec2 a, Vec2 b) { return distance(a, b) < 1e-3F; }

bool near(const Line& a, const Line& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](Vec2 p, Vec2 q) { return near(p, q); });
}

TEST_CASE("The projection has x east and y south, at the lengths that WGS 84 gives a degree", "[geo]") {
  const Vec2 at_equator = geo::Projection({0, 0}).to_map({0.01, 0.01});
  CHECK(at_equator.x == Approx(1113.19).margin(0.05));
  CHECK(at_equator.y == Approx(-1105.74).margin(0.05));
  const Vec2 at_sixty = geo::Projection({-60, 10}).to_map({-60.01, 9.99});
  CHECK(at_sixty.x == Approx(-558.00).margin(0.05));
  CHECK(at_sixty.y == Approx(1114.12).margin(0.05));
}

TEST_CASE("The projection goes there and back, even over the date line", "[geo]") {
  for (const geo::LatLon centre : {geo::LatLon{48.86, 2.32}, {-16.8, 179.99}, {78.2, -15.6}}) {
    const geo::Projection projection(centre);
    const geo::LatLon place = projection.to_globe({6000, -4000});
    CHECK(std::abs(place.lon) <= 180);
    CHECK(near(projection.to_map(place), {6000, -4000}));
  }
}

TEST_CASE("Headings run clockwise from north, and agree with trigonometry", "[geo]") {
  for (int turn = 0; turn < geo::kFullTurn; turn += 64) {
    const auto heading = static_cast<geo::Heading>(turn);
    const Vec2 way = geo::polar(static_cast<float>(geo::degrees(heading) - 90) * geo::kPi / 180);
    CAPTURE(turn);
    REQUIRE(near(geo::direction(heading), way));
    REQUIRE(std::abs(geo::turn_between(heading, geo::heading_of(way * 7))) <= geo::kFullTurn / 3600);
  }
  CHECK(geo::heading_of({}) == 0);
  CHECK(geo::turn_between(65000, 100) == 636);
  CHECK(geo::turn_between(100, 65000) == -636);
}

TEST_CASE("Lines are measured, cut and moved sideways", "[geo]") {
  const Line bend{{0, 0}, {10, 0}, {10, 10}};
  CHECK(geo::length(bend) == 20);
  CHECK(near(geo::pose_along(bend, 13).at, {10, 3}));
  CHECK(near(geo::pose_along(bend, 13).forward, {0, 1}));
  CHECK(near(geo::pose_along(bend, -5).at, {0, 0}));
  CHECK(near(geo::pose_along(bend, 99).at, {10, 10}));
  CHECK(near(geo::slice(bend, 4, 13), {{4, 0}, {10, 0}, {10, 3}}));
  CHECK(near(geo::offset(bend, 2), {{0, 2}, {8, 2}, {8, 10}}));
  CHECK(geo::distance_to_line(bend, {13, 14}) == Approx(5));
  const Line rounded = geo::smooth(bend, 2);
  CHECK((rounded.front() == bend.front() && rounded.back() == bend.back()));
  CHECK(geo::distance_to_line(rounded, {10, 0}) > 0.5F);
}

TEST_CASE("A simplified line has fewer points, and stays within its tolerance", "[geo]") {
  base::Random random(1);
  Line line{{}};
  for (int i = 0; i < 300; ++i) line.push_back(line.back() + Vec2{random.between(-1, 2), random.between(-1, 1)});
  const Line simple = geo::simplify(line, 1.5F);
  CHECK(simple.size() < line.size() / 3);
  for (const Vec2 point : line) REQUIRE(geo::distance_to_line(simple, point) <= 1.5F);
}

TEST_CASE("Rings have an area, a middle and an inside, even far from the centre", "[geo]") {
  const Vec2 far = GENERATE(Vec2{}, Vec2{14000, -9000});
  Line ell{{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}};
  for (Vec2& point : ell) point += far;
  CHECK(geo::signed_area(ell) == Approx(12));
  CHECK(geo::signed_area(Line(ell.rbegin(), ell.rend())) == Approx(-12));
  CHECK(distance(geo::centroid(ell), far + Vec2{5, 5} / 3) < 0.01F);
  CHECK(geo::encloses(ell, far + Vec2{1, 2}));
  CHECK_FALSE(geo::encloses(ell, far + Vec2{3, 3}));
  CHECK_FALSE(geo::encloses(ell, far + Vec2{-1, 2}));
  CHECK(geo::signed_area(geo::circle(far, 10, 90)) == Approx(314).margin(0.5));
}

TEST_CASE("Segments meet only where both are", "[geo]") {
  CHECK(geo::meet({0, 0}, {4, 0}, {1, -1}, {1, 1}).value() == Approx(0.25));
  CHECK_FALSE(geo::meet({0, 0}, {4, 0}, {1, 1}, {1, 2}).has_value());
  CHECK_FALSE(geo::meet({0, 0}, {4, 0}, {0, 1}, {4, 1}).has_value());
}

TEST_CASE("The box index misses nothing, even outside its area", "[geo]") {
  base::Random random(1);
  const auto any_box = [&] {
    return geo::Box::around({random.between(-150, 150), random.between(-150, 150)}, random.between(0, 30));
  };
  std::vector<geo::Box> boxes(200);
  std::generate(boxes.begin(), boxes.end(), any_box);
  const geo::BoxIndex index(boxes, geo::Box::around({}, 100), 16);
  for (int trial = 0; trial < 100; ++trial) {
    const geo::Box box = any_box();
    const std::vector<uint32_t> found = index.view().find(box);
    REQUIRE(found.size() < boxes.size() / 2);
    for (uint32_t item = 0; item < boxes.size(); ++item) {
      if (boxes[item].touches(box)) REQUIRE(std::binary_search(found.begin(), found.end(), item));
    }
  }
}

TEST_CASE("Random numbers are SplitMix64's on every machine, and evenly spread", "[geo]") {
  base::Random random(0);
  CHECK(random.next() == 0xE220A8397B1DCDAFULL);
  std::array<int, 5> counts{};
  double squares = 0;
  for (int i = 0; i < 10000; ++i) {
    ++counts.at(random.below(5));
    squares += std::pow(random.bell(), 2);
  }
  for (const int count : counts) CHECK(count == Approx(2000).margin(150));
  CHECK(squares / 10000 == Approx(1).margin(0.05));
}

TEST_CASE("A thread pool does each piece of work once, passes on a failure, and works on after it", "[geo]") {
  base::ThreadPool pool(GENERATE(1, 3));
  const auto fail_once = [](size_t i) {
    if (i == 42) throw std::runtime_error("forty-two");
  };
  CHECK_THROWS_WITH(pool.for_each(100, 7, fail_once), "forty-two");
  std::vector<std::atomic<int>> visits(1000);
  pool.for_each(visits.size(), 7, [&](size_t i) { ++visits[i]; });
  CHECK(std::count(visits.begin(), visits.end(), 1) == 1000);
}

}  // namespace
}  // namespace parisians::test
