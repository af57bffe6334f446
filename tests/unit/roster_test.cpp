#include <fmt/core.h>

#include <set>

#include "files.hpp"
#include "lived_city.hpp"
#include "parisians/engine/trackers.hpp"
#include "parisians/people/renumbering.hpp"
#include "parisians/view/actors/display_names.hpp"

namespace parisians::test {
namespace {

std::string place_text(geo::Vec2 at) {
  const geo::LatLon place = market_town().projection.to_globe(at);
  return fmt::format("{:.7f},{:.7f}", place.lat, place.lon);
}

config::Roster roster_of(const std::vector<config::Person>& people) {
  config::Roster roster;
  for (const config::Person& person : people) roster.people.records.push_back({roster.next_id++, "", {person}, true});
  return roster;
}

/// Gives the world the next edition, and returns how the ids change.
people::Renumbering repopulate(LivedCity& lived, const config::Roster& roster) {
  const engine::Population next = engine::Population::of(lived.city, lived.settings, roster, &lived.population);
  REQUIRE(next.can_replace(lived.population));
  lived.world.submit(next.residents);
  people::Renumbering ids(*lived.population.names, *next.names);
  lived.population = next;
  return ids;
}

TEST_CASE("When people are added, everyone else walks on from where they were, under the same name", "[roster]") {
  LivedCity lived(market_town(), {{"walkers", "900"}, {"hour", "17"}});
  const config::Person lea{.name = "Léa", .home = place_text({60, 40}), .featured = true};
  std::vector<config::Person> people;
  for (const config::Person& newcomer : {lea, config::Person{"Guest"}, config::Person{.name = "Rex", .is_dog = true}}) {
    lived.live(20);
    const auto names = lived.population.names;
    const std::vector<messages::WalkerView> before = lived.outdoors(lived.everywhere());
    const auto lea_before = lived.see(0);
    people.push_back(newcomer);
    const people::Renumbering ids = repopulate(lived, roster_of(people));
    lived.world.tick();
    size_t walk_on = 0;
    for (const messages::WalkerView& was : before) {
      const auto is = lived.world.view_of(ids(was.id).value(), lived.world.now());
      // Which way a child runs off from its party goes by its id.
      const float within_m = was.build == messages::Build::child ? 9 : 0.5F;
      walk_on +=
          is && distance(is->at, was.at) < within_m && lived.population.names->of(is->id) == names->of(was.id) ? 1 : 0;
    }
    REQUIRE(before.size() > 60);
    CHECK(walk_on + 6 >= before.size());
    if (people.size() > 1) CHECK(distance(lived.see(0).at, lea_before.at) < 0.5F);
    CHECK(lived.world.view_of(static_cast<uint32_t>(people.size()) - 1, lived.world.now()));
  }
}

TEST_CASE("Through any changes to the roster, everyone is in one place", "[roster]") {
  base::Random random(GENERATE(1U, 2U));
  LivedCity lived(market_town(), {{"walkers", "120"}, {"hour", "18"}});
  for (int change = 0; change < 25; ++change) {
    std::vector<config::Person> people;
    for (int number = 0; number < 12; ++number) {
      if (random.chance(0.7))
        people.push_back({.name = fmt::format("P{}", number),
                          .household = fmt::format("{}", number / 3),
                          .age = static_cast<uint8_t>(number % 3 == 2 ? 7 : 30 + random.below(2) * 40)});
    }
    config::Roster roster = roster_of(people);
    if (random.chance(0.5))
      roster.occasions.records.push_back({99, "", {"Fête", config::Show::party, place_text({})}, true});
    repopulate(lived, roster);
    lived.live(random.between(0, 40));
    lived.world.tick();
    std::set<uint32_t> seen;
    for (const messages::WalkerView& walker : lived.outdoors(lived.everywhere())) {
      REQUIRE(seen.insert(walker.id).second);
      REQUIRE(distance(lived.see(walker.id).at, walker.at) < 0.01F);
    }
  }
  for (const uint32_t id : {0U, 60U, 119U}) CHECK(lived.world.view_of(id, lived.world.now()));
}

TEST_CASE("Those on a journey stay on it when somebody is added", "[roster]") {
  const TempFolder folder;
  const auto file = folder.write("j.json", fmt::format(R"({{"stages": {{"out": {{"kind": "exit", "at": "{}"}},
      "in": {{"kind": "waypoint", "at": "{}"}}}},
      "journeys": {{"round": {{"people": ["Guide"], "walkers": 2, "stages": ["in", "out"]}}}}}})",
                                                       place_text({80, 0}), place_text({})));
  LivedCity lived(market_town(), {{"walkers", "50"}, {"journeys", file.string()}});
  lived.live(5);
  const geo::Vec2 before = lived.see(0).at;
  CHECK(repopulate(lived, roster_of({{"Léa"}}))(0) == 1U);
  lived.world.tick();
  CHECK(distance(lived.see(1).at, before) < 0.5F);
  messages::Snapshot seen;
  lived.world.observe({.time_ms = lived.world.now(), .chosen = 1}, seen);
  CHECK(seen.errand.value().purpose == messages::ErrandView::Purpose::own);
}

TEST_CASE("A tracked person takes the place of their simulated self, and leaves a track", "[roster]") {
  LivedCity lived(market_town(), {{"walkers", "100"}});
  repopulate(lived, roster_of({{.name = "Léa", .home = place_text({-90, 60}), .featured = true}}));
  engine::Trackers trackers;
  messages::Snapshot seen;
  view::DisplayNames names(lived.population.names);
  double now_s = 0;
  const auto watch = [&](double seconds) {
    for (const double until_s = now_s + seconds; now_s < until_s;) {
      lived.world.tick();
      const messages::ViewQuery query{
          .box = lived.everywhere(), .time_ms = lived.world.now(), .chosen = 0, .featured = {0}};
      lived.world.observe(query, seen);
      trackers.update(lived.city, lived.population, lived.settings.tracker, now_s += 0.05);
      trackers.overlay(lived.population, query, seen);
      REQUIRE(seen.featured.size() == 1);
      REQUIRE(std::ranges::count(seen.walkers, 0U, &messages::WalkerView::id) <= 1);
    }
    names.update(seen);
  };
  const auto report = [&](geo::Vec2 at, double age_s = 0) {
    trackers.report("Léa", {lived.city.projection.to_globe(at)}, age_s, now_s);
  };
  report({0, 0}, 1500);
  watch(1);
  CHECK(names.note_of(0).ends_with(" · 25 min ago"));
  report({-90, 60});
  watch(5);
  CHECK((seen.chosen.value().state == messages::WalkerState::walking && seen.chosen->track().size() > 2));
  CHECK(city::kWalkable.has(lived.city.ground.at(seen.chosen->at)));
  CHECK(names.note_of(0).empty());
  watch(150);
  CHECK((seen.chosen.value().state == messages::WalkerState::indoors && names.note_of(0) == " · at home"));
  report({0, 392000 + lived.city.about.extent.half_m.y});
  now_s += 2000;
  watch(1);
  CHECK(names.note_of(0) == " · 392 km · 30 min ago");
  now_s += lived.settings.tracker.forget_s;
  watch(0.1);
  CHECK((names.note_of(0).empty() && seen.chosen_clock_s));
}

TEST_CASE("A puppet with a featured person's name stands in for them, in their ink", "[roster]") {
  view::DisplayNames names(std::make_shared<people::Names>(
      assets() / "names", 1, config::People{{.name = "Léa", .colour = 0x1F5FA8, .featured = true}}));
  messages::Snapshot seen;
  seen.puppets = {{messages::kFirstPuppet, "a", "Léa"}, {messages::kFirstPuppet + 1, "b", "Hugo"}};
  names.update(seen);
  CHECK(names.stand_ins() == std::map<uint32_t, uint32_t>{{messages::kFirstPuppet, 0}});
  CHECK(names.ink_of(messages::kFirstPuppet, {255, 255, 255, 255}) == paint::Colour{0x1F, 0x5F, 0xA8, 255});
  CHECK(names.ink_of(messages::kFirstPuppet, {40, 40, 80, 255}) == paint::Colour{137, 192, 255, 255});
}

}  // namespace
}  // namespace parisians::test
