#include "parisians/sim/world.hpp"

#include <set>

#include "catch.hpp"
#include "drawn_city.hpp"
#include "parisians/config/settings.hpp"

namespace parisians::test {
namespace {

using city::Ground;
using city::Level;
using sim::Activity;
using sim::TimeMs;
using sim::Walker;

/// Blocks of 60 cells between pavements that run off the map: a house with one door in each wall, a pond, rails, a
/// park.
Ground town(int x, int y) {
  const int across = x % 60;
  const int down = y % 60;
  if (across < 10 || down < 10) return Ground::pavement;
  const int block = (x / 60 + 2 * (y / 60)) % 4;
  if (block != 0) return block == 1 ? Ground::water : (block == 2 ? Ground::railway : Ground::park);
  if (across > 10 && across < 59 && down > 10 && down < 59) return Ground::building;
  return std::abs(across - 35) < 2 || std::abs(down - 35) < 2 ? Ground::threshold : Ground::wall;
}

const city::City& the_town() {
  static const DrawnCity drawn(230, 230, town);
  return drawn.city;
}

config::Settings with_walkers(int count) {
  config::Settings settings = config::defaults();
  settings.walkers = count;
  settings.threads = 1;
  settings.birds = 0;
  settings.company.share = 0;
  return settings;
}

/// Calls `see(before, after)` for each leg that anyone begins.
template <class See>
void watch_legs(sim::World& world, int seconds, See see) {
  const std::span<const Walker> walkers = world.walkers().leaders();
  std::vector<Walker> before(walkers.begin(), walkers.end());
  for (const TimeMs end = world.now() + TimeMs{1000} * seconds; world.now() < end;) {
    world.tick();
    for (size_t id = 0; id < before.size(); ++id) {
      if (walkers[id].leg.start == before[id].leg.start) continue;
      see(before[id], walkers[id]);
      before[id] = walkers[id];
    }
  }
}

/// The ground under a leg, by sampling, so that the check owes nothing to in_plain_sight.
std::set<Ground> ground_under(const city::City& city, const sim::Leg& leg) {
  std::set<Ground> found;
  for (int step = 0; step <= 64; ++step) {
    const auto cell = [&](int a, int b) { return geo::floor_int((a + 0.5 + (b - a) * step / 64.0) / 256); };
    found.insert(city.ground.at(leg.level, {cell(leg.from.x, leg.to.x), cell(leg.from.y, leg.to.y)}));
  }
  return found;
}

TEST_CASE("The scheduler wakes each in the tick of its time, however far off", "[scheduler]") {
  const TimeMs origin = GENERATE(TimeMs{-25000}, TimeMs{400} * 86400000);
  sim::Scheduler scheduler(origin);
  base::Random random(1);
  constexpr int kTicks = 7000;
  std::vector<std::set<uint32_t>> expected(kTicks + 5000);
  for (int tick = 0; tick < kTicks; ++tick) {
    // The wheel's own length is the likeliest place for a mistake.
    for (const uint32_t ahead : {random.below(3), 2047 + random.below(3), random.below(5000)}) {
      const uint32_t id = random.below(20);
      scheduler.wake(id, origin + (tick + ahead) * sim::kTickMs + random.below(sim::kTickMs));
      expected[tick + ahead].insert(id);
    }
    REQUIRE(scheduler.take_tick() == std::vector(expected[tick].begin(), expected[tick].end()));
  }
}

TEST_CASE("A wake-up in the past comes in the next tick", "[scheduler]") {
  sim::Scheduler scheduler(1000);
  scheduler.take_tick();
  scheduler.wake(4, 1000);
  scheduler.wake(2, -5000);
  CHECK(scheduler.take_tick() == std::vector<uint32_t>{2, 4});
  CHECK(scheduler.take_tick().empty());
}

TEST_CASE("One seed gives one life, whatever the threads and whoever watches", "[world]") {
  const auto life = [](uint64_t seed, int threads, bool watched) {
    // Everyone looks in every tick, so that a tick is more than one thread's batch.
    config::Settings settings = with_walkers(1500);
    settings.walk.radius = 3;
    settings.threads = threads;
    sim::World world(the_town(), settings, seed);
    settings.walk.watch_s = 0.05;
    world.submit(settings);
    messages::Snapshot snapshot;
    for (uint32_t tick = 0; tick < 40; ++tick) {
      world.submit(messages::PauseWalker{tick});
      world.tick();
      if (!watched) continue;
      world.observe({.box = geo::Box::around({}, 99), .time_ms = world.now(), .tracks = false, .crowd_parts = 1},
                    snapshot);
      world.observe({geo::Box::around({}, 20), world.now(), tick % 2 == 0, 50, tick, true}, snapshot);
    }
    return world.state_hash();
  };
  const uint64_t first = life(1, 1, false);
  CHECK(life(1, 2, false) == first);
  CHECK(life(1, 3, true) == first);
  CHECK(life(2, 1, false) != first);
}

TEST_CASE("Work that is done ahead of a tick changes nothing of its result", "[world]") {
  const auto life = [](size_t batches) {
    config::Settings settings = with_walkers(3000);
    settings.walk.watch_s = 0.2;
    settings.threads = 2;
    sim::World world(the_town(), settings, 1);
    for (int tick = 0; tick < 12; ++tick, world.tick()) world.decide_ahead(batches);
    return world.state_hash();
  };
  CHECK(life(2) == life(0));
}

TEST_CASE("Commands replayed at their stamps give the same life, wherever in a tick they were given", "[world]") {
  config::Settings settings = with_walkers(600);
  settings.walk.watch_s = 0.2;
  sim::World lived(the_town(), settings, 1);
  sim::World replayed(the_town(), settings, 1);
  sim::World untouched(the_town(), settings, 1);
  base::Random random(1);
  for (uint32_t tick = 0; tick < 40; ++tick, lived.tick()) {
    const bool is_in_mid_tick = random.below(2) == 0;
    if (is_in_mid_tick) lived.decide_ahead(random.below(2));
    settings.walk.speed = random.between(0.5F, 2.0F);
    const sim::WorldCommand command = tick % 3 == 0 ? sim::WorldCommand(settings) : messages::PauseWalker{tick};
    const TimeMs stamp = lived.submit(command);
    REQUIRE(stamp == lived.now() + (is_in_mid_tick ? sim::kTickMs : 0));
    replayed.submit_at(stamp, command);
  }
  replayed.run_until(lived.now());
  untouched.run_until(lived.now());
  CHECK(replayed.state_hash() == lived.state_hash());
  CHECK(untouched.state_hash() != lived.state_hash());
}

TEST_CASE("The scheduler sorts a great many, and wakes each once", "[scheduler]") {
  sim::Scheduler scheduler(0);
  base::Random random(1);
  std::set<uint32_t> ids;
  for (int i = 0; i < 5000; ++i)
    scheduler.wake(*ids.insert(static_cast<uint32_t>(random.next()) >> random.below(32)).first, 0);
  CHECK(scheduler.take_tick() == std::vector(ids.begin(), ids.end()));
}

TEST_CASE("Walkers start on pavement, and are out of phase", "[world]") {
  base::ThreadPool pool(1);
  const sim::Walkers walkers(the_town(), with_walkers(300), 1, 0, 0, pool);
  std::set<TimeMs> ticks;
  for (const Walker& walker : walkers.leaders()) {
    REQUIRE(the_town().ground.at(Level::top, walker.leg.from.cell()) == Ground::pavement);
    ticks.insert(walker.leg.end() / sim::kTickMs);
  }
  CHECK(ticks.size() > 80);
  CHECK(*ticks.begin() == 0);
}

TEST_CASE("A city with nowhere to stand is refused", "[world]") {
  const DrawnCity lake(20, 20, all_of(Ground::water));
  CHECK_THROWS_WITH(sim::World(lake.city, with_walkers(1), 1), mentions("no pavement"));
}

TEST_CASE("Walkers keep off water, rails and walls, stay on the map, and use the doors", "[world]") {
  config::Settings settings = with_walkers(40);
  settings.walk.radius = GENERATE(4, 15, 40);
  settings.walk.visit_chance = 0.1;
  settings.walk.visit_s = 5;
  CAPTURE(settings.walk.radius);
  sim::World world(the_town(), settings, 1);
  const auto ground_at = [](sim::Point point) { return the_town().ground.at(Level::top, point.cell()); };
  int entries = 0;
  int exits = 0;
  const int seconds = std::max(300, 20 * static_cast<int>(settings.walk.radius));
  watch_legs(world, seconds, [&](const Walker& before, const Walker& after) {
    REQUIRE((after.leg.from == before.leg.to && after.leg.start == before.leg.end()));
    const bool indoors = !is_outdoors(after.activity);
    const city::GroundSet allowed = indoors ? city::GroundSet{Ground::building, Ground::threshold}
                                            : city::GroundSet{Ground::pavement, Ground::park, Ground::threshold};
    for (const Ground ground : ground_under(the_town(), after.leg)) REQUIRE(allowed.has(ground));
    if (indoors == (!is_outdoors(before.activity))) return;
    REQUIRE(ground_at(after.leg.from) == Ground::threshold);
    ++(indoors ? entries : exits);
  });
  CHECK(entries > 10);
  CHECK(exits > 10);
  CHECK(exits > entries * 0.8);
}

TEST_CASE("A quay passes under a bridge, and nobody hops from one to the other", "[world]") {
  // The bridge runs down the map, with a parapet on each side, and the quay across it.
  const auto off_bridge = [](int x) { return std::abs(x - 60); };
  const auto on_quay = [](int y) { return std::abs(y - 60) < 4; };
  const Drawing under = [&](int x, int y) {
    if (on_quay(y)) return off_bridge(x) < 26 ? Ground::underpass : Ground::path;
    return off_bridge(x) < 8 ? Ground::wall : Ground::water;
  };
  const Drawing top = [&](int x, int y) {
    return off_bridge(x) < 6 ? Ground::pavement : (off_bridge(x) < 8 ? Ground::wall : under(x, y));
  };
  const DrawnCity drawn(120, 120, top, under);
  sim::World world(drawn.city, with_walkers(40), 1);
  std::vector<bool> began_above;
  for (const Walker& walker : world.walkers().leaders())
    began_above.push_back(off_bridge(walker.leg.from.cell().x) < 6);
  int passed_under = 0;
  int passed_over = 0;
  watch_legs(world, 300, [&](const Walker&, const Walker& walker) {
    const city::Cell from = walker.leg.from.cell();
    const city::Cell to = walker.leg.to.cell();
    if (began_above[walker.id]) {
      REQUIRE((off_bridge(to.x) < 6 && walker.leg.level == Level::top));
      passed_over += (from.y < 60) != (to.y < 60) ? 1 : 0;
    } else {
      REQUIRE(on_quay(to.y));
      passed_under += (from.x < 60) != (to.x < 60) ? 1 : 0;
    }
  });
  CHECK(passed_under > 10);
  CHECK(passed_over > 10);
}

TEST_CASE("A pocket that only an underpass leads to is no trap", "[world]") {
  const int pocket_cells = GENERATE(1, 3);
  const Drawing under = [&](int x, int y) {
    if (std::abs(y - 10) > 1 || x >= 76 + pocket_cells || (x >= 76 && std::abs(y - 10) > pocket_cells / 2))
      return Ground::wall;
    return x < 50 ? Ground::pavement : (x < 76 ? Ground::underpass : Ground::carriageway);
  };
  const DrawnCity drawn(
      100, 20, [&](int x, int y) { return x >= 70 && x < 76 ? Ground::wall : under(x, y); }, under);
  config::Settings settings = with_walkers(20);
  settings.heat.carriageway = 1;
  settings.company.room_m = 0;  // Or the first to come would fill the pocket, and few would try it.
  sim::World world(drawn.city, settings, 1);
  int entered = 0;
  int left = 0;
  watch_legs(world, 2000, [&](const Walker&, const Walker& walker) {
    entered += walker.leg.from.cell().x < 76 && walker.leg.to.cell().x >= 76 ? 1 : 0;
    left += walker.leg.from.cell().x >= 76 && walker.leg.to.cell().x < 76 ? 1 : 0;
  });
  CHECK(entered > 25);
  CHECK(left >= entered - 20);
}

TEST_CASE("A leg lasts walk.watch_s if that is set, and else keeps to walk.speed", "[world]") {
  config::Settings settings = with_walkers(20);
  settings.walk.speed_spread = 0;
  settings.walk.speed = 2;
  settings.company.room_m = 0;
  settings.walk.watch_s = GENERATE(0, 0.75);
  sim::World world(the_town(), settings, 1);
  int legs = 0;
  watch_legs(world, 20, [&](const Walker&, const Walker& walker) {
    const double metres = length(walker.leg.from.step_to(walker.leg.to)) / 256 * kCellM;
    if (metres < 0.2) return;
    ++legs;
    REQUIRE(walker.leg.duration_ms == Approx(settings.walk.watch_s > 0 ? 750 : metres * 500).margin(1));
  });
  CHECK(legs > 50);
}

TEST_CASE("A walker who is paused stops where they are, and later walks on", "[world]") {
  config::Settings settings = with_walkers(5);
  settings.walk.pause_chance = settings.walk.visit_chance = 0;
  sim::World world(the_town(), settings, 1);
  const auto seen = [&] { return world.walkers().view_of(3, world.now()); };
  const geo::Vec2 paused_at = seen().at;
  world.submit(messages::PauseWalker{3});
  world.submit(messages::PauseWalker{3});
  world.submit(messages::PauseWalker{999});
  world.run_until(2000);
  CHECK(seen().state == messages::WalkerState::waiting);
  CHECK(distance(seen().at, paused_at) < 0.01);
  world.run_until(4000);
  CHECK(seen().state == messages::WalkerState::walking);
  CHECK(distance(seen().at, paused_at) > 0.5);
}

TEST_CASE("A world that starts on day 400 lives just as a new one does", "[world]") {
  config::Settings settings = with_walkers(30);
  sim::World young(the_town(), settings, 1);
  settings.start_day = 400;
  sim::World old(the_town(), settings, 1);
  REQUIRE(old.now() == TimeMs{400} * 86400 * 1000);
  young.run_until(young.began() + 120000);
  old.run_until(old.began() + 120000);
  for (uint32_t id = 0; id < 30; ++id) {
    const messages::WalkerView a = young.walkers().view_of(id, young.now() - 17);
    const messages::WalkerView b = old.walkers().view_of(id, old.now() - 17);
    REQUIRE((a.at == b.at));
    REQUIRE(a.track().front().time_s == b.track().front().time_s);
  }
}

TEST_CASE("A snapshot has exactly those in its box, each with a trail, and thins them if asked", "[world]") {
  sim::World world(the_town(), with_walkers(200), 1);
  base::Random random(1);
  messages::Snapshot snapshot;
  size_t seen = 0;
  for (uint32_t trial = 0; trial < 30; ++trial) {
    messages::ViewQuery query{geo::Box::around({random.between(-50, 50), random.between(-50, 50)}, 20), world.now()};
    std::set<uint32_t> expected;
    for (uint32_t id = 0; id < 200; ++id) {
      const Walker& walker = world.walkers().leaders()[id];
      if (query.box.contains(to_map(the_town().ground.frame(), walker.leg.at(world.now())))) expected.insert(id);
    }
    world.observe(query, snapshot);
    std::set<uint32_t> found;
    for (const messages::WalkerView& walker : snapshot.walkers) {
      found.insert(walker.id);
      REQUIRE(walker.track().front().time_s < -5);
    }
    REQUIRE(found == expected);
    query.most = 5;
    world.observe(query, snapshot);
    REQUIRE(snapshot.walkers.size() == std::min<size_t>(5, expected.size()));
    REQUIRE(snapshot.walkers_in_box == expected.size());
    seen += expected.size();
    world.submit(messages::PauseWalker{trial});
    world.run_until(world.now() + 2000);
  }
  CHECK(seen > 200);
}

TEST_CASE("People keep to an island in a wide road for a while, but not for ever", "[world]") {
  const auto from_middle = [](int x, int y) { return std::hypot(x - 115, y - 115); };
  const DrawnCity drawn(230, 230, [&](int x, int y) {
    return from_middle(x, y) < 60 || from_middle(x, y) > 105 ? Ground::pavement : Ground::carriageway;
  });
  sim::World world(drawn.city, with_walkers(200), 1);
  const auto is_beyond_road = [&](const Walker& walker) {
    return from_middle(walker.leg.to.cell().x, walker.leg.to.cell().y) > 105;
  };
  std::set<const Walker*> islanders;
  for (const Walker& walker : world.walkers().leaders()) {
    if (!is_beyond_road(walker)) islanders.insert(&walker);
  }
  const auto left_after = [&](int seconds) {
    watch_legs(world, seconds, [&](const Walker&, const Walker& walker) {
      if (is_beyond_road(walker)) islanders.erase(&walker);
    });
    return islanders.size();
  };
  const size_t at_first = islanders.size();
  CHECK(left_after(300) > at_first * 6 / 10);
  CHECK(left_after(3600) == 0);
}

}  // namespace
}  // namespace parisians::test
