#include <set>

#include "catch.hpp"
#include "files.hpp"
#include "market_town.hpp"
#include "parisians/people/names.hpp"
#include "parisians/sim/walkers/company_stats.hpp"

namespace parisians::test {
namespace {

using messages::WalkerView;

config::Settings in_company(int walkers) {
  config::Settings settings = config::defaults();
  settings.walkers = walkers;
  settings.threads = 1;
  settings.birds = 0;
  return settings;
}

TEST_CASE("Strangers give each other room, and companions keep together", "[company]") {
  const auto census = [](double room_m) {
    config::Settings settings = in_company(200);
    settings.company.room_m = room_m;
    sim::World world(market_town(), settings, 1);
    world.run_until(10000);  // Nobody has given room on their first leg.
    return sim::CompanyStats::take(world, geo::Box::around({}, 300), 500);
  };
  const sim::CompanyStats courteous = census(config::defaults().company.room_m);
  CHECK(3 * courteous.close_passes <= census(0).close_passes);
  CHECK(courteous.share_together > 0.95);
}

TEST_CASE("Parties go abreast and in file, on ground that can be walked on, and only one of each looks", "[company]") {
  config::Settings settings = in_company(120);
  settings.company.share = 0.9;
  settings.company.tour_chance = 0.1;
  sim::World world(market_town(), settings, 2);
  std::set<int> sizes;
  std::array<int, 2> abreast_or_not{};
  std::vector<WalkerView> last(120);
  for (int second = 0; second < 200; ++second) {
    world.run_until(sim::TimeMs{1000} * second);
    for (uint32_t id = 0; id < 120; ++id) {
      const WalkerView walker = world.walkers().view_of(id, world.now());
      const WalkerView leader = world.walkers().view_of(walker.leader, world.now());
      const WalkerView before = std::exchange(last[id], walker);
      sizes.insert(walker.party_size > 4 ? 5 : std::min<int>(walker.party_size, 3));
      REQUIRE((walker.state == leader.state || leader.state == messages::WalkerState::indoors));
      if (walker.state != messages::WalkerState::walking) continue;
      REQUIRE(city::kWalkable.has(market_town().ground.at(walker.at)));
      if (second > 0 && before.state == walker.state) REQUIRE(distance(before.at, walker.at) < 3);
      if (id == walker.leader + 1) ++abreast_or_not[std::abs(dot(walker.at - leader.at, leader.facing)) < 0.3F ? 0 : 1];
    }
  }
  CHECK(sizes == std::set{1, 2, 3, 5});
  CHECK(abreast_or_not[0] > abreast_or_not[1] / 2);
  CHECK(abreast_or_not[1] > 100);

  settings.company.share = 0;
  sim::World alone(market_town(), settings, 2);
  alone.run_until(world.now());
  CHECK(world.looks() < 0.6 * static_cast<double>(alone.looks()));
}

TEST_CASE("A party that is drawn wider than it is does not spill onto the road", "[company]") {
  config::Settings settings = in_company(300);
  settings.company.share = 0.9;
  sim::World world(market_town(), settings, 2);
  int widened = 0;
  int spilled = 0;
  for (int second = 10; second < 200; second += 5) {
    world.run_until(sim::TimeMs{1000} * second);
    for (uint32_t id = 0; id < 300; ++id) {
      const WalkerView real = world.walkers().view_of(id, world.now());
      const geo::Vec2 drawn = world.walkers().view_of(id, world.now(), 2).track().back().at;
      if (real.state != messages::WalkerState::walking || drawn == real.track().back().at) continue;
      ++widened;
      spilled += market_town().ground.at(drawn) == city::Ground::carriageway ? 1 : 0;
    }
  }
  CHECK(widened > 1000);
  CHECK(spilled == 0);
}

TEST_CASE("A party shares a portrait of given names", "[company]") {
  const people::Names names(assets() / "names", 1);
  const auto given = [&](uint32_t id) { return names.of(id).substr(0, names.of(id).find(' ')); };
  const auto party = [&](size_t size) {
    const std::array<uint32_t, 9> ids{4, 5, 6, 7, 8, 9, 10, 11, 12};
    return names.of_party(std::span(ids).first(size));
  };
  CHECK(party(1) == names.of(4));
  CHECK(party(4) == given(4) + " & friends");
  CHECK(party(2) == given(4) + " & " + given(5));
  CHECK(party(3) == given(4) + ", " + given(5) + " & " + given(6));
  CHECK(party(9) == given(4) + "’s tour");
}

}  // namespace
}  // namespace parisians::test
