#include "catch.hpp"
#include "drawn_city.hpp"
#include "market_town.hpp"
#include "parisians/engine/simulation.hpp"
#include "parisians/net/packet_filter.hpp"
#include "parisians/view/actors/trail.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using messages::PuppetOrder;

config::Settings with_only(int vehicles, int birds) {
  config::Settings settings = config::defaults();
  settings.walkers = 0;
  settings.vehicles = vehicles;
  settings.birds = birds;
  settings.puppet.stay_s = 0;
  settings.traffic.follows_hour = false;
  return settings;
}

TEST_CASE("Each trail of a party of four is half as long as that of someone alone", "[puppets]") {
  engine::Puppets puppets(with_only(0, 0).puppet);
  view::Trail alone;
  view::Trail in_party;
  for (sim::TimeMs time = 0; time < 30000; time += 100) {
    puppets.move({0.1, {{.id = "a", .at = {static_cast<float>(time) / 1000, 0}}}}, time);
    messages::Snapshot seen;
    puppets.observe({.box = geo::Box::around({}, 999), .time_ms = time}, seen);
    alone.follow(seen.walkers.at(0), static_cast<double>(time) / 1000, 1, 20, market_town().ground);
    seen.walkers[0].party_size = 4;
    in_party.follow(seen.walkers[0], static_cast<double>(time) / 1000, 1, 20, market_town().ground);
  }
  CHECK(alone.ghosts().size() == Approx(20).margin(1));
  CHECK(in_party.ghosts().size() == Approx(10).margin(1));
}

TEST_CASE("Someone who follows in another's steps treads out their prints, but not from a pace aside", "[puppets]") {
  const float aside_m = GENERATE(0.0F, 1.2F);
  engine::Puppets puppets(with_only(0, 0).puppet);
  std::map<uint32_t, view::Trail> trails;
  double now_s = 0;
  for (sim::TimeMs time = 0; time < 20000; time += 100) {
    now_s = static_cast<double>(time) / 1000;
    const auto x = static_cast<float>(now_s);
    puppets.move({0.1, {{.id = "a", .at = {x + 6, 0}}, {.id = "b", .at = {x, aside_m}}}}, time);
    messages::Snapshot seen;
    puppets.observe({.box = geo::Box::around({}, 999), .time_ms = time}, seen);
    for (const messages::WalkerView& walker : seen.walkers)
      trails[walker.id].follow(walker, now_s, 1, 15, market_town().ground);
    view::Trail::tread_out(trails, 0.9F);
  }
  const auto inked = [&](const view::Trail& trail) {
    int count = 0;
    for (size_t print = 0; print < trail.ghosts().size(); ++print) count += trail.depth_of(print, now_s) > 0 ? 1 : 0;
    return count;
  };
  CHECK(inked(trails.begin()->second) == Approx(aside_m == 0 ? 7 : 15).margin(1));
  CHECK(inked(trails.rbegin()->second) == Approx(15).margin(1));
}

TEST_CASE("A trail gives the print that a portrait rings, or the middle of a standing pair", "[puppets]") {
  messages::WalkerView walker;
  for (const messages::Waypoint point : {messages::Waypoint{{0, 0}, -7}, {{10, 0}, 3}, {{10, 0}, 9}})
    walker.waypoints[walker.waypoint_count++] = point;
  view::Trail trail;
  CHECK_FALSE(trail.newest_print());
  trail.follow(walker, 100, 4, 20, market_town().ground);
  CHECK(trail.newest_print().value_or(Vec2{}).x == Approx(4));
  for (messages::Waypoint& point : walker.waypoints) point.time_s -= 5;
  trail.follow(walker, 105, 4, 20, market_town().ground);
  CHECK(distance(trail.newest_print().value_or(Vec2{}), {10, 0}) < 0.01F);
}

TEST_CASE("Standing under a bridge does not keep the prints that led there from fading", "[puppets]") {
  messages::WalkerView walker{.state = messages::WalkerState::waiting};
  for (const messages::Waypoint point :
       {messages::Waypoint{{0, 0}, -30}, {{10, 0}, -20}, {{14, 0}, -16, true}, {{14, 0}, 5, true}})
    walker.waypoints[walker.waypoint_count++] = point;
  view::Trail trail;
  trail.follow(walker, 100, 1, 10, market_town().ground);
  CHECK(trail.ghosts().empty());
}

TEST_CASE("A puppet moves evenly between updates and leaves prints, and jumps without any", "[puppets]") {
  const int frames_per_update = GENERATE(1, 6, 20);
  engine::Puppets puppets(with_only(0, 0).puppet);
  view::Trail trail;
  Vec2 last;
  sim::TimeMs time = 0;
  const auto frame = [&](std::vector<PuppetOrder> orders) {
    puppets.move({1.0 / 60, std::move(orders)}, time += 33);
    messages::Snapshot seen;
    puppets.observe({.box = geo::Box::around({}, 999), .time_ms = time}, seen);
    trail.follow(seen.walkers.at(0), static_cast<double>(time) / 1000, 1, 100, market_town().ground);
    return distance(std::exchange(last, seen.walkers[0].at), seen.walkers[0].at);
  };
  for (int number = 0; number < 600; ++number) {
    const PuppetOrder order{.id = "a", .at = {static_cast<float>(number) / 30, 0}};
    const float moved_m = frame(number % frames_per_update == 0 ? std::vector{order} : std::vector<PuppetOrder>());
    if (number > 60) REQUIRE(moved_m == Approx(1.0 / 30).epsilon(0.02));
  }
  CHECK(trail.ghosts().size() == Approx(20).margin(2));
  CHECK(dot(puppets.view_all()[0].facing, {1, 0}) > 0.999);
  const size_t prints = trail.ghosts().size();
  frame({{.id = "a", .at = {200, 0}}});
  CHECK(last == Vec2{200, 0});
  for (int number = 0; number < 60; ++number) frame({});
  CHECK(trail.ghosts().size() <= prints + 2);
}

TEST_CASE("Traffic stops short of a puppet, in a lane or a junction, and goes on when it has gone", "[puppets]") {
  WrittenMap map;
  map.way({{-400, 0}, {0, 0}, {400, 0}}, "highway=primary|oneway=yes|lanes=1");
  map.way({{0, -400}, {0, 0}, {0, 400}}, "highway=residential|oneway=yes|lanes=1");
  const BakedCity baked(map, 300);
  const city::City& city = baked.city;
  engine::Simulation simulation(city, with_only(12, 0), {.seed = 1});
  sim::World& world = simulation.world;
  const Vec2 at{GENERATE(-60.0F, 0.0F, 9.0F), 0};
  const auto nearest_m = [&] {
    float least_m = 1e9F;
    for (const messages::VehicleView& vehicle : world.traffic().view_all(world.now())) {
      if (vehicle.state != messages::VehicleView::State::away)
        least_m = std::min(least_m, distance(vehicle.at, at) - vehicle.length_m / 2);
    }
    return least_m;
  };
  const auto least_in = [&](int seconds) {
    float least_m = 1e9F;
    for (int tick = 0; tick < seconds * 20; ++tick, world.tick()) least_m = std::min(least_m, nearest_m());
    return least_m;
  };
  while (nearest_m() < 6) world.tick();
  simulation.move_puppets({0, {{.id = "a", .at = at}}}, world.now());
  const float held_m = least_in(120);
  CHECK(held_m > 0.5);
  CHECK(held_m < 25);
  simulation.move_puppets({0, {{.id = "a", .remove = true}}}, world.now());
  simulation.move_puppets({2}, world.now());
  CHECK(least_in(60) < 0);
}

TEST_CASE("Pigeons fly from a puppet, but not from one high above them", "[puppets]") {
  const float height_m = GENERATE(0.0F, 20.0F);
  const DrawnCity square(200, 200, all_of(city::Ground::square));
  engine::Simulation simulation(square.city, with_only(0, 14), {.seed = 1});
  sim::World& world = simulation.world;
  const sim::Flock& flock = world.flocks().all().front();
  while (!flock.is_resting() || world.now() < flock.calm_until) world.tick();
  simulation.move_puppets(
      {0, {{.id = "a", .kind = messages::PuppetKind::bird, .at = flock.spot(), .height_m = height_m}}}, world.now());
  world.run_until(world.now() + 1000);
  CHECK(flock.is_resting() == (height_m > 0));
}

TEST_CASE("One sender's flood is cut to the limit, and does not shut out another", "[puppets]") {
  net::PacketFilter gate({});
  int passed = 0;
  for (int number = 0; number < 50000; ++number) passed += gate.screen({.port = 1}, number / 50000.0).empty() ? 1 : 0;
  CHECK(passed == Approx(1.1 * net::PacketFilter::kMostPerS).epsilon(0.01));
  CHECK(gate.screen({.port = 2}, 1).empty());
}

TEST_CASE("The gate keeps one order a puppet, and only so many however ids come and go", "[puppets]") {
  net::PacketFilter gate({.most_puppets = 2, .stay_s = 5});
  CHECK(gate.admit({{.id = "a", .name = "Léa"}, {.id = "b"}, {.id = "a", .at = {1, 2}}}, 0).empty());
  CHECK_FALSE(gate.admit({{.id = "c"}}, 1).empty());
  const std::vector<PuppetOrder> orders = gate.take();
  REQUIRE(orders.size() == 2);
  CHECK((orders[0].name == "Léa" && orders[0].at == Vec2{1, 2}));
  for (int id = 0; id < 1000; ++id)
    gate.admit({{.id = std::to_string(id)}, {.id = std::to_string(id), .remove = true}}, 10);
  CHECK(gate.take().size() == 4);
}

TEST_CASE("A spoilt datagram gives either a fault or orders that are on the map", "[puppets]") {
  const net::Placement setting{geo::Projection({48, 2}), geo::Projection({48, 2}), geo::Box::around({}, 100)};
  const std::string good =
      GENERATE(std::string(R"([{"id":1,"name":"é\"","x":1,"y":2,"heading":3},{"id":"b","remove":true}])"),
               "#NpcGhostCmd$" + std::string(1016, '\1') + "\r\n", "#NpcGhostCmd$" + std::string(536, '\1') + "\r\n");
  base::Random random(1);
  std::vector<PuppetOrder> orders;
  REQUIRE(net::decode(good, setting, orders).empty());
  for (int round = 0; round < 3000; ++round) {
    std::string spoilt = good;
    for (int change = 0; change <= round % 8; ++change)
      spoilt[random.below(spoilt.size())] = static_cast<char>(random.next());
    const bool is_bad = !net::decode(spoilt, setting, orders).empty();
    REQUIRE(std::ranges::all_of(orders,
                                [&](const PuppetOrder& order) { return !is_bad && setting.reach.contains(order.at); }));
  }
}

}  // namespace
}  // namespace parisians::test
