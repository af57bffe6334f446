#include "parisians/sim/flocks/boids.hpp"

#include <set>

#include "catch.hpp"
#include "parisians/config/settings.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using sim::Bird;
using sim::FlockRules;

constexpr float kRoomM = 25;

FlockRules usual() { return FlockRules::of(config::defaults()); }

FlockRules only_wiggle() {
  FlockRules rules = usual();
  rules.alignment.intensity = rules.separation.intensity = rules.cohesion.intensity = 0;
  return rules;
}

/// The mean of a measure over the last third of a flight in a walled room.
template <class Measure>
float mean_of(const FlockRules& rules, sim::FlockEnvironment sky, Measure measure) {
  base::Random random(1);
  std::vector<Bird> birds(60);
  for (Bird& bird : birds) {
    bird.at = {random.between(-kRoomM, kRoomM), random.between(-kRoomM, kRoomM)};
    bird.wiggle_heading = static_cast<geo::Heading>(random.next());
    bird.velocity = geo::direction(bird.wiggle_heading) * rules.top_speed_m_s;
  }
  sky.walls = geo::Box::around({}, kRoomM);
  sim::Boids boids;
  float total = 0;
  for (int step = 0; step < 600; ++step) {
    if (step == 380 && !sky.target) sky.walls.reset();  // A flock that is turning at a wall is not at its best.
    boids.step(birds, rules, sky, 0.1F, random);
    total += step >= 400 && step < 450 ? measure(birds) : 0;
  }
  return total / 50;
}

float polarisation(const std::vector<Bird>& birds) {
  Vec2 total;
  for (const Bird& bird : birds) total += unit(bird.velocity);
  return length(total) / static_cast<float>(birds.size());
}

float mean_distance_to_nth(const std::vector<Bird>& birds, size_t nth) {
  float total = 0;
  for (const Bird& bird : birds) {
    std::vector<float> away(birds.size());
    std::ranges::transform(birds, away.begin(), [&](const Bird& other) { return distance(bird.at, other.at); });
    std::ranges::nth_element(away, away.begin() + static_cast<std::ptrdiff_t>(nth));
    total += away[nth];
  }
  return total / static_cast<float>(birds.size());
}

float share_within(const std::vector<Bird>& birds, Vec2 at, float radius_m) {
  const auto count = std::ranges::count_if(birds, [&](const Bird& bird) { return distance(bird.at, at) < radius_m; });
  return static_cast<float>(count) / static_cast<float>(birds.size());
}

TEST_CASE("Alignment makes a flock of a scatter", "[boids]") {
  FlockRules rules = only_wiggle();
  CHECK(mean_of(rules, {}, polarisation) < 0.3);
  rules.alignment = {12, usual().alignment.intensity};
  CHECK(mean_of(rules, {}, polarisation) > 0.9);
}

TEST_CASE("Separation gives birds room, and cohesion tightens their groups", "[boids]") {
  const auto nearest_m = [](const std::vector<Bird>& birds) { return mean_distance_to_nth(birds, 1); };
  const auto sixth_m = [](const std::vector<Bird>& birds) { return mean_distance_to_nth(birds, 6); };
  FlockRules rules = usual();
  rules.separation.intensity = 0;
  CHECK(mean_of(usual(), {}, nearest_m) > 1.5 * mean_of(rules, {}, nearest_m));
  rules = usual();
  rules.cohesion.intensity = 0;
  CHECK(mean_of(usual(), {}, sixth_m) < 0.75 * mean_of(rules, {}, sixth_m));
}

TEST_CASE("A target gathers birds, and a predator clears a space", "[boids]") {
  const Vec2 spot{8, -5};
  const auto near = [&](const std::vector<Bird>& birds) { return share_within(birds, spot, 14); };
  FlockRules rules = only_wiggle();
  const float gathered = mean_of(rules, {.target = spot}, near);
  rules.target = 0;
  CHECK(gathered > 2 * mean_of(rules, {.target = spot}, near));

  const auto very_near = [&](const std::vector<Bird>& birds) { return share_within(birds, spot, 6); };
  CHECK(mean_of(only_wiggle(), {.target = spot, .predators = {spot}}, very_near) <
        0.25 * mean_of(only_wiggle(), {.target = spot}, very_near));
}

TEST_CASE("No bird enters an obstacle, even with its target inside", "[boids]") {
  FlockRules rules = usual();
  rules.target = 30;
  rules.top_speed_m_s = GENERATE(9, 25);
  const auto inside = [](const std::vector<Bird>& birds) { return share_within(birds, {}, 8); };
  CHECK(mean_of(rules, {.target = Vec2{}}, inside) > 0.2);
  CHECK(mean_of(rules, {.target = Vec2{}, .obstacles = {{{}, 8}}}, inside) == 0);
}

TEST_CASE("With no wiggle a lone bird flies straight, and never past its top speed", "[boids]") {
  const auto stray_m = [](float wiggle_degrees) {
    FlockRules rules = usual();
    rules.wiggle_degrees = wiggle_degrees;
    std::vector<Bird> lone{{.velocity = {6, 0}, .wiggle_heading = geo::kQuarterTurn}};
    base::Random random(2);
    sim::Boids boids;
    float furthest_m = 0;
    for (int step = 0; step < 200; ++step) {
      boids.step(lone, rules, {}, 0.1F, random);
      REQUIRE(length(lone[0].velocity) < rules.top_speed_m_s + 0.001F);
      furthest_m = std::max(furthest_m, std::abs(lone[0].at.y));
    }
    return furthest_m;
  };
  CHECK(stray_m(0) < 0.05);
  CHECK(stray_m(50) > 3);
}

TEST_CASE("The grid finds the same neighbours as brute force", "[boids]") {
  const float reach_m = GENERATE(0.3F, 4.0F, 70.0F);
  base::Random random(3);
  std::vector<Vec2> points(GENERATE(1, 7, 300));
  for (Vec2& point : points) point = {random.bell() * 20, random.bell() * 6};
  sim::NeighbourGrid grid;
  grid.sort(points, reach_m);
  for (const Vec2 at : points) {
    std::multiset<uint32_t> expected;
    std::multiset<uint32_t> found;
    for (uint32_t i = 0; i < points.size(); ++i) {
      if (distance(points[i], at) <= reach_m) expected.insert(i);
    }
    for (const sim::NeighbourGrid::Run run : grid.runs_near(at)) {
      for (const uint32_t i : grid.order().subspan(run.first, run.end - run.first)) {
        if (distance(points[i], at) <= reach_m) found.insert(i);
      }
    }
    REQUIRE(found == expected);
  }
}

}  // namespace
}  // namespace parisians::test
