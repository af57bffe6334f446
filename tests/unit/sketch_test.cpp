#include "parisians/bake/sketch.hpp"

#include <map>
#include <set>

#include "catch.hpp"
#include "parisians/base/disjoint_sets.hpp"
#include "parisians/base/random.hpp"

namespace parisians::test {
namespace {

using bake::Survey;
using bake::SurveyArea;
using bake::SurveyWay;
using geo::Vec2;

/// A sketch always fills the whole disc, so these flood all of it but one island. What follows begins on line 4, and
/// its points are metres east and south of the centre.
Survey island_with(const std::string& more) {
  const std::string island = "version 1\nwater round 0/0 7000/0\nisland box -250/-200 250/200\n";
  return bake::read_sketch(island + more, "town.txt", [](std::string_view, double) {});
}

std::vector<const SurveyWay*> ways_with(const Survey& survey, std::string_view key, std::string_view value) {
  std::vector<const SurveyWay*> found;
  for (const SurveyWay& way : survey.ways) {
    if (way.tags[key] == value) found.push_back(&way);
  }
  return found;
}

bool covers(const SurveyArea& area, Vec2 at) {
  return std::ranges::count_if(area.rings, [&](const geo::Line& ring) { return geo::encloses(ring, at); }) % 2 == 1;
}

ptrdiff_t areas_at(const Survey& survey, Vec2 at, std::string_view key) {
  return std::ranges::count_if(survey.areas,
                               [&](const SurveyArea& area) { return area.tags.has(key) && covers(area, at); });
}

/// How many separate networks the streets make, going by shared nodes alone.
size_t networks_in(const Survey& survey) {
  std::map<int64_t, uint32_t> numbers;
  base::DisjointSets joined;
  for (const SurveyWay& way : survey.ways) {
    if (!way.tags.has("highway")) continue;
    for (const int64_t node : way.nodes) {
      if (!numbers.contains(node)) numbers[node] = joined.add();
      joined.join(numbers[node], numbers[way.nodes[0]]);
    }
  }
  std::set<uint32_t> pieces;
  for (const auto& [node, number] : numbers) pieces.insert(joined.find(number));
  return pieces.size();
}

bool cross_without_a_node(const SurveyWay& a, const SurveyWay& b) {
  for (size_t i = 1; i < a.line.size(); ++i) {
    for (size_t j = 1; j < b.line.size(); ++j) {
      const std::set<int64_t> ends{a.nodes[i - 1], a.nodes[i], b.nodes[j - 1], b.nodes[j]};
      if (!geo::Box::spanning(a.line[i - 1], a.line[i]).touches(geo::Box::spanning(b.line[j - 1], b.line[j]))) continue;
      if (ends.size() == 4 && geo::meet(a.line[i - 1], a.line[i], b.line[j - 1], b.line[j])) return true;
    }
  }
  return false;
}

std::vector<Vec2> corners_of(const Survey& survey) {
  std::vector<Vec2> corners;
  for (const SurveyArea& area : survey.areas) corners.insert(corners.end(), area.rings[0].begin(), area.rings[0].end());
  for (const SurveyWay& way : survey.ways) corners.insert(corners.end(), way.line.begin(), way.line.end());
  return corners;
}

TEST_CASE("A sketch fills in the same way every time, and another way with another seed", "[sketch]") {
  const std::vector<Vec2> first = corners_of(island_with("seed 1"));
  CHECK((first == corners_of(island_with("seed 1"))));
  CHECK((first != corners_of(island_with("seed 2"))));
}

TEST_CASE("Streets that nearly meet, overshoot or coincide make one network with a node at every crossing",
          "[sketch]") {
  const Survey survey = island_with(R"(street 30 "Long" -300/0 200/0
street 12 "Short" 0/-150 0/-20
street 12 "Twin" -200/1 150/2 160/150
street 14 8645,3190 8668,3235
circus 40 "Round" 100/0
)");
  CHECK(networks_in(survey) == 1);
  CHECK(ways_with(survey, "name", "Long").at(0)->tags["highway"] == "primary");
  CHECK(ways_with(survey, "name", "Short").at(0)->tags["highway"] == "residential");
  int crossings = 0;
  for (const SurveyWay& a : survey.ways) {
    for (const SurveyWay& b : survey.ways) {
      if (&a < &b && a.tags.has("highway") && b.tags.has("highway") && cross_without_a_node(a, b)) ++crossings;
    }
  }
  CHECK(crossings == 0);

  SECTION("and traffic goes round a circus anticlockwise") {
    const auto round = ways_with(survey, "junction", "roundabout");
    REQUIRE(!round.empty());
    for (const SurveyWay* way : round) CHECK(cross(way->line[0] - Vec2{100, 0}, way->line[1] - way->line[0]) < 0);
  }
}

TEST_CASE("A line that is tied in a knot is still drawn in good time", "[sketch]") {
  CHECK(networks_in(island_with("wood both 58/-154 143/129 -24/-118 115/75")) == 1);
}

TEST_CASE("Houses keep off the streets and off one another, and some have courtyards", "[sketch]") {
  const Survey survey = island_with("quarter 90 0.8 13 1 0/0\nstreet 24 -250/-150 250/120");
  base::Random random(1);
  int built = 0;
  int overlaps = 0;
  for (int i = 0; i < 400; ++i) {
    const ptrdiff_t houses = areas_at(survey, {random.between(-240, 240), random.between(-190, 190)}, "building");
    built += houses > 0 ? 1 : 0;
    overlaps += houses > 1 ? 1 : 0;
  }
  CHECK(built > 160);
  CHECK(overlaps == 0);
  for (const SurveyWay& way : survey.ways) {
    if (!way.tags.has("highway") || way.tags.has("tunnel")) continue;  // A carriage passage runs under its house.
    const geo::Pose pose = geo::pose_along(way.line, geo::length(way.line) / 2);
    const Vec2 to_kerb = right_of(pose.forward) * (*way.tags.number("width") * 0.45F);
    CHECK(areas_at(survey, pose.at + to_kerb, "building") + areas_at(survey, pose.at - to_kerb, "building") == 0);
  }
  CHECK(std::ranges::any_of(survey.areas,
                            [](const SurveyArea& a) { return a.tags.has("building") && a.rings.size() > 1; }));
}

TEST_CASE("Only the houses within a brick outline are of brick", "[sketch]") {
  const Survey survey = island_with("quarter 90 0.8 13 1 0/0\nbrick box 0/-300 300/300");
  std::array<int, 2> houses{};
  for (const SurveyArea& area : survey.areas) {
    if (!area.tags.has("building")) continue;
    ++houses[area.tags.has("building:colour") ? 1 : 0];
    const float east_m = geo::centroid(area.rings[0]).x;
    if (std::abs(east_m) > 5) REQUIRE(area.tags.has("building:colour") == (east_m > 0));
  }
  CHECK(std::ranges::min(houses) > 20);
}

TEST_CASE("A bridge reaches past both banks and joins them", "[sketch]") {
  const Survey survey = island_with("island box 333/-100 500/100\nbridge 20 \"Span\" 290/0");
  CHECK(survey.warnings.empty());
  CHECK(networks_in(survey) == 1);
  const auto decks = ways_with(survey, "bridge", "yes");
  REQUIRE(decks.size() == 1);
  CHECK(decks[0]->tags["name"] == "Span");
  CHECK(geo::bounds(decks[0]->line).min.x < 250);
  CHECK(geo::bounds(decks[0]->line).max.x > 333);
}

TEST_CASE("A street bridges a railway, and no house stands on the tracks", "[sketch]") {
  const Survey survey = island_with("street 20 \"Over\" 0/-200 0/200\nrail 4 4 -150/0 150/0");
  CHECK(ways_with(survey, "railway", "rail").size() == 4);
  CHECK(std::ranges::count_if(ways_with(survey, "name", "Over"), [](auto* way) { return way->tags.has("bridge"); }) ==
        1);
  for (int x = -150; x <= 150; x += 10) CHECK(areas_at(survey, {static_cast<float>(x), 0}, "building") == 0);
}

TEST_CASE("A landmark is built from its plan, turned to its bearing", "[sketch]") {
  const Survey survey = island_with(R"(landmark 20 180 0/0 "Palace"
  hall box -20/-20 80/20
  court both box 30/4 60/14   dome 50 round 0/0 10/0)");
  const auto palace =
      std::ranges::find_if(survey.areas, [](const SurveyArea& a) { return a.tags["name"] == "Palace"; });
  REQUIRE(palace != survey.areas.end());
  CHECK(covers(*palace, {0, 70}));
  CHECK(areas_at(survey, {9, 45}, "building") + areas_at(survey, {-9, 45}, "building") == 0);
  CHECK(areas_at(survey, {0, 0}, "roof:shape") == 1);
  CHECK(areas_at(survey, {0, 0}, "building") == 1);
}

TEST_CASE("What cannot be placed is a warning that names its line", "[sketch]") {
  CHECK_THAT(island_with("bridge 20 0/0").warnings.at(0), mentions("town.txt, line 4: this bridge is not over water"));
  CHECK_THAT(island_with("\nchurch 60 0 \"Afloat\" 900/0").warnings.at(0), mentions("line 5: Afloat has no room"));
}

TEST_CASE("A mistake names the file, the line and the cure", "[sketch]") {
  const auto [text, cure] = GENERATE(table<std::string, std::string>({
      {"stret 12 0/0 9/9", "Use one of: version, seed"},
      {"street 0/0 9/9", "takes 1 number, not 0. Write it like this: street 20"},
      {"street 500 0/0 9/9", "Give a number from 2 to 80"},
      {"street nan 0/0 9/9", "is not a number or a point"},
      {"street 12 0/0", "takes 2 to 200 points, not 1"},
      {"street 12 \"Open 0/0 9/9", "Close it with \""},
      {"home 48.8571,2.3413", "Write 48.8571 N, 2.3413 E as 8571,3413"},
      {"hall box 0/0 9/9", "Put it straight after a landmark"},
      {"landmark 20 0 0/0", "Follow it with a line such as: hall box"},
      {"version 2", "reads only version 1"},
  }));
  CHECK_THROWS_WITH(island_with(text), mentions("town.txt, line 4: ") && mentions(cure));
}

TEST_CASE("A sketch with no version or no land is refused", "[sketch]") {
  const auto read = [](std::string_view text) {
    return bake::read_sketch(text, "a.txt", [](std::string_view, double) {});
  };
  CHECK_THROWS_WITH(read("# Nothing\n"), mentions("Begin it with: version 1"));
  CHECK_THROWS_WITH(read("seed 1"), mentions("Begin the sketch with: version 1"));
  CHECK_THROWS_WITH(read("version 1\nwater round 0/0 7000/0"), mentions("Leave some land"));
}

}  // namespace
}  // namespace parisians::test
