#include "lived_city.hpp"
#include "river_town.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using config::Show;

geo::ClockS clock_at(const char* date, double hour) {
  return geo::midnight_of(platform::parse_date(date).value()) + static_cast<geo::ClockS>(hour * geo::kHourS);
}

std::vector<people::Occasion> calendar_of(const city::City& city, const std::string& own = "[]") {
  const TempFolder folder;
  return LivedCity(city, {{"walkers", "0"}, {"occasions", folder.write("own.json", own).string()}})
      .population.residents.occasions;
}

const people::Occasion& first_of(const std::vector<people::Occasion>& all, Show show) {
  const auto found = std::ranges::find(all, show, &people::Occasion::show);
  REQUIRE(found != all.end());
  return *found;
}

TEST_CASE("A town has its market, its busker, its weddings and its lights, and none of Paris's own", "[occasions]") {
  const auto all = calendar_of(river_town());
  const people::Occasion& market = first_of(all, Show::market);
  CHECK(market.stalls.size() >= 8);
  for (const geo::Vec2 stall : market.stalls) CHECK(river_town().ground.at(stall) == city::Ground::square);
  CHECK(market.is_on(clock_at("2026-05-12", 9), {}));
  CHECK_FALSE(market.is_on(clock_at("2026-05-12", 15), {}));
  CHECK(first_of(all, Show::wedding).is_on(clock_at("2026-05-16", 11), {}));
  CHECK_FALSE(first_of(all, Show::wedding).is_on(clock_at("2026-05-12", 11), {}));
  CHECK(first_of(all, Show::busker).is_on(clock_at("2026-05-12", 17), {}));
  CHECK_FALSE(first_of(all, Show::busker).is_on(clock_at("2026-05-12", 17), {.rain = 0.3F}));
  for (const auto& [date, are_up] :
       {std::pair{"2026-11-30", false}, {"2026-12-26", true}, {"2027-01-06", true}, {"2027-01-07", false}})
    CHECK(people::has_lights(all, {platform::parse_date(date).value(), 12}) == are_up);
  CHECK(std::ranges::none_of(
      all, [](const people::Occasion& each) { return each.show == Show::sparkle || each.show == Show::fireworks; }));
}

TEST_CASE("Stalls and buskers keep off the trees and the name of their square", "[occasions]") {
  const city::Features& features = river_town().features;
  size_t checked = 0;
  for (const people::Occasion& occasion : calendar_of(river_town())) {
    if (occasion.show > Show::wedding) continue;
    for (const geo::Vec2 at : occasion.show == Show::market ? occasion.stalls : std::vector{occasion.at}) {
      ++checked;
      for (const city::Feature* near : features.scales[0].find(geo::Box::around(at, 2)))
        CHECK((near->kind != city::FeatureKind::tree || distance(near->box.centre(), at) > 3));
      for (const city::Feature* near : features.names.find(geo::Box::around(at, geo::Vec2{10, 2})))
        CHECK(near->kind != city::FeatureKind::square_name);
    }
  }
  CHECK(checked >= 10);
}

TEST_CASE("An owner's occasions keep their dates, and replace those of the same name", "[occasions]") {
  const auto all = calendar_of(river_town(), R"([{"name": "Leap", "date": "02-29"},
      {"name": "Once", "show": "fireworks", "date": "2026-12-31", "hours": "23:50-00:20"},
      {"name": "Tower", "show": "sparkle", "at": "Mairie"}, {"name": "markets", "show": "none"}])");
  const auto is_on = [&](Show show, const char* date, double hour) {
    return first_of(all, show).is_on(clock_at(date, hour), {});
  };
  CHECK(is_on(Show::party, "2028-02-29", 0));
  CHECK_FALSE(is_on(Show::party, "2028-03-01", 12));
  CHECK(is_on(Show::party, "2027-03-01", 12));
  CHECK(is_on(Show::fireworks, "2027-01-01", 0.2));
  CHECK_FALSE(is_on(Show::fireworks, "2027-01-01", 23.9));
  CHECK_FALSE(is_on(Show::fireworks, "2027-12-31", 23.9));
  CHECK(is_on(Show::sparkle, "2026-05-12", 22.05));
  CHECK_FALSE(is_on(Show::sparkle, "2026-05-12", 22.1));
  CHECK(std::ranges::count(all, Show::market, &people::Occasion::show) == 0);
}

TEST_CASE("Strollers gather round a busker, and go on when the music stops", "[occasions]") {
  LivedCity lived(river_town(), {{"walkers", "3000"}, {"hour", GENERATE("15.95", "17")}});
  const geo::Vec2 busker = first_of(lived.population.residents.occasions, Show::busker).at;
  const auto listeners = [&] {
    return std::ranges::count(lived.outdoors(geo::Box::around(busker, 8)), messages::Stance::watching,
                              &messages::WalkerView::stance);
  };
  CHECK((listeners() >= 6) == (lived.settings.hour == 17));
  lived.live(560);
  CHECK(listeners() >= 5);
  lived.world.submit(messages::SetWeather{{.rain = 0.5F}});
  lived.live(30);
  CHECK(listeners() == 0);
}

TEST_CASE("Nobody is drawn to a busker who is walled in", "[occasions]") {
  const bool is_walled = GENERATE(false, true);
  WrittenMap map;
  map.way({{-110, 30}, {110, 30}}, "highway=residential").area(rectangle(-100, 37, 100, 55), "building=yes");
  map.area(rectangle(-25, -25, 25, 26), "highway=pedestrian|area=yes");
  if (is_walled) map.way({{-22, -22}, {22, -22}, {22, 20}, {-22, 20}, {-22, -22}}, "barrier=wall");
  const BakedCity baked(map);
  const auto own = baked.folder.write("own.json", R"([{"name": "Buskers", "show": "busker", "at": "48.85,2.35"}])");
  LivedCity lived(baked.city, {{"walkers", "1000"}, {"hour", "17"}, {"occasions", own.string()}});
  const auto listeners = std::ranges::count(lived.outdoors(geo::Box::around({}, 15)), messages::Stance::watching,
                                            &messages::WalkerView::stance);
  CHECK((listeners == 0) == is_walled);
}

}  // namespace
}  // namespace parisians::test
