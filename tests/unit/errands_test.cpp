#include <map>
#include <set>

#include "catch.hpp"
#include "market_town.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/sim/world.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using messages::ErrandView;
using messages::Stance;
using messages::WalkerState;

config::Settings town_settings(int walkers, double hour = 12) {
  config::Settings settings = config::defaults();
  settings.walkers = walkers;
  settings.hour = hour;
  settings.threads = 1;
  return settings;
}

messages::Snapshot sight_of(const sim::World& world, uint32_t id) {
  messages::Snapshot snapshot;
  world.observe({.box = geo::Box::around({}, 0), .time_ms = world.now(), .chosen = id}, snapshot);
  return snapshot;
}

/// Calls `see(walker, errand)` for everyone on an errand, every so many seconds.
template <class See>
void watch_errands(sim::World& world, int seconds, int every_s, See see) {
  for (int second = 0; second <= seconds; second += every_s) {
    world.run_until(world.began() + sim::TimeMs{1000} * second);
    for (uint32_t id = 0; id < world.walkers().size(); ++id) {
      const messages::Snapshot seen = sight_of(world, id);
      if (seen.chosen && seen.chosen->leader == id && seen.errand) see(*seen.chosen, *seen.errand);
    }
  }
}

TEST_CASE("People are queuing, seated and under way on the first frame", "[errands]") {
  sim::World world(market_town(), town_settings(300), 1);
  std::set<std::pair<std::string, Stance>> seen;
  watch_errands(world, 0, 1, [&](const messages::WalkerView& walker, const ErrandView& errand) {
    seen.emplace(errand.name, walker.stance);
  });
  CHECK(seen.contains({"Chez Odile", Stance::queuing}));
  CHECK(seen.contains({"Le Zinc", Stance::seated}));
  CHECK(seen.contains({"La Page", Stance::standing}));
}

TEST_CASE("Errands reach their goal in time, by looks, and never over forbidden ground", "[errands]") {
  config::Settings settings = town_settings(60);
  settings.errand.flaneurs = 0;
  settings.walk.radius = GENERATE(6, 15, 40);
  sim::World world(market_town(), settings, 2);
  watch_errands(world, 1500, 2, [&](const messages::WalkerView& walker, const ErrandView& errand) {
    REQUIRE(errand.name != "Le Phare");
    if (walker.state <= WalkerState::waiting) REQUIRE(city::kWalkable.has(market_town().ground.at(walker.at)));
  });
  const sim::ErrandStats& stats = world.errands().stats();
  CHECK(stats.completed > 100);
  CHECK(50 * (stats.late + stats.abandoned) <= stats.completed);
  CHECK(world.looks() > 2000);
}

TEST_CASE("Nobody sets out for a bank that no bridge leads to", "[errands]") {
  WrittenMap map = WrittenMap().area(rectangle(-200, -15, 200, 15), "natural=water");
  for (const float side : {-1.0F, 1.0F}) {
    map.area(rectangle(-80, side * 30, 80, side * 80), "highway=residential");
    map.area(rectangle(-70, side * 40, 70, side * 70), "building=yes");
    for (const float x : {-60.0F, -20.0F, 20.0F, 60.0F}) map.point({x, side * 42}, "shop=books");
  }
  const BakedCity banks(map);
  sim::World world(banks.city, town_settings(60), 1);
  world.run_until(world.began() + sim::TimeMs{600000});
  CHECK(world.errands().stats().completed > 30);
  CHECK(world.errands().stats().abandoned == 0);
}

TEST_CASE("A bakery serves its queue one by one, in the order of their coming", "[errands]") {
  sim::World world(market_town(), town_settings(120, 7), 3);
  std::map<std::pair<sim::TimeMs, uint32_t>, uint32_t> by_time_and_slot;
  std::vector<uint32_t> served;
  std::map<uint32_t, bool> last;
  std::set<uint32_t> queuing;
  watch_errands(world, 900, 1, [&](const messages::WalkerView& walker, const ErrandView& errand) {
    if (errand.purpose != ErrandView::Purpose::bread) return;
    const auto slot = world.errands().journeys().slot_of(walker.party_index);
    const bool has_slot = slot.has_value();
    // Those who were there at the start came in an order that was not seen.
    if (has_slot && last.contains(walker.id) && !last.at(walker.id) && queuing.insert(walker.id).second)
      by_time_and_slot[{world.now(), *slot}] = walker.id;
    if (errand.phase == ErrandView::Phase::inside && queuing.erase(walker.id) > 0) served.push_back(walker.id);
    last[walker.id] = has_slot;
  });
  REQUIRE(served.size() > 10);
  std::vector<uint32_t> joined(by_time_and_slot.size());
  std::ranges::transform(by_time_and_slot, joined.begin(), [](const auto& entry) { return entry.second; });
  joined.resize(served.size());
  CHECK(served == joined);
  CHECK(world.errands().services().longest_service_ms() < 80000);
}

TEST_CASE("Whoever goes down into the Métro comes up at another station", "[errands]") {
  sim::World world(market_town(), town_settings(100), 4);
  std::map<uint32_t, geo::Vec2> went_down;
  std::map<uint32_t, WalkerState> last;
  int rides = 0;
  watch_errands(world, 900, 1, [&](const messages::WalkerView& walker, const ErrandView&) {
    const bool is_away = walker.state == WalkerState::away;
    if (is_away && last[walker.id] == WalkerState::indoors) went_down[walker.id] = walker.at;
    last[walker.id] = walker.state;
    if (is_away || !went_down.contains(walker.id)) return;
    REQUIRE(distance(went_down[walker.id], walker.at) > 350);
    rides += static_cast<int>(went_down.erase(walker.id));
  });
  CHECK(rides > 10);
}

TEST_CASE("A crowd gathers at a theatre and goes in together, and a terrace empties one by one", "[errands]") {
  config::Settings settings = town_settings(150, 20);
  settings.errand.curtain_s = 300;
  settings.errand.sit_s = 100;
  sim::World world(market_town(), settings, 5);
  std::map<sim::TimeMs, int> gathered;
  std::set<uint32_t> sitters;
  watch_errands(world, 900, 10, [&](const messages::WalkerView& walker, const ErrandView& errand) {
    gathered[world.now()] += errand.purpose == ErrandView::Purpose::show && walker.stance == Stance::queuing ? 1 : 0;
    if (walker.stance == Stance::seated) sitters.insert(walker.id);
  });
  int before = 0;
  int openings = 0;
  for (const auto& [time, count] : gathered) openings += std::exchange(before, count) >= 4 && count == 0 ? 1 : 0;
  CHECK(openings >= 2);
  CHECK(sitters.size() > 15);
}

TEST_CASE("Visitors share themselves between a museum's doors", "[errands]") {
  sim::World world(market_town(), town_settings(200, 15), 6);
  std::array<std::set<uint32_t>, 2> by_door;
  watch_errands(world, 1200, 10, [&](const messages::WalkerView& walker, const ErrandView& errand) {
    if (errand.purpose == ErrandView::Purpose::museum && walker.stance == Stance::queuing)
      by_door[world.errands().of(walker.party_index).door].insert(walker.id);
  });
  CHECK(by_door[0].size() > 8);
  CHECK(by_door[1].size() > 8);
}

TEST_CASE("A plain door draws no more of a great crowd than it can let in", "[errands]") {
  config::Settings settings = town_settings(6000, 15);
  settings.vehicles = 0;
  sim::World world(market_town(), settings, 6);
  world.run_until(world.began() + 180000);
  std::map<uint32_t, int> bound;
  int most_bound = 0;
  for (uint32_t leader = 0; leader < world.walkers().leaders().size(); ++leader) {
    const sim::Errand& errand = world.errands().of(leader);
    if (errand.phase == sim::Errand::Phase::routed && world.errands().services()[errand.venue].wait == sim::Wait::none)
      most_bound = std::max(most_bound, ++bound[errand.venue]);
  }
  CHECK(most_bound > 100);
  CHECK(most_bound < 300);
}

TEST_CASE("The mix follows the hour, and flâneurs have no errands", "[errands]") {
  const auto bound_for_bread = [](double hour, double flaneurs) {
    config::Settings settings = town_settings(100, hour);
    settings.errand.flaneurs = flaneurs;
    sim::World world(market_town(), settings, 7);
    int count = 0;
    watch_errands(world, 60, 60, [&](const messages::WalkerView&, const ErrandView& errand) {
      count += errand.purpose == ErrandView::Purpose::bread ? 1 : 0;
    });
    return count;
  };
  CHECK(bound_for_bread(7, 0) > 15);
  CHECK(bound_for_bread(1, 0) == 0);
  CHECK(bound_for_bread(7, 1) == 0);
}

TEST_CASE("The hour runs on from the last reading of the clock, past midnight", "[errands]") {
  sim::World world(market_town(), town_settings(1, 9), 1);
  world.run_until(360000);
  CHECK(world.hour() == Approx(9.1));
  world.submit(messages::SetHour{23.5, 1.0 / 60});
  world.run_until(420000);
  CHECK(world.hour() == Approx(0.5));
}

TEST_CASE("A crush takes the same course with every instruction set, and on any number of threads", "[errands]") {
  config::Settings settings = town_settings(12000);
  std::set<uint64_t> hashes;
  for (const std::string& set : sim::instruction_sets()) {
    sim::use_instruction_set(set);
    settings.threads = settings.threads % 3 + 1;
    sim::World world(market_town(), settings, 8);
    world.run_until(4000);
    hashes.insert(world.state_hash());
  }
  sim::use_instruction_set("");
  CHECK(hashes.size() == 1);
}

TEST_CASE("Searches keep to their budget, and the threads change nothing", "[errands]") {
  config::Settings settings = town_settings(3000);
  settings.errand.search_budget = 0.05;
  const sim::World thrifty(market_town(), settings, 8);
  constexpr int kTicks = 64;  // Of the warm-up.
  CHECK(thrifty.errands().path_queue().waiting() > 0);
  CHECK(thrifty.errands().path_queue().work() <= kTicks * 20 + market_town().walkways.nodes.size());

  settings.errand.search_budget = 50;
  sim::World alone(market_town(), settings, 8);
  settings.threads = 3;
  sim::World shared(market_town(), settings, 8);
  for (sim::World* world : {&alone, &shared}) world->run_until(10000);
  CHECK(shared.state_hash() == alone.state_hash());
}

TEST_CASE("A route holds the path that it was given, and is cut if that has too many forks", "[errands]") {
  const city::Walkways& ways = market_town().walkways;
  base::Random random(9);
  for (const size_t links : {1, 7, 40, 2000}) {
    std::vector<uint32_t> nodes{random.below(ways.nodes.size())};
    while (nodes.size() <= links) {
      const auto choices = ways.links_of(nodes.back());
      const uint32_t next = choices[random.below(choices.size())].to;
      if (choices.size() == 1 && nodes.size() > 1) nodes = {nodes.back()};
      if (nodes.size() < 2 || next != nodes[nodes.size() - 2]) nodes.push_back(next);
      if (nodes.size() > 400) break;
    }
    sim::Route route(ways, market_town().ground.frame().cell_m, nodes, ways.nodes[nodes.front()].at,
                     ways.nodes[nodes.back()].at, city::Level::top);
    size_t reached = 0;
    while (!route.is_over()) {
      route.follow_link(ways, 600);
      REQUIRE(length(route.mark(ways).step_to(ways.nodes[nodes[++reached]].at)) < 12);
    }
    CHECK(route.was_cut() == (reached + 1 < nodes.size()));
    CHECK(route.was_cut() == (links > 400));
  }
}

}  // namespace
}  // namespace parisians::test
