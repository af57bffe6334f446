#include "lived_city.hpp"
#include "parisians/view/camera/director.hpp"
#include "parisians/view/ui/card.hpp"
#include "parisians/view/ui/line_names.hpp"
#include "river_town.hpp"
#include "transit_watch.hpp"

namespace parisians::test {
namespace {

using city::Craft;
using city::PathStep;

const LivedCity::Assignments kBusyRiver{{"walkers", "1500"}, {"vehicles", "60"}, {"hour", "17"}};
const LivedCity::Assignments kTransitAlone{{"walkers", "0"}, {"boats", "99"}, {"trains", "99"}};

LivedCity::Assignments with(LivedCity::Assignments all, const LivedCity::Assignments& more) {
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

const city::Service& service_of(Craft craft) {
  const auto services = river_town().transit.services;
  const auto found = std::ranges::find(services, craft, &city::Service::craft);
  REQUIRE(found != services.end());
  return *found;
}

/// Unlike a LivedCity, it may have routines off.
struct WatchedTown {
  WatchedTown(const city::City& city, const LivedCity::Assignments& changes)
      : settings(LivedCity::settings_with(changes)),
        population(engine::Population::of(city, settings)),
        world(city, settings, population.seed, population.residents),
        watch(city) {}

  config::Settings settings;
  engine::Population population;
  sim::World world;
  TransitWatch watch;
};

void check_is_safe(const TransitWatch& watch) {
  INFO(watch.summary());
  CHECK(watch.collisions == 0);
  CHECK(watch.cars_hit == 0);
  CHECK(watch.walkers_hit == 0);
  CHECK(watch.jumps == 0);
  CHECK(watch.longest_stand_s < sim::Trams::kLastResortS + 10);
}

TEST_CASE("Boats keep right, go round the island and pass under the bridge", "[transit]") {
  const city::Transit& transit = river_town().transit;
  int passages = 0;
  for (const city::Service& service : transit.services) {
    if (!is_boat(service.craft) || service.is_circuit != 0) continue;
    const auto steps = transit.path_of(service).steps;
    const bool goes_east = steps.back().at.x > steps.front().at.x;
    const auto nearest = [&](float x) {
      return std::ranges::min(steps, {}, [x](const PathStep& step) { return std::abs(step.at.x - x); });
    };
    CHECK((nearest(250).at.y > 70) == goes_east);
    CHECK(std::abs(nearest(-80).at.y - 70) > 20);
    CHECK(nearest(0).is(PathStep::kUnderBridge));
    CHECK_FALSE(nearest(60).is(PathStep::kUnderBridge));
    ++passages;
  }
  CHECK(passages >= 4);
  CHECK(service_of(Craft::sightseer).calls.count >= 2);
  CHECK(transit.name(service_of(Craft::ferry).name) == "Le Passeur");
}

TEST_CASE("A boat goes from one lap of a pond into the next with no jump", "[transit]") {
  WrittenMap map;
  map.way({{-200, -90}, {200, -90}}, "highway=residential").area(rectangle(-140, -40, 140, 40), "natural=water");
  const BakedCity pond(map, 200);
  LivedCity lived(pond.city, with(kTransitAlone, {{"hour", "13"}}));
  TransitWatch watch(pond.city);
  watch.watch(lived.world, 620);
  CHECK_FALSE(watch.seen[Craft::rowboat].empty());
  CHECK(watch.jumps == 0);
}

TEST_CASE("Neither a bridge's bastions nor a crack between a river's pieces stop the boats", "[transit]") {
  WrittenMap map;
  map.way({{0, -300}, {0, -50}}, "highway=secondary")
      .way({{0, -50}, {0, 50}}, "highway=secondary|bridge=yes")
      .way({{0, 50}, {0, 300}}, "highway=secondary")
      .area_with_hole(rectangle(-500, -40, 500, 40), {{100, -38}, {102, 38}, {100, 38}}, "natural=water");
  for (const float y : {-36.0F, -22.0F, -8.0F, 6.0F, 20.0F, 32.0F})
    map.area(rectangle(5, y, 11, y + 5), "man_made=pier");
  const BakedCity river(map, 300);
  CHECK(river.at(100.6F, 30) == city::Ground::water);
  CHECK(std::ranges::any_of(river.city.transit.services, [&](const city::Service& service) {
    const auto steps = river.city.transit.path_of(service).steps;
    return steps.front().at.x < -250 && steps.back().at.x > 250;
  }));
}

TEST_CASE("A tram gets through a narrow street against a stream of cars", "[transit]") {
  WrittenMap map;
  map.way({{400, 0}, {150, 0}, {-150, 0}, {-400, 0}}, "highway=primary|oneway=yes|lanes=1")
      .way({{-400, 60}, {-200, 60}, {-120, 0}, {120, 0}, {200, 60}, {400, 60}}, "railway=tram|oneway=yes");
  const BakedCity street(map, 350);
  LivedCity lived(street.city, {{"walkers", "0"}, {"vehicles", "30"}, {"hour", "8"}});
  TransitWatch watch(street.city);
  watch.watch(lived.world, 900);
  check_is_safe(watch);
  CHECK(watch.seen[Craft::tram].size() >= 3);
  CHECK(watch.longest_stand_s < 90);
}

TEST_CASE("A queue at the lights leaves a tramway clear", "[transit]") {
  WrittenMap map;
  map.way({{-400, 0}, {0, 0}, {400, 0}}, "highway=primary|oneway=yes|lanes=1")
      .way({{0, -400}, {0, 0}, {0, 400}}, "highway=primary")
      .point({0, 0}, "highway=traffic_signals")
      .way({{-30, -400}, {-30, 400}}, "railway=tram");
  const BakedCity street(map, 350);
  LivedCity lived(street.city, {{"walkers", "0"}, {"vehicles", "60"}, {"hour", "8"}});
  lived.live(400);
  int queued_s = 0;
  int on_rails_s = 0;
  for (int second = 0; second < 900; ++second, lived.live(1)) {
    for (const messages::VehicleView& car : lived.world.traffic().view_all(lived.world.now())) {
      if (car.state != messages::VehicleView::State::stopped) continue;
      queued_s += car.at.x < -33 && car.at.x > -42 ? 1 : 0;
      on_rails_s += std::abs(car.at.x + 30) < 2.5F ? 1 : 0;
    }
  }
  CHECK(queued_s > 50);
  CHECK(on_rails_s < queued_s / 10);
}

TEST_CASE("A tram does not wait in the middle of a dual carriageway", "[transit]") {
  WrittenMap map;
  map.way({{-12, -400}, {-12, 400}}, "highway=primary|oneway=yes|lanes=2")
      .way({{12, 400}, {12, -400}}, "highway=primary|oneway=yes|lanes=2")
      .way({{-400, 0}, {400, 0}}, "railway=tram|oneway=yes");
  const BakedCity road(map, 350);
  LivedCity lived(road.city, {{"walkers", "0"}, {"vehicles", "120"}, {"hour", "8"}});
  int waits_s = 0;
  int across_s = 0;
  for (int second = 0; second < 2400; ++second, lived.live(1)) {
    for (const messages::TransitView& tram : lived.world.transit_at(lived.world.now())) {
      const float nose_x = tram.at.x + road.city.transit.services[messages::service_of(tram.id)].length_m() / 2;
      if (tram.speed_m_s > 0 || std::abs(nose_x) > 25) continue;
      ++(nose_x > -12 ? across_s : waits_s);
    }
  }
  CHECK(waits_s > 5);
  CHECK(across_s == 0);
}

TEST_CASE("Trams in the middle of a busy boulevard never lock with its cars and people", "[transit]") {
  WrittenMap map;
  map.way({{-400, 9}, {-16, 9}, {0, 9}, {16, 9}, {400, 9}}, "highway=primary|oneway=yes|lanes=2")
      .way({{400, -9}, {16, -9}, {0, -9}, {-16, -9}, {-400, -9}}, "highway=primary|oneway=yes|lanes=2")
      .way({{0, -400}, {0, -9}, {0, 9}, {0, 400}}, "highway=secondary")
      .way({{-16, -18}, {-16, -9}, {-16, 9}, {-16, 18}}, "highway=footway|footway=crossing")
      .way({{16, -18}, {16, -9}, {16, 9}, {16, 18}}, "highway=footway|footway=crossing")
      .point({0, 9}, "highway=traffic_signals")
      .point({0, -9}, "highway=traffic_signals")
      .way({{-400, 1.6F}, {400, 1.6F}}, "railway=tram|oneway=yes")
      .way({{400, -1.6F}, {-400, -1.6F}}, "railway=tram|oneway=yes");
  const BakedCity boulevard(map, 300);
  WatchedTown town(boulevard.city, {{"life.routines", "false"},
                                    {"walkers", "400"},
                                    {"vehicles", "90"},
                                    {"seed", GENERATE("1", "2")},
                                    {"hour", "8"}});
  town.watch.watch(town.world, 3600);
  check_is_safe(town.watch);
  CHECK(town.watch.longest_stand_s < 90);
  CHECK(town.watch.seen[Craft::tram].size() >= 20);
}

TEST_CASE("The Métro's stairs keep off a tramway", "[transit]") {
  WrittenMap map;
  map.way({{-110, 0}, {110, 0}}, "highway=pedestrian|width=20")
      .way({{-200, 0}, {200, 0}}, "railway=tram")
      .point({10, 0.5F}, "railway=subway_entrance");
  const BakedCity street(map);
  REQUIRE(street.city.venues.doors.size() == 1);
  CHECK(std::abs(to_map(street.city.ground.frame(), street.city.venues.doors[0].step).y) > 1.8F);
}

TEST_CASE("A small building on a tram's platform is a shelter, and nobody's home", "[transit]") {
  WrittenMap map;
  map.way({{-110, 0}, {110, 0}}, "highway=pedestrian|width=20")
      .way({{-200, 0}, {200, 0}}, "railway=tram")
      .area(rectangle(0, 2.5F, 8, 5), "building=yes")
      .area(rectangle(30, 11, 38, 14), "building=yes");
  const BakedCity street(map);
  CHECK(street.at(4, 3.7F) != city::Ground::building);
  CHECK(street.at(34, 12.5F) == city::Ground::building);
}

TEST_CASE("Nobody comes out of a door into a passing tram", "[transit]") {
  WrittenMap map;
  map.way({{-300, -3}, {300, -3}}, "highway=pedestrian|width=10").way({{-400, 0}, {400, 0}}, "railway=tram");
  for (int house = -12; house < 12; ++house) {
    const auto left = static_cast<float>(house) * 12;
    map.area(rectangle(left, 2, left + 12, 16), "building=apartments|building:levels=6");
  }
  const BakedCity street(map, 350);
  const bool has_routines = GENERATE(true, false);
  WatchedTown town(street.city, {{"life.routines", has_routines ? "true" : "false"},
                                 {"walkers", has_routines ? "1200" : "120"},
                                 {"trains", "9"},
                                 {"seed", GENERATE("1", "2", "3")},
                                 {"hour", "8"}});
  town.watch.watch(town.world, 1500);
  check_is_safe(town.watch);
  CHECK(town.watch.tram_m > 2000);
}

TEST_CASE("A Métro line that crosses streets with no bridge is on a viaduct", "[transit]") {
  CHECK(river_town().transit.path_of(service_of(Craft::metro)).step_at(400).layer > 0);
  CHECK(river_town().ground.at({-300, -200}) != city::Ground::railway);
}

TEST_CASE("The Métro runs both ways though the map draws its tracks too close", "[transit]") {
  WrittenMap map;
  map.way({{0, -400}, {0, 400}}, "highway=residential");
  for (const float y : {-0.9F, 0.9F}) {
    map.way({{-1140, 0}, {-900, y}}, "railway=subway|tunnel=yes")
        .way({{-900, y}, {900, y}}, "railway=subway|bridge=yes")
        .way({{900, y}, {1140, 0}}, "railway=subway|tunnel=yes");
  }
  map.way({{-1300, 0}, {-1140, 0}}, "railway=subway|tunnel=yes")
      .way({{1140, 0}, {1300, 0}}, "railway=subway|tunnel=yes");
  const BakedCity baked(map, 1400);
  std::set<bool> goes_east;
  for (const city::Service& service : baked.city.transit.services)
    goes_east.insert(baked.city.transit.path_of(service).steps.front().at.x < 0);
  CHECK(goes_east.size() == 2);
}

TEST_CASE("A train is not under the bridge that it is about to cross", "[transit]") {
  const BakedCity baked(WrittenMap()
                            .way({{0, -400}, {0, 400}}, "highway=residential")
                            .way({{-700, 0}, {-21, 0}}, "railway=rail|usage=main")
                            .way({{-21, 0}, {21, 0}}, "railway=rail|usage=main|bridge=yes|layer=1")
                            .way({{21, 0}, {700, 0}}, "railway=rail|usage=main"),
                        600);
  const auto steps = baked.city.transit.steps;
  REQUIRE(std::ranges::count(steps, 1, &PathStep::layer) > 0);
  CHECK(std::ranges::none_of(steps, [](const PathStep& step) { return step.is(PathStep::kUnderBridge); }));
}

TEST_CASE("Boats, trams and trains share a town with its traffic and hit nothing", "[transit]") {
  const bool has_routines = GENERATE(true, false);
  WatchedTown town(river_town(),
                   has_routines ? kBusyRiver : with(kBusyRiver, {{"life.routines", "false"}, {"walkers", "250"}}));
  town.watch.watch(town.world, 640);
  check_is_safe(town.watch);
  CHECK(town.watch.aground == 0);
  CHECK(town.world.dispatcher().last_resorts == 0);
  for (const Craft craft : {Craft::sightseer, Craft::launch, Craft::ferry, Craft::tram, Craft::metro, Craft::train})
    CHECK_FALSE(town.watch.seen[craft].empty());
  CHECK(town.watch.tram_m / town.watch.tram_s > 2.5);
}

TEST_CASE("A train comes into the terminus, stands and leaves, and its crossing closes each time", "[transit]") {
  LivedCity lived(river_town(), with(kTransitAlone, {{"hour", "7.5"}}));
  int stood_s = 0;
  int passes = 0;
  bool was_on_crossing = false;
  int open_s = 0;
  for (int second = 0; second < 1200; ++second) {
    lived.live(1);
    messages::Snapshot snapshot;
    lived.world.observe({.box = lived.everywhere(), .time_ms = lived.world.now()}, snapshot);
    const auto& closed = snapshot.all<messages::ClosedCrossing>();
    open_s += closed.empty() ? 1 : 0;
    for (const messages::TransitView& train : snapshot.all<messages::TransitView>()) {
      if (&lived.city.transit.services[messages::service_of(train.id)] != &service_of(Craft::train)) continue;
      if (train.speed_m_s == 0) CHECK(view::next_stop_of(lived.city.transit, train) == "At Gare du Bout");
      stood_s += train.speed_m_s == 0 ? 1 : 0;
      const bool is_on_crossing = std::abs(train.at.x - 160) < 40;
      if (is_on_crossing) CHECK((!closed.empty() && closed[0].lowered == 1));
      passes += is_on_crossing && !was_on_crossing ? 1 : 0;
      was_on_crossing = is_on_crossing;
    }
  }
  CHECK(stood_s == Approx(240).margin(10));
  CHECK(passes == Approx(4).margin(1));
  CHECK(open_s > 800);
}

TEST_CASE("The settings and the hour decide how many run", "[transit]") {
  const auto count = [](const LivedCity::Assignments& changes, bool afloat) {
    LivedCity lived(river_town(), with({{"walkers", "0"}}, changes));
    size_t most = 0;
    for (int look = 0; look < 20; ++look, lived.live(30)) {
      most = std::max<size_t>(
          most, std::ranges::count_if(lived.world.transit_at(lived.world.now()), [&](const auto& each) {
            return is_boat(lived.city.transit.services[messages::service_of(each.id)].craft) == afloat;
          }));
    }
    return most;
  };
  CHECK(count({}, true) + count({}, false) == 0);
  CHECK(count({{"vehicles", "1"}}, true) > 4);
  CHECK(count({{"boats", "2"}}, true) == 2);
  CHECK(count({{"boats", "2"}}, false) == 0);
  CHECK(count({{"trains", "99"}, {"hour", "8"}}, false) >= 3);
  CHECK(count({{"trains", "99"}, {"hour", "3"}}, false) == 0);
}

TEST_CASE("People wait at a stop until their tram is there, and others get off it", "[transit]") {
  LivedCity lived(river_town(), with(kTransitAlone, {{"hour", "8"}}));
  const people::Sites& sites = lived.census.sites();
  base::Random random(1);
  const auto stop = sites.near(people::SiteKind::metro, {-120, -165}, random);
  REQUIRE((stop && stop->kind == people::SiteKind::stop));
  CHECK(sites.name_of(stop->id) == "Ouest");
  const uint32_t platform = sites.platforms_of(stop->id).front();
  int standing_s = 0;
  for (int second = 0; second < 600; ++second, lived.live(1))
    standing_s += lived.world.dispatcher().is_standing_at(platform, lived.world.now()) ? 1 : 0;
  CHECK(standing_s == Approx(33).margin(18));
}

TEST_CASE("The camera can be given any vehicle of a line, and its card names the line", "[transit]") {
  LivedCity lived(river_town(), with(kTransitAlone, {{"hour", "8"}}));
  CHECK_FALSE(view::find_line(lived.city.transit, "Léa"));
  messages::Snapshot snapshot;
  lived.world.observe({.time_ms = lived.world.now(), .chosen = view::find_line(lived.city.transit, "le passeur")},
                      snapshot);
  REQUIRE(snapshot.ridden);
  CHECK(view::card_of(snapshot, view::DisplayNames(lived.population.names, {}), lived.city).at(0).left == "Le Passeur");
}

TEST_CASE("A camera that rides with one line changes to the next that is asked for", "[transit]") {
  LivedCity lived(river_town(), with(kTransitAlone, {{"hour", "8"}}));
  view::Camera camera(lived.city.about.extent, {}, 4, {1280, 720});
  view::Director director(lived.city, lived.settings, camera, 1);
  messages::Snapshot snapshot;
  for (const auto& [name, craft] : {std::pair{"ferry", Craft::ferry}, {"tram", Craft::tram}}) {
    director.follow(view::find_line(lived.city.transit, name).value());
    // The first frame after a request still has the snapshot from before it.
    for (int frame = 0; frame < 2; ++frame) {
      director.update(snapshot, 0.02);
      snapshot.clear();
      lived.world.observe({.time_ms = lived.world.now(), .chosen = director.followed()}, snapshot);
    }
    REQUIRE(snapshot.ridden);
    CHECK(lived.city.transit.services[messages::service_of(snapshot.ridden->id)].craft == craft);
  }
}

TEST_CASE("Transit gives the same life on any number of threads", "[transit]") {
  const auto hash_with = [](const char* threads) {
    LivedCity lived(river_town(), with(kBusyRiver, {{"threads", threads}}));
    lived.live(60);
    return lived.world.state_hash();
  };
  CHECK(hash_with("1") == hash_with("3"));
}

TEST_CASE("Boats, trams and trains for PARISIANS_HOURS, in the city that PARISIANS_CITY names", "[.transit-day]") {
  const city::City city = named_city();
  const auto setting = [](const char* name, const char* usual) {
    return std::getenv(name) != nullptr ? std::getenv(name) : usual;
  };
  LivedCity lived(city, {{"hour", setting("PARISIANS_FROM", "8")},
                         {"seed", std::to_string(seed_of_run() + 1)},
                         {"vehicles", setting("PARISIANS_VEHICLES", "-1")},
                         {"walkers", setting("PARISIANS_WALKERS", "-1")}});
  TransitWatch watch(city);
  const double hours = std::stod(setting("PARISIANS_HOURS", "24"));
  watch.watch(lived.world, 3600 * std::min(hours, 12.0));
  const float by_day_s = watch.longest_without_boat_s;
  watch.watch(lived.world, 3600 * std::max(hours - 12, 0.0));
  WARN(watch.summary() << lived.world.dispatcher().last_resorts
                       << " last resorts; in the first 12 hours no boat came for " << by_day_s << " s");
  check_is_safe(watch);
}

}  // namespace
}  // namespace parisians::test
