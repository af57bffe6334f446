#include <cstdlib>
#include <map>
#include <set>

#include "catch.hpp"
#include "market_town.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/sim/walkers/crowding.hpp"
#include "road_watch.hpp"

namespace parisians::test {
namespace {

using messages::VehicleView;
using sim::TimeMs;

config::Settings with_vehicles(int vehicles, int walkers = 0) {
  config::Settings settings = config::defaults();
  settings.vehicles = vehicles;
  settings.walkers = walkers;
  settings.traffic.follows_hour = false;
  settings.threads = 1;
  return settings;
}

config::Settings with_cars(int cars, const std::string& lights = "adaptive") {
  config::Settings settings = with_vehicles(cars);
  settings.traffic.buses = settings.traffic.bicycles = 0;
  config::set(settings, "traffic.lights", lights);
  settings.traffic.source_every_s = 1;
  settings.traffic.trip_m = 50;
  return settings;
}

/// A road from west to east and a lesser one from north to south, which both run off the map.
BakedCity baked_crossroads(const std::string& at_the_middle, const std::string& main_road = "oneway=yes|lanes=1") {
  WrittenMap map;
  map.way({{-400, 0}, {0, 0}, {400, 0}}, "highway=primary|maxspeed=30|" + main_road);
  map.way({{0, -400}, {0, 0}, {0, 400}}, "highway=residential|oneway=yes|lanes=1");
  if (!at_the_middle.empty()) map.point({0, 0}, at_the_middle);
  return BakedCity(map, 300);
}

template <class See>
void watch(sim::World& world, int seconds, See see) {
  for (const TimeMs end = world.now() + TimeMs{1000} * seconds; world.now() < end; see())
    world.run_until(world.now() + 450);
}

void check_safe(const RoadWatch& watcher) {
  INFO(watcher.log);
  CHECK(watcher.overlaps == 0);
  CHECK(watcher.red_lights_run == 0);
  CHECK(watcher.walkers_hit == 0);
  CHECK(watcher.pops == 0);
}

TEST_CASE("Vehicles never touch each other or anyone on foot, and run no red light", "[traffic]") {
  config::Settings settings = with_vehicles(45, 120);
  settings.walk.jaywalk_chance = 0.3;
  settings.traffic.lights = GENERATE(config::LightTiming::adaptive, config::LightTiming::fixed);
  sim::World world(market_town(), settings, 1);
  RoadWatch watcher(market_town());
  std::set<VehicleView::State> states;
  std::set<VehicleView::Kind> kinds;
  int over_road = 0;
  int at_kerb = 0;
  watch(world, 400, [&] {
    watcher.look(world);
    for (const VehicleView& vehicle : world.traffic().view_all(world.now())) {
      states.insert(vehicle.state);
      if (vehicle.state == VehicleView::State::cruising) kinds.insert(vehicle.kind);
    }
    for (const sim::Walker& walker : world.walkers().leaders()) {
      over_road += walker.leg.road == sim::Leg::Road::over ? 1 : 0;
      at_kerb += walker.leg.road == sim::Leg::Road::to_kerb && walker.kerb_wait_ms > 0 ? 1 : 0;
    }
  });
  check_safe(watcher);
  CHECK(watcher.lines_crossed > 20);
  CHECK(states.size() == 5);
  CHECK(kinds.size() >= 2);
  CHECK(over_road > 500);
  CHECK(at_kerb > 100);
  CHECK(world.traffic().stats().last_resorts == 0);
}

TEST_CASE("People cross at crossings, but for the rare one", "[traffic]") {
  const auto share_astray = [](double jaywalk_chance) {
    config::Settings settings = with_vehicles(10, 150);
    settings.errand.flaneurs = 1;
    settings.heat.carriageway = 0.95;
    settings.walk.jaywalk_chance = jaywalk_chance;
    sim::World world(market_town(), settings, 2);
    std::array<int, city::kGroundCount> steps{};
    watch(world, 200, [&] {
      for (uint32_t id = 0; id < 150; ++id)
        ++steps[static_cast<size_t>(market_town().ground.at(world.walkers().view_of(id, world.now()).at))];
    });
    return steps[static_cast<size_t>(city::Ground::carriageway)] /
           (1.0 + steps[static_cast<size_t>(city::Ground::crossing)]);
  };
  const double careful = share_astray(0.03);
  CHECK(careful < 0.5);
  CHECK(share_astray(1) > 2 * careful);
}

/// A street of shops, which swerves into a gap between two houses that stand on its pavements for `narrow_m`.
BakedCity baked_narrows(float narrow_m) {
  const float half_m = narrow_m / 2;
  WrittenMap map;
  map.way({{-300, -4}, {-half_m - 3, -4}, {-half_m, 0}, {half_m, 0}, {half_m + 3, 4}, {300, 4}},
          "highway=residential|oneway=yes|width=6");
  for (const float side : {-1.0F, 1.0F}) {
    map.area(rectangle(-half_m, side * 2.8F, half_m, side * 200), "building=yes");
    for (const float end : {-1.0F, 1.0F}) {
      map.area(rectangle(end * half_m, end * 4 + side * 7, end * 200, side * 200), "building=yes");
      for (const float x : {55.0F, 75.0F, 95.0F}) map.point({end * x, end * 4 + side * 9}, "shop=books");
    }
  }
  return BakedCity(map, 130);
}

TEST_CASE("Where a route runs along the carriageway, people follow it, and do not cross to and fro", "[traffic]") {
  const float narrow_m = GENERATE(36.0F, 40.0F);
  const BakedCity narrows = baked_narrows(narrow_m);
  config::Settings settings = with_vehicles(2, 12);
  settings.errand.flaneurs = 0;
  settings.hour = 12;
  sim::World world(narrows.city, settings, 1);
  RoadWatch watcher(narrows.city);
  std::map<uint32_t, bool> is_east;
  int passed = 0;
  watch(world, 1200, [&] {
    watcher.look(world);
    for (const sim::Walker& walker : world.walkers().leaders()) {
      const float x = to_map(narrows.city.ground.frame(), walker.leg.to).x;
      if (std::abs(x) < narrow_m / 2 + 10) continue;
      passed += std::exchange(is_east.try_emplace(walker.id, x > 0).first->second, x > 0) != (x > 0) ? 1 : 0;
    }
  });
  check_safe(watcher);
  CHECK(passed > 14);
  CHECK(world.errands().stats().abandoned == 0);
}

TEST_CASE("Nobody starts on a scrap of pavement between two houses that stand out into the street", "[traffic]") {
  WrittenMap map;
  map.way({{-300, 0}, {300, 0}}, "highway=secondary|width=7");
  map.area(rectangle(-120, -60, 120, -8), "building=yes");
  for (const float x : {-22.0F, 12.0F}) map.area(rectangle(x, -8, x + 10, 8), "building=yes");
  map.area(rectangle(-120, 8, 120, 60), "building=yes");
  const BakedCity street(map);
  REQUIRE(street.at(0, 4.5F) == city::Ground::pavement);
  const sim::World world(street.city, with_vehicles(2, 400), 1);
  for (const sim::Walker& walker : world.walkers().leaders())
    REQUIRE(std::abs(to_map(street.city.ground.frame(), walker.leg.from).x) > 12);
}

TEST_CASE("A pedestrian phase lasts while a queue of people steps out, but not for ever", "[traffic]") {
  const city::Lanes& lanes = market_town().lanes;
  const auto turn = std::ranges::find(lanes.turns, city::Turn::Control::signal, &city::Turn::control);
  REQUIRE(turn != lanes.turns.end());
  const auto longest_all_red_s = [&](bool is_crowded) {
    sim::TrafficLights lights(lanes, 0);
    sim::TimeMs last_open = 0;
    sim::TimeMs longest = 0;
    for (sim::TimeMs now = 0; now < 200000; now += sim::kDriveMs) {
      lights.notice_walker(turn->signal, now);
      if (is_crowded) lights.notice_crossing(turn->signal, now);
      lights.step(now, config::defaults().traffic);
      const auto is_open = [&](const city::Turn& each) {
        return each.control == city::Turn::Control::signal && each.signal == turn->signal &&
               lights.colour_of(each) != sim::TrafficLights::Colour::red;
      };
      if (std::ranges::any_of(lanes.turns, is_open)) longest = std::max(longest, now - std::exchange(last_open, now));
    }
    return static_cast<double>(longest) / 1000;
  };
  CHECK(longest_all_red_s(false) == Approx(10).margin(1.5));
  CHECK(longest_all_red_s(true) == Approx(29).margin(1.5));
}

TEST_CASE("A crowd at the kerbs spreads out and stands back", "[traffic]") {
  config::Settings settings = config::defaults();
  settings.walkers = 12000;
  settings.birds = 0;
  sim::World world(market_town(), settings, 1);
  world.run_until(100000);
  const sim::Crowding crowd = sim::Crowding::of(world.walkers(), world.now());
  CAPTURE(crowd.outdoors, crowd.waiting, crowd.fullest_at.x, crowd.fullest_at.y);
  CHECK(std::ranges::count_if(world.walkers().leaders(), [](const sim::Walker& walker) {
          return walker.leg.road == sim::Leg::Road::to_kerb;
        }) > 200);
  CHECK(crowd.fullest <= 45);
  CHECK(crowd.overlapping < crowd.outdoors / 20);
}

TEST_CASE("A standing queue discharges 1,400 to 1,800 cars in an hour of green", "[traffic]") {
  const BakedCity town = baked_crossroads("highway=traffic_signals");
  sim::World world(town.city, with_cars(200, "fixed"), 3);
  const city::Lanes& map = town.city.lanes;
  const auto& turn = *std::ranges::find_if(map.turns, [&](const city::Turn& candidate) {
    return candidate.control == city::Turn::Control::signal && map.spot(candidate.from, city::kNoTrack, 0).at.x < -100;
  });
  const float line_x = map.spot(turn.from, city::kNoTrack, map.tracks[turn.from].length_m).at.x;
  world.run_until(120000);
  std::set<uint32_t> before_line;
  int passed = 0;
  double green_s = 0;
  watch(world, 900, [&] {
    green_s += world.traffic().lights.colour_of(turn) == sim::TrafficLights::Colour::green ? 0.45 : 0;
    for (const VehicleView& car : world.traffic().view_all(world.now())) {
      const bool is_before = car.length_m > 0 && car.at.x + car.length_m / 2 < line_x;
      passed += is_before ? (before_line.insert(car.id), 0) : static_cast<int>(before_line.erase(car.id));
    }
  });
  CAPTURE(passed, green_s);
  CHECK(passed * 3600 / green_s > 1400);
  CHECK(passed * 3600 / green_s < 1800);
}

TEST_CASE("Adaptive lights cut the delay by a fifth or more when demand is uneven", "[traffic]") {
  // Four lanes come in along the main road, and one along the other.
  const BakedCity town = baked_crossroads("highway=traffic_signals", "lanes=4");
  const auto delay_s = [&](const std::string& lights) {
    config::Settings settings = with_cars(200, lights);
    settings.traffic.source_every_s = 11;
    sim::World world(town.city, settings, 4);
    world.run_until(400000);
    const sim::TrafficStats before = world.traffic().stats();
    world.run_until(1600000);
    return (world.traffic().stats().delay_s - before.delay_s) /
           static_cast<double>(world.traffic().stats().trips - before.trips);
  };
  CHECK(delay_s("adaptive") < 0.8 * delay_s("fixed"));
}

TEST_CASE("Drivers halt at a stop sign, and the main road does not wait for them", "[traffic]") {
  WrittenMap map;
  map.way({{-400, 0}, {0, 0}, {400, 0}}, "highway=primary|oneway=yes|lanes=1");
  map.way({{0, -400}, {0, -9}, {0, 0}, {0, 400}}, "highway=residential|oneway=yes|lanes=1")
      .point({0, -9}, "highway=stop");
  const BakedCity town(map, 300);
  sim::World world(town.city, with_cars(8), 5);
  world.run_until(60000);
  std::set<uint32_t> coming;
  std::set<uint32_t> halted;
  int passed = 0;
  int halts_on_main_road = 0;
  // At every step, as a halt may last only one.
  for (; world.now() < 660000; world.run_until(world.now() + sim::kDriveMs)) {
    for (const VehicleView& car : world.traffic().view_all(world.now())) {
      if (car.length_m == 0) continue;
      const bool is_stopped = car.state == VehicleView::State::stopped;
      if (car.at.y < -60) coming.insert(car.id);
      if (car.at.y < -4 && car.at.y > -25 && is_stopped) halted.insert(car.id);
      halts_on_main_road += car.at.x < -4 && car.at.x > -25 && is_stopped ? 1 : 0;
      if (car.at.y < -2 || coming.erase(car.id) == 0) continue;
      REQUIRE(halted.erase(car.id) == 1);
      ++passed;
    }
  }
  CHECK(passed > 10);
  CHECK(halts_on_main_road < passed);
}

TEST_CASE("Cars change lane to pass, and slow for a bend", "[traffic]") {
  WrittenMap map;
  map.way({{-400, -60}, {400, -60}}, "highway=primary|oneway=yes|lanes=2|maxspeed=50");
  map.way({{-400, 0}, {150, 0}, {160, 10}, {160, 400}}, "highway=primary|oneway=yes|lanes=1|maxspeed=50");
  const BakedCity town(map, 300);
  config::Settings settings = with_cars(24);
  settings.traffic.bicycles = 0.25;
  settings.traffic.source_every_s = 9;
  sim::World world(town.city, settings, 6);
  RoadWatch watcher(town.city);
  std::vector<VehicleView> before = world.traffic().view_all(world.now());
  float fastest_m = 0;
  float fastest_in_bend_m = 0;
  watch(world, 400, [&] {
    watcher.look(world);
    for (const VehicleView& car : world.traffic().view_all(world.now())) {
      const VehicleView last = std::exchange(before[car.id], car);
      if (car.length_m == 0 || last.length_m == 0) continue;
      float& fastest = distance(car.at, {155, 5}) < 5 ? fastest_in_bend_m : fastest_m;
      fastest = std::max(fastest, distance(car.at, last.at));
    }
  });
  check_safe(watcher);
  CHECK(world.traffic().stats().lane_changes > 5);
  CHECK(fastest_m / 0.45 * 3.6 == Approx(52).margin(5));
  CHECK(fastest_in_bend_m > 0);
  CHECK(fastest_in_bend_m < 0.75 * fastest_m);
}

TEST_CASE("Sources keep to their frequency, count and seed, and demand follows the hour", "[traffic]") {
  const BakedCity town = baked_crossroads("");
  const auto trips = [&](double every_s, int count) {
    config::Settings settings = with_cars(60);
    settings.traffic.source_every_s = every_s;
    settings.traffic.source_count = count;
    sim::World world(town.city, settings, 7);
    world.run_until(400000);
    const uint64_t before = world.traffic().stats().trips;
    world.run_until(1000000);
    return static_cast<double>(world.traffic().stats().trips - before);
  };
  CHECK(trips(60, 1) == Approx(20).margin(3));
  CHECK(trips(60, 3) == Approx(60).margin(8));

  config::Settings settings = with_vehicles(40);
  const uint64_t first = sim::World(market_town(), settings, 7).state_hash();
  settings.traffic.source_seed = 1;
  CHECK(sim::World(market_town(), settings, 7).state_hash() != first);
  settings.traffic.follows_hour = true;
  settings.hour = 3;
  CHECK(sim::World(market_town(), settings, 7).traffic().fleet.on_road() < 12);
}

TEST_CASE("Traffic and kerbs give one life whatever the threads", "[traffic]") {
  config::Settings settings = with_vehicles(50, 2500);
  settings.walk.watch_s = 0.2;
  const auto life = [&](int threads) {
    settings.threads = threads;
    sim::World world(market_town(), settings, 8);
    world.run_until(6000);
    return world.state_hash();
  };
  CHECK(life(3) == life(1));
}

/// Watches so many periods, and then jams the roads for one and gives them another to clear.
void check_endurance(const city::City& city, config::Settings settings, int periods, int period_s) {
  sim::World world(city, settings, 9);
  RoadWatch watcher(city);
  const sim::TrafficStats& stats = world.traffic().stats();
  const auto flow_m = [&] {
    const double before_m = stats.driven_m;
    watch(world, period_s, [&] { watcher.look(world); });
    return stats.driven_m - before_m;
  };
  const double first_m = flow_m();
  double last_m = 0;
  for (int period = 1; period < periods; ++period) last_m = flow_m();
  CHECK(last_m >= 0.9 * first_m);
  CHECK(1000 * stats.last_resorts < stats.trips);
  const sim::TrafficStats steady = stats;

  settings.traffic.density = 4;
  world.submit(settings);
  flow_m();
  const size_t in_jam = world.traffic().fleet.on_road();
  settings.traffic.density = 1;
  world.submit(settings);
  flow_m();
  const double after_m = flow_m();
  CHECK(in_jam > 2 * world.traffic().fleet.wanted());
  CHECK(world.traffic().fleet.on_road() <= world.traffic().fleet.wanted());
  CHECK(after_m >= 0.9 * first_m);
  check_safe(watcher);
  if (periods > 2) {
    WARN("last hour " << last_m / first_m << " of the first; " << steady.last_resorts << " last resorts in "
                      << steady.trips << " trips; " << in_jam << " vehicles in the jam, then "
                      << world.traffic().fleet.on_road() << " and " << after_m / first_m << " of the flow; "
                      << watcher.lines_crossed << " lights passed");
  }
}

TEST_CASE("Flow holds up, and a jam clears", "[traffic]") {
  config::Settings settings = with_vehicles(25, 30);
  settings.traffic.trip_m = 600;
  settings.traffic.source_every_s = 2;
  check_endurance(market_town(), settings, 2, 500);
}

TEST_CASE("A day and a night of traffic on the city that PARISIANS_CITY names", "[.day]") {
  const char* const folder = std::getenv("PARISIANS_CITY");
  const char* const hours = std::getenv("PARISIANS_HOURS");
  REQUIRE(folder != nullptr);
  check_endurance(city::City::open(folder), with_vehicles(-1, 1000), hours != nullptr ? std::stoi(hours) : 24, 3600);
}

}  // namespace
}  // namespace parisians::test
