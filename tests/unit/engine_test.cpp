#include "parisians/engine/engine.hpp"

#include <latch>

#include "catch.hpp"
#include "drawn_city.hpp"
#include "parisians/engine/actions.hpp"
#include "parisians/engine/feed.hpp"

namespace parisians::test {
namespace {

constexpr double kAdvanceS = 1.0 / 64;
/// Only a failure ever waits this long.
constexpr double kPatienceS = 120;

const city::City& open_square() {
  static const DrawnCity drawn(120, 120, all_of(city::Ground::square));
  return drawn.city;
}

config::Settings strollers() {
  config::Settings settings = config::defaults();
  settings.walkers = 300;
  settings.birds = 0;
  settings.company.share = 0;
  settings.threads = 2;
  settings.clock = false;
  settings.pace = 1;
  return settings;
}

const messages::ViewQuery kEveryone{.box = geo::Box::around({}, 999)};

/// Runs `read` on the engine's thread, and returns its result.
template <class Read>
auto ask(engine::Engine& engine, Read read) {
  std::packaged_task<decltype(read(std::declval<sim::World&>()))(sim::World&)> task(read);
  auto result = task.get_future();
  engine.post([shared = std::make_shared<decltype(task)>(std::move(task))](engine::Simulation& simulation) {
    (*shared)(simulation.world);
  });
  return result.get();
}

/// Lets frames pass no faster than the world can follow, so that no time is dropped on a slow machine.
void live(engine::Engine& engine, int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    engine.advance(kAdvanceS);
    const auto target = static_cast<sim::TimeMs>(engine.simulated_s() * 1000);
    while (ask(engine, [](sim::World& world) { return world.now(); }) < target) continue;
  }
}

TEST_CASE("A world that keeps up gets all of its time, at any pace", "[pacer]") {
  const double pace = GENERATE(0.25, 1.0, 64.0);
  engine::Pacer pacer;
  for (int frame = 0; frame < 640; ++frame) pacer.advance(kAdvanceS, pace, pacer.target_s());
  CHECK(pacer.target_s() == Approx(10 * pace));
  CHECK(pacer.speed() == Approx(1));
}

TEST_CASE("One slow tick is made up for, and is no overload", "[pacer]") {
  engine::Pacer pacer;
  for (int frame = 0; frame < 12; ++frame) pacer.advance(kAdvanceS, 1, 0);
  CHECK(pacer.target_s() == Approx(12 * kAdvanceS));
  CHECK_FALSE(pacer.is_overloaded());
}

TEST_CASE("A world that cannot keep up runs slower, with no backlog, until it can", "[pacer]") {
  engine::Pacer pacer;
  double reached_s = 0;
  for (int frame = 0; frame < 6400; ++frame) {
    const double before_s = pacer.target_s();
    pacer.advance(kAdvanceS, 2, reached_s += 0.5 * kAdvanceS);
    REQUIRE(pacer.target_s() >= before_s);
  }
  CHECK(pacer.speed() == Approx(0.25));
  CHECK(pacer.is_overloaded());
  CHECK(pacer.target_s() - reached_s < 0.6);
  for (int frame = 0; frame < 640; ++frame) pacer.advance(kAdvanceS, 2, pacer.target_s());
  CHECK_FALSE(pacer.is_overloaded());
}

TEST_CASE("An engine with no view lives the life of a world that is stepped by hand", "[engine]") {
  engine::Engine engine(open_square(), strollers(), {.seed = 5});
  engine.await_world();
  live(engine, 128);
  CHECK(engine.status().simulated_s == 2);
  CHECK(engine.status().walkers == 300);
  const auto [now, hash] = ask(engine, [](sim::World& world) {
    world.tick();  // Ends the tick whose decisions the engine has begun.
    return std::pair(world.now(), world.state_hash());
  });
  sim::World by_hand(open_square(), strollers(), 5, {}, engine.weather());
  by_hand.run_until(now);
  CHECK(by_hand.state_hash() == hash);
}

TEST_CASE("Each feed gets the answer to its own last query, once", "[engine]") {
  engine::Engine engine(open_square(), strollers(), {.seed = 1});
  engine::Feed first(engine);
  engine::Feed second(engine);
  live(engine, 32);
  first.ask({.box = kEveryone.box, .most = 5});
  first.ask({.box = kEveryone.box, .most = 7});
  second.ask(kEveryone);
  messages::Snapshot snapshot;
  REQUIRE(first.take(snapshot, kPatienceS));
  CHECK(snapshot.walkers.size() < 30);
  CHECK(snapshot.time_ms == 500);
  REQUIRE(second.take(snapshot, kPatienceS));
  CHECK(snapshot.walkers.size() == 300);
  CHECK_FALSE(first.take(snapshot, kPatienceS));
  CHECK(snapshot.walkers.size() == 300);
}

TEST_CASE("A world that is stuck holds up no frame, and is reported", "[engine]") {
  std::latch released(1);
  engine::Engine engine(open_square(), strollers(), {.seed = 1});
  engine.await_world();
  engine.post([&](engine::Simulation&) { released.wait(); });
  engine::Feed feed(engine);
  messages::Snapshot snapshot;
  int answers = 0;
  for (int frame = 0; frame < 640; ++frame) {
    feed.ask(kEveryone);
    engine.advance(kAdvanceS);
    answers += feed.take(snapshot, 0) ? 1 : 0;
  }
  const engine::Engine::Status stuck = engine.status();
  released.count_down();
  CHECK(answers == 0);
  CHECK(stuck.is_overloaded);
  CHECK(stuck.simulated_s < 0.5);
  CHECK(feed.take(snapshot, kPatienceS));
}

TEST_CASE("Settings and commands reach a running world, and a paused one stands still", "[engine]") {
  config::Settings settings = strollers();
  engine::Engine engine(open_square(), settings, {.seed = 1});
  settings.hour = 3;
  settings.threads = 1;
  engine.configure(settings);
  engine.submit(messages::PauseWalker{0});
  live(engine, 32);
  CHECK(ask(engine, [](sim::World& world) { return world.hour(); }) == Approx(3).margin(0.01));
  CHECK(ask(engine, [](sim::World& world) { return world.walkers().view_of(0, world.now()).state; }) ==
        messages::WalkerState::waiting);
  engine.set_paused(true);
  live(engine, 32);
  CHECK(engine.simulated_s() == 0.5);
}

TEST_CASE("A world that cannot be built is an error for the caller", "[engine]") {
  const DrawnCity lake(20, 20, all_of(city::Ground::water));
  const engine::Engine engine(lake.city, strollers(), {.seed = 1});
  CHECK_THROWS_WITH(engine.await_world(), mentions("no pavement"));
}

TEST_CASE("An exception on the engine's thread reaches the caller", "[engine]") {
  engine::Engine engine(open_square(), strollers(), {.seed = 1});
  engine.post([](engine::Simulation&) { throw std::length_error("too many"); });
  const auto live_for_ever = [&] {
    for (;; std::this_thread::yield()) engine.advance(kAdvanceS);
  };
  CHECK_THROWS_WITH(live_for_ever(), mentions("too many"));
}

TEST_CASE("Every action has a name of its own", "[actions]") {
  for (const engine::ActionEntry& action : engine::actions()) CHECK(engine::find_action(action.name) == &action);
  CHECK(engine::find_action("dance") == nullptr);
}

}  // namespace
}  // namespace parisians::test
