#include <set>

#include "catch.hpp"
#include "drawn_city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/sim/world.hpp"

namespace parisians::test {
namespace {

using city::Ground;
using geo::Vec2;
using messages::BirdView;

/// A square to the north, and water to the south.
const city::City& waterfront() {
  static const DrawnCity drawn(300, 300, [](int, int y) { return y < 150 ? Ground::square : Ground::water; });
  return drawn.city;
}

sim::World with_birds(int birds, int walkers = 0, double kestrel_chance = 0) {
  config::Settings settings = config::defaults();
  settings.birds = birds;
  settings.walkers = walkers;
  settings.threads = 1;
  settings.flock.kestrel_chance = kestrel_chance;
  return {waterfront(), settings, 1};
}

messages::Snapshot sight_of(const sim::World& world) {
  messages::Snapshot seen;
  world.observe({.box = geo::Box::around({}, 1000), .time_ms = world.now()}, seen);
  return seen;
}

void wait_for_rest(sim::World& world) {
  for (int ticks = 0; ticks < 6000 && !world.flocks().all()[0].is_resting(); ++ticks) world.tick();
  REQUIRE(world.flocks().all()[0].is_resting());
}

TEST_CASE("Pigeons rest on the square and gulls on the water", "[flocks]") {
  const sim::World world = with_birds(150);
  std::set<BirdView::Kind> resting;
  const messages::Snapshot seen = sight_of(world);
  CHECK(seen.all<BirdView>().size() == 150);
  for (const BirdView& bird : seen.all<BirdView>()) {
    if (bird.state > BirdView::State::pecking) continue;
    resting.insert(bird.kind);
    REQUIRE(waterfront().ground.at(bird.at) == (bird.kind == BirdView::Kind::gull ? Ground::water : Ground::square));
  }
  CHECK(resting.size() == 2);
}

TEST_CASE("Gulls rest further apart than pigeons, and each flock keeps within its reach", "[flocks]") {
  const sim::World world = with_birds(150);
  int gull_flocks = 0;
  for (const sim::Flock& flock : world.flocks().all()) {
    if (!flock.is_resting() || flock.birds().size() < 4) continue;
    float furthest_m = 0;
    for (const auto& bird : flock.birds()) furthest_m = std::max(furthest_m, distance(bird.perch, flock.spot()));
    const bool is_gull = flock.species == sim::Flock::Species::gull;
    gull_flocks += is_gull ? 1 : 0;
    CAPTURE(is_gull, furthest_m, flock.birds().size());
    CHECK(furthest_m < sim::Flock::reach_m(flock.species, flock.birds().size()) + 0.5F);
    CHECK((furthest_m > 2 * sim::Flock::spread_m(flock.birds().size())) == is_gull);
  }
  CHECK(gull_flocks > 0);
}

TEST_CASE("A tap puts a flock up, and it settles again, with no bird ever jumping", "[flocks]") {
  sim::World world = with_birds(14, 0, GENERATE(0, 1));
  wait_for_rest(world);
  const sim::Flock& flock = world.flocks().all()[0];
  world.submit(messages::Startle{flock.spot() + Vec2{30, 0}, 5});
  world.tick();
  CHECK(flock.is_resting());
  world.submit(messages::Startle{flock.spot(), 5});
  std::array<std::optional<Vec2>, 14> last;
  float highest_m = 0;
  do {
    world.tick();
    const messages::Snapshot seen = sight_of(world);
    for (const BirdView& bird : seen.all<BirdView>()) {
      if (bird.kind == BirdView::Kind::kestrel) continue;
      REQUIRE(distance(last[bird.id].value_or(bird.at), bird.at) < 1);
      last[bird.id] = bird.at;
      highest_m = std::max(highest_m, bird.height_m);
    }
  } while (!flock.is_resting() && world.now() < 200000);
  CHECK(highest_m > 8);
  CHECK(flock.is_resting());
}

TEST_CASE("A flock wheels round its landmark, and keeps out of it", "[flocks]") {
  const sim::Obstacle tower{{60, 0}, 15};
  sim::Flock flock(BirdView::Kind::pigeon, {}, base::Random(1));
  for (uint32_t id = 0; id < 20; ++id) flock.add(id, {});
  flock.sky.obstacles = {tower};
  flock.take_off({-3, 0}, 0, 90000);
  sim::Boids boids;
  int turned = 0;
  for (sim::TimeMs now = 0; now < 80000; now += sim::kFlapMs) {
    const geo::Heading before = geo::heading_of(flock.middle() - tower.at);
    flock.fly(boids, sim::FlockRules::of(config::defaults()), now);
    turned += geo::turn_between(before, geo::heading_of(flock.middle() - tower.at));
    for (const sim::Bird& bird : flock.birds()) REQUIRE(distance(bird.at, tower.at) > tower.radius_m);
  }
  CHECK(std::abs(turned) > geo::kFullTurn);
}

TEST_CASE("A kestrel splits a flock, which then rejoins", "[flocks]") {
  // The flock's greatest radius during the hunt, and its radius well after it, summed over a few flights.
  const auto radii_m = [](bool is_hunted) {
    std::pair<float, float> total{};
    for (uint64_t seed = 1; seed <= 4; ++seed) {
      sim::Flock flock(BirdView::Kind::pigeon, {}, base::Random(seed));
      for (uint32_t id = 0; id < 20; ++id) flock.add(id, {});
      flock.take_off({-30, 0}, 0, 90000);
      sim::Boids boids;
      const sim::FlockRules rules = sim::FlockRules::of(config::defaults());
      float widest_m = 0;
      float radius_m = 0;
      for (sim::TimeMs now = 0; now < 60000; now += sim::kFlapMs) {
        if (is_hunted && now == 15000) flock.send_kestrel(now);
        flock.fly(boids, rules, now);
        radius_m = 0;
        for (const sim::Bird& bird : flock.birds()) radius_m += distance(bird.at, flock.middle()) / 20;
        if (now > 15000 && now < 32000) widest_m = std::max(widest_m, radius_m);
      }
      total = {total.first + widest_m, total.second + radius_m};
    }
    return total;
  };
  const auto [split_m, after_m] = radii_m(true);
  CHECK(split_m > 1.3 * radii_m(false).first);
  CHECK(after_m < 0.7 * split_m);
}

TEST_CASE("Parisians put pigeons up", "[flocks]") {
  const auto seconds_aloft = [](int walkers) {
    sim::World world = with_birds(14, walkers);
    int aloft = 0;
    for (int second = 1; second <= 1500; ++second) {
      world.run_until(sim::TimeMs{1000} * second);
      aloft += world.flocks().all()[0].is_resting() ? 0 : 1;
    }
    return aloft;
  };
  CHECK(seconds_aloft(300) > 1.5 * seconds_aloft(0));
}

TEST_CASE("Crumbs draw the pigeons, and added birds have a limit", "[flocks]") {
  sim::World world = with_birds(GENERATE(0, 14));
  const Vec2 crumbs{10, -30};
  world.submit(messages::ScatterCrumbs{crumbs});
  world.run_until(55000);
  const messages::Snapshot seen = sight_of(world);
  CHECK(seen.all<messages::SkyMark>().size() == 1);
  REQUIRE(seen.all<BirdView>().size() >= 14);
  for (const BirdView& bird : seen.all<BirdView>()) REQUIRE(distance(bird.at, crumbs) < 5);

  for (int i = 0; i < 20; ++i) world.submit(messages::AddBirds{crumbs, 100});
  world.tick();
  CHECK(world.flocks().birds() - sim::Flocks::kMostAdded <= 14);
}

TEST_CASE("The lesson adds birds, a target and dangers in turn, and then goes", "[flocks]") {
  using Step = messages::Lesson::Step;
  sim::World world = with_birds(5);
  const auto at_step = [&](Step step) {
    world.submit(messages::Lesson{step, geo::Box::around({}, 50)});
    world.run_until(world.now() + 2000);
    const messages::Snapshot seen = sight_of(world);
    return std::pair{seen.all<BirdView>().size(), seen.all<messages::SkyMark>().size()};
  };
  using Counts = std::pair<size_t, size_t>;
  CHECK(at_step(Step::alone) == Counts{1, 0});
  CHECK(at_step(Step::many) == Counts{70, 0});
  CHECK(at_step(Step::target) == Counts{70, 1});
  CHECK(at_step(Step::dangers) == Counts{71, 3});
  CHECK(at_step(Step::none) == Counts{5, 0});
}

}  // namespace
}  // namespace parisians::test
