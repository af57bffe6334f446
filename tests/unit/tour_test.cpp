#include <utility>

#include "lived_city.hpp"
#include "parisians/view/actors/footprints.hpp"
#include "parisians/view/camera/director.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

/// Watches the tour of a city that has routines, as Scene drives it but with no picture.
struct TourWatch {
  static constexpr double kStreetLevelZoom = 1.9;

  TourWatch(const city::City& city, const LivedCity::Assignments& changes)
      : lived(city, changes),
        camera(city.about.extent, city.about.home_m, 4, {1920, 1080}),
        director(city, lived.settings, camera, lived.population.seed) {
    director.set_pins(lived.population.pins);
  }

  void watch(double seconds) {
    for (double empty_s = 0, until_s = gone_s + seconds; gone_s < until_s; gone_s += frame_s) {
      director.update(snapshot, frame_s);
      camera.update(frame_s);
      lived.live(frame_s * lived.settings.pace);
      const view::Viewport& viewport = camera.viewport();
      lived.world.observe({.box = viewport.box_m().grown(32),
                           .time_ms = lived.world.now(),
                           .tracks = viewport.zoom > 0.9,
                           .most = viewport.zoom > 0.9 ? size_t{900} : 1,
                           .chosen = director.followed(),
                           .featured = lived.population.names->featured(),
                           .scouting = director.scouting()},
                          snapshot);
      scouted_frames += snapshot.happenings.empty() ? 0 : 1;
      const bool has_people = std::ranges::any_of(snapshot.walkers, [&](const messages::WalkerView& walker) {
        return walker.state <= messages::WalkerState::waiting && viewport.box_m().contains(walker.at);
      });
      empty_s = viewport.zoom >= kStreetLevelZoom && !has_people ? empty_s + frame_s : 0;
      longest_empty_s = std::max(longest_empty_s, empty_s);
      flying_s += camera.is_flying() ? frame_s : 0;
      with_prints_s += camera.viewport().zoom >= view::kLeastZoomForPrints ? frame_s : 0;
      if (!camera.is_flying() && viewport.zoom >= kStreetLevelZoom) rests.emplace_back(gone_s, viewport.centre());
    }
  }

  /// How many of the places at which the camera has rested are this far from each other.
  [[nodiscard]] size_t places_apart(float apart_m) const {
    std::vector<geo::Vec2> places;
    for (const auto& rest : rests) {
      if (std::ranges::none_of(places, [&](geo::Vec2 place) { return distance(place, rest.second) <= apart_m; }))
        places.push_back(rest.second);
    }
    return places.size();
  }

  LivedCity lived;
  view::Camera camera;
  view::Director director;
  messages::Snapshot snapshot;
  std::vector<std::pair<double, geo::Vec2>> rests;
  double frame_s = 0.1;
  double gone_s = 0;
  int scouted_frames = 0;
  double flying_s = 0;
  double with_prints_s = 0;
  double longest_empty_s = 0;
};

TEST_CASE("The tour goes all over a town, and keeps people in the picture by day and by night", "[tour]") {
  TourWatch tour(market_town(), {{"walkers", "900"}, {"hour", GENERATE("12", "0")}, {"camera.shot_s", "12"}});
  tour.watch(420);
  CHECK(tour.places_apart(100) >= 4);
  CHECK(tour.longest_empty_s <= 5);
}

TEST_CASE("At a frame every two seconds the tour still looks for what is happening", "[tour]") {
  TourWatch tour(market_town(), {{"walkers", "600"}, {"camera.shot_s", "12"}});
  tour.frame_s = 2;
  tour.watch(600);
  CHECK(tour.scouted_frames >= 10);
}

TEST_CASE("The tour of an empty town moves on, however close its zoom", "[tour]") {
  TourWatch tour(market_town(), {{"walkers", "0"}, {"view.zoom", "8"}, {"camera.shot_s", "6"}});
  tour.watch(300);
  CHECK(tour.flying_s > 60);
}

TEST_CASE("The tour returns to a pin as often as it is asked to, and never to one that asks for none", "[tour]") {
  const TempFolder folder;
  const auto pins = folder.write("pins.json", R"([{"name": "Ours", "at": "Les Masques", "every_min": 2},
                                                  {"name": "Marked", "at": "Le Phare", "every_min": 0}])");
  TourWatch tour(market_town(), {{"walkers", "600"}, {"pins", pins.string()}, {"camera.shot_s", "6"}, {"pace", "1"}});
  tour.watch(600);
  const auto visits = [&](const people::Pin& pin) {
    int count = 0;
    double last_s = -100;
    for (const auto& [time_s, at] : tour.rests) {
      if (distance(at, pin.at) > 0.5F) continue;
      count += time_s - std::exchange(last_s, time_s) > 30 ? 1 : 0;
    }
    return count;
  };
  CHECK(visits(tour.lived.population.pins.at(0)) >= 4);
  CHECK(visits(tour.lived.population.pins.at(0)) <= 5);
  CHECK(visits(tour.lived.population.pins.at(1)) == 0);
}

TEST_CASE("The tour does not stare at the wall of a tower", "[tour]") {
  const auto [height, comes_close] = GENERATE(table<std::string, bool>({{"20", true}, {"200", false}}));
  WrittenMap map;
  map.area(rectangle(-70, -30, 70, 30), "highway=residential")
      .area(rectangle(-60, -20, 60, 20), "building=yes|height=" + height);
  const BakedCity town(map, 300);
  TourWatch tour(town.city, {{"walkers", "900"}, {"camera.shot_s", "12"}});
  tour.watch(100);
  const geo::Box behind{{-50, -60}, {50, 0}};
  int close_frames = 0;
  for (int frame = 0; frame < 3000; ++frame) {
    tour.watch(tour.frame_s);
    const view::Viewport& viewport = tour.camera.viewport();
    close_frames += viewport.zoom > 3.9 && behind.contains(viewport.centre()) && !tour.camera.is_flying() ? 1 : 0;
  }
  CHECK((close_frames > 50) == comes_close);
}

TEST_CASE("The tour looks in on a family who are asleep, but does not stay on their roof", "[tour]") {
  const TempFolder folder;
  const auto names = folder.write("us.csv", "name,age,household,featured\nA,40,X,yes\nB,9,X,yes\nC,7,X,yes\n");
  TourWatch tour(market_town(), {{"walkers", "600"}, {"names", names.string()}, {"hour", "1"}, {"camera.shot_s", "6"}});
  int with_family_s = 0;
  for (int second = 0; second < 400; ++second) {
    tour.watch(1);
    with_family_s += tour.director.followed() && tour.lived.population.names->is_featured(*tour.director.followed());
  }
  CHECK(with_family_s > 0);
  CHECK(with_family_s < 60);
}

TEST_CASE("A scene is of what is rare and lasts long enough, and is not what was just shown", "[tour]") {
  using Kind = messages::Happening::Kind;
  view::ScenePicker picker(GENERATE(1U, 2U, 3U), 12000);
  const auto happening = [](Kind kind, geo::Vec2 at, float lasts_s = 600) {
    return messages::Happening{kind, false, 0, at, at, 1, lasts_s};
  };
  const std::array all{happening(Kind::passer_by, {1200, 0}), happening(Kind::meeting, {-1200, 0}, 20),
                       happening(Kind::school, {0, 1200}), happening(Kind::sight, {0, -1200})};
  const auto pick = [&](float warmth) {
    picker.consider(all, {{}, 60, warmth});
    return picker.take().value().kind;
  };
  CHECK(pick(1.5F) == Kind::sight);
  CHECK(pick(0) == Kind::school);
  CHECK(pick(0) == Kind::passer_by);
}

TEST_CASE("Half an hour of the tour of the city that PARISIANS_CITY names", "[.tour]") {
  const city::City city = named_city();
  const char* const hour = GENERATE("12", "0");
  const std::string seed = std::to_string(seed_of_run() + 1);
  TourWatch tour(city, {{"hour", hour}, {"threads", "0"}, {"vehicles", "-1"}, {"birds", "-1"}, {"seed", seed}});
  tour.watch(1800);
  WARN("at " << hour << ": " << tour.places_apart(1000) << " places over 1 km apart; empty for at most "
             << tour.longest_empty_s << " s; in flight for " << tour.flying_s << " s; footprints for "
             << tour.with_prints_s << " s");
  CHECK(tour.with_prints_s > 1200);
  CHECK(tour.places_apart(1000) >= 8);
  CHECK(tour.longest_empty_s <= 5);
}

}  // namespace
}  // namespace parisians::test
