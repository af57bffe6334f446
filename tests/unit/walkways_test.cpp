#include "catch.hpp"
#include "parisians/base/random.hpp"
#include "parisians/city/plain_search.hpp"
#include "parisians/sim/journeys/route_line.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::Ground;
using city::Level;
using city::Walkways;

Walkways::Entry entry_at(const city::City& town, geo::Vec2 at) {
  return town.walkways.entry_near(town.ground, to_ground(town.ground.frame(), at)).value();
}

sim::RouteLine walk(const city::City& town, geo::Vec2 from, geo::Vec2 to) {
  sim::Router router(town.walkways);
  return sim::straighten(town.ground,
                         sim::line_between(town.walkways, router, entry_at(town, from), entry_at(town, to)).value());
}

bool keeps_to(const city::City& town, const sim::RouteLine& line, city::GroundSet allowed) {
  return std::adjacent_find(line.begin(), line.end(), [&](const sim::Bend& a, const sim::Bend& b) {
           return !is_clear(town.ground, b.level, a.at, b.at, allowed);
         }) == line.end();
}

WrittenMap walkable_crossroads() {
  WrittenMap map;
  map.way({{-110, 0}, {0, 0}, {110, 0}}, "highway=secondary").way({{0, -110}, {0, 0}, {0, 110}}, "highway=secondary");
  return map;
}

}  // namespace

TEST_CASE("Every link is clear, true to its length, and has a twin", "[walkways]") {
  const city::City& town = slanted_town();
  const Walkways& ways = town.walkways;
  REQUIRE(ways.nodes.size() > 100);
  constexpr city::GroundSet kNoRoad{Ground::pavement, Ground::path, Ground::square,   Ground::underpass,
                                    Ground::park,     Ground::open, Ground::threshold};
  for (uint32_t node = 0; node < ways.nodes.size(); ++node) {
    const city::Point at = ways.nodes[node].at;
    REQUIRE(ways.links_of(node).size() <= Walkways::kMostLinks);
    for (const city::WalkLink& link : ways.links_of(node)) {
      const city::Point end = ways.nodes[link.to].at;
      const city::WalkLink* twin = ways.link_between(link.to, node);
      REQUIRE(twin != nullptr);
      REQUIRE(twin->length_cm == link.length_cm);
      REQUIRE(ways.link_between(node, link.to) == &link);
      REQUIRE(ways.nodes[link.to].component == ways.nodes[node].component);
      REQUIRE((link.length_cm > 0 && link.length_cm <= 6000));
      REQUIRE(link.length_cm ==
              Approx(100 * distance(to_map(town.ground.frame(), at), to_map(town.ground.frame(), end))).margin(1.5));
      REQUIRE(is_clear(town.ground, link.level, at, end, city::kWalkable));
      REQUIRE((link.crosses_road != 0 || is_clear(town.ground, link.level, at, end, kNoRoad)));
      REQUIRE(town.ground.at(link.level, at.cell()) == town.ground.at(ways.links_of(node).front().level, at.cell()));
    }
  }
}

TEST_CASE("The router finds Dijkstra's lengths, whatever it searched before", "[walkways]") {
  const Walkways& ways = slanted_town().walkways;
  sim::Router router(ways);
  city::PlainSearch plain(ways.nodes.size());
  base::Random random(3);
  for (int i = 0; i < 1000; ++i) {
    const uint32_t from = random.below(ways.nodes.size());
    const uint32_t to = random.below(ways.nodes.size());
    const sim::Path none{{}, city::PlainSearch::kNever};
    const sim::Path path = router.find(from, to).value_or(none);
    REQUIRE(path.length_cm == plain.run(ways, from, to));
    if (path.nodes.empty()) continue;
    uint32_t sum_cm = 0;
    for (size_t n = 1; n < path.nodes.size(); ++n)
      sum_cm += ways.link_between(path.nodes[n - 1], path.nodes[n])->length_cm;
    REQUIRE((sum_cm == path.length_cm && path.nodes.front() == from && path.nodes.back() == to));
    sim::Router fresh(ways);
    REQUIRE(!fresh.find(from, to, router.work() - 1));
    REQUIRE(fresh.find(from, to, router.work()).value_or(none).nodes == path.nodes);
  }
}

TEST_CASE("A path goes round a toll, unless it ends there", "[walkways]") {
  const city::City& town = slanted_town();
  const Walkways& ways = town.walkways;
  const sim::Toll toll{to_ground(town.ground.frame(), {-60, -60}), to_ground(town.ground.frame(), {60, 60})};
  const auto is_tolled = [&](uint32_t node) { return toll.covers(ways.nodes[node].at); };
  sim::Router router(ways);
  base::Random random(3);
  int through = 0;
  int still_through = 0;
  for (int i = 0; i < 500; ++i) {
    const uint32_t from = random.below(ways.nodes.size());
    const uint32_t to = random.below(ways.nodes.size());
    const auto shortest = router.find(from, to);
    const auto cheapest = router.find(from, to, UINT32_MAX, toll);
    REQUIRE(shortest.has_value() == cheapest.has_value());
    if (!shortest || is_tolled(from) || is_tolled(to)) continue;
    through += std::ranges::any_of(shortest->nodes, is_tolled) ? 1 : 0;
    still_through += std::ranges::any_of(cheapest->nodes, is_tolled) ? 1 : 0;
  }
  CHECK(through > 30);
  CHECK(still_through < through / 5);
}

TEST_CASE("The beacons' bound holds where their sums wrap round", "[walkways]") {
  city::WalkGuide before;
  city::WalkGuide after;
  before.steps[3] = 65530;
  after.steps[3] = 4;
  CHECK(before.least_cm_to(after) == 10 * city::WalkGuide::kStepCm);
  CHECK(after.least_cm_to(before) == 10 * city::WalkGuide::kStepCm);
}

TEST_CASE("A route goes round by the crossing, and joins the network on its own side", "[walkways]") {
  const BakedCity baked(walkable_crossroads());
  const sim::RouteLine line = walk(baked.city, {45, -6}, {45, 6});
  CHECK(to_map(baked.city.ground.frame(), line.front().at).y < -5);
  CHECK(to_map(baked.city.ground.frame(), line.back().at).y > 5);
  CHECK(line.size() >= 4);
  CHECK(keeps_to(baked.city, line, city::kFootways));
  CHECK(!baked.city.walkways.entry_near(baked.city.ground, to_ground(baked.city.ground.frame(), {70, 70})));
}

TEST_CASE("A route over a square is straight, but for what stands on it", "[walkways]") {
  const BakedCity baked(walkable_crossroads()
                            .area(rectangle(7, 7, 80, 80), "highway=pedestrian|area=yes")
                            .area(rectangle(35, 50, 45, 60), "building=yes"));
  CHECK(walk(baked.city, {15, 15}, {72, 35}).size() == 2);
  const sim::RouteLine round = walk(baked.city, {20, 55}, {65, 55});
  CHECK(round.size() > 2);
  CHECK(keeps_to(baked.city, round, city::kFootways));
}

TEST_CASE("A route passes under a bridge on the lower level", "[walkways]") {
  const BakedCity baked(WrittenMap()
                            .way({{-100, 0}, {-40, 0}}, "highway=residential")
                            .way({{-40, 0}, {40, 0}}, "highway=residential|bridge=yes")
                            .way({{40, 0}, {100, 0}}, "highway=residential")
                            .way({{0, -90}, {0, 90}, {70, 60}, {100, 0}}, "highway=footway"));
  const sim::RouteLine line = walk(baked.city, {0, -50}, {0, 50});
  CHECK(std::any_of(line.begin(), line.end(), [](const sim::Bend& bend) { return bend.level == Level::under; }));
  CHECK(keeps_to(baked.city, line, city::kFootways));
}

TEST_CASE("A path that stops short is joined up, and one over the water is not", "[walkways]") {
  const BakedCity baked(walkable_crossroads()
                            .way({{20, 40}, {80, 40}}, "highway=footway")
                            .area(rectangle(-100, -100, -12, -12), "natural=water")
                            .area(rectangle(-80, -80, -25, -25), "man_made=pier|area=yes"));
  CHECK(keeps_to(baked.city, walk(baked.city, {78, 40}, {-6, 60}), city::kWalkable));
  const Walkways& ways = baked.city.walkways;
  const auto apart = std::find_if(ways.nodes.begin(), ways.nodes.end(),
                                  [](const city::WalkNode& node) { return node.component != 0; });
  REQUIRE(apart != ways.nodes.end());
  sim::Router router(ways);
  CHECK(!router.find(entry_at(baked.city, {45, 6}).from, static_cast<uint32_t>(apart - ways.nodes.begin())));
  CHECK(router.work() == 0);
}

TEST_CASE("A city with no walkways has no entries and no paths", "[walkways]") {
  const Walkways none;
  CHECK(!none.entry_near(slanted_town().ground, {}));
  CHECK(!sim::Router(none).find(0, 0));
}

}  // namespace parisians::test
