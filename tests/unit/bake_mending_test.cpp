#include <regex>

#include "catch.hpp"
#include "parisians/bake/bake.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::Ground;
using geo::Line;

WrittenMap with_a_street() { return WrittenMap().way({{-100, -90}, {0, -90}, {100, -90}}, "highway=residential"); }

/// A written map, baked after some of its XML has been cut out.
struct CutCity {
  CutCity(const std::string& xml, const std::string& cut, geo::LatLon centre = WrittenMap::kCentre)
      : survey(bake::read_osm({folder.write("map.osm", std::regex_replace(xml, std::regex(cut), ""))}, {centre, 120},
                              quiet)),
        writer(folder.path() / "city"),
        city(bake::bake_city(survey, writer, quiet)) {}

  [[nodiscard]] bool is(Ground ground, float x, float y) const { return city.ground.at({x, y}) == ground; }

  bake::Progress quiet = [](std::string_view, double) {};
  TempFolder folder;
  bake::Survey survey;
  city::CityWriter writer;
  city::City city;
};

TEST_CASE("The sea lies on a coast's right, and islands are land", "[mending]") {
  const bool eastward = GENERATE(true, false);
  const float sea_y = eastward ? 1 : -1;
  const auto along = [&](Line line) {
    for (geo::Vec2& at : line) at = at * sea_y;
    return line;
  };
  // Out of order, and ending short of the frame, as a cut leaves them.
  WrittenMap map;
  map.way(along({{0, 10}, {110, 0}}), "natural=coastline").way(along({{-110, 0}, {0, 10}}), "natural=coastline");
  map.area(along({{-20, 50}, {-20, 80}, {20, 80}, {20, 50}}), "natural=coastline");
  map.way(along({{-50, -50}, {50, -50}}), "highway=residential");
  const BakedCity baked(map);
  CHECK(baked.at(0, 30 * sea_y) == Ground::water);
  CHECK(baked.at(-116, 8 * sea_y) == Ground::water);
  CHECK(baked.at(0, 110 * sea_y) == Ground::water);
  CHECK(baked.at(0, 65 * sea_y) == Ground::open);
  CHECK(baked.at(0, -20 * sea_y) == Ground::open);
}

TEST_CASE("A city that is all one island has sea all round", "[mending]") {
  WrittenMap map;
  map.area({{-60, -60}, {-60, 60}, {60, 60}, {60, -60}}, "natural=coastline")
      .way({{-40, 0}, {40, 0}}, "highway=residential");
  const BakedCity baked(map);
  CHECK(baked.at(0, 40) == Ground::open);
  CHECK(baked.at(-90, 0) == Ground::water);
  CHECK(baked.at(0, -90) == Ground::water);
}

TEST_CASE("A river relation that lacks members keeps its water, with a warning", "[mending]") {
  WrittenMap map = with_a_street();
  map.way({{-130, 0}, {0, -5}, {130, 0}}, "").way({{-130, 50}, {0, 55}, {130, 50}}, "");
  map.way({{130, 0}, {130, 50}}, "").way({{-130, 0}, {-130, 50}}, "").area(rectangle(-20, 15, 20, 35), "");
  std::string relation = "<relation id='1'><tag k='type' v='multipolygon'/><tag k='natural' v='water'/>";
  for (const char* way : {"2", "3", "4", "5", "6"})
    relation.append("<member type='way' ref='").append(way).append("'/>");
  const std::string xml = std::regex_replace(map.xml(), std::regex("</osm>"), relation + "</relation></osm>");
  const std::string lost = GENERATE("4", "[45]", "6");
  const CutCity cut(xml, "<way id='" + lost + "'>.*");
  CHECK(cut.is(Ground::water, -100, 25));
  CHECK(cut.is(Ground::water, 100, 25));
  CHECK(cut.is(lost == "6" ? Ground::water : Ground::open, 0, 25));
  CHECK(cut.is(Ground::open, 0, -30));
  CHECK(cut.is(Ground::open, 0, 80));
  CHECK_THAT(cut.survey.warnings.at(0), mentions("lacks part of its outline"));
}

TEST_CASE("A clearing stays a clearing in a wood whose outline is cut", "[mending]") {
  WrittenMap map = with_a_street();
  map.way({{-150, 20}, {0, -20}, {150, 20}}, "").way({{150, 20}, {0, 400}, {-150, 20}}, "");
  map.area(rectangle(-20, 50, 20, 80), "");
  const std::string relation =
      "<relation id='1'><tag k='type' v='multipolygon'/><tag k='landuse' v='forest'/>"
      "<member type='way' ref='2' role='outer'/><member type='way' ref='3' role='outer'/>"
      "<member type='way' ref='4' role='inner'/></relation></osm>";
  const CutCity cut(std::regex_replace(map.xml(), std::regex("</osm>"), relation), "<way id='3'>.*");
  CHECK(cut.is(Ground::forest, 0, 0));
  CHECK(cut.is(Ground::open, 0, 65));
  CHECK(cut.is(Ground::open, 0, -50));
}

TEST_CASE("A centre line alone is water of a plausible width", "[mending]") {
  const auto [kind, width_m] = GENERATE(std::pair("waterway=river", 14.0F), std::pair("waterway=canal", 7.0F),
                                        std::pair("waterway=canal|width=20", 20.0F));
  const BakedCity baked(with_a_street().way({{-130, 0}, {130, 0}}, kind));
  CHECK(baked.metres_of(Ground::water, {0, -40}, {0, 40}) == Approx(width_m).margin(1));
}

TEST_CASE("A centre line under long bridges fills the channel between its quays", "[mending]") {
  WrittenMap map;
  map.way({{-300, -45}, {0, -45}, {300, -45}}, "highway=residential")
      .way({{-300, 45}, {0, 45}, {300, 45}}, "highway=residential");
  map.way({{0, -45}, {0, 45}}, "highway=residential|bridge=yes").way({{-300, 0}, {-50, 0}, {20, 0}}, "waterway=river");
  const BakedCity baked(map);
  CHECK(baked.metres_of(Ground::water, {-50, -80}, {-50, 80}) == Approx(78).margin(3));
  CHECK(baked.at(110, 0) == Ground::water);
  CHECK(baked.at(0, 0) == Ground::carriageway);
  CHECK(baked.at(50, 80) == Ground::open);
}

TEST_CASE("A way that lacks a node keeps the rest, and one that leaves the extract is not joined up", "[mending]") {
  const std::string xml =
      WrittenMap().way({{-100, 0}, {-50, 0}, {-10, 60}, {10, 60}, {50, 0}, {100, 0}}, "highway=residential").xml();
  const CutCity one(xml, "<node id='3'.*");
  CHECK(one.is(Ground::carriageway, -20, 30));
  CHECK(one.is(Ground::carriageway, 75, 0));
  const CutCity two(xml, "<node id='[34]'.*");
  CHECK(two.is(Ground::carriageway, -75, 0));
  CHECK(two.is(Ground::carriageway, 75, 0));
  CHECK(two.is(Ground::open, 0, 0));
}

TEST_CASE("A ring that crosses itself is repaired, and harms nothing else", "[mending]") {
  const BakedCity baked(with_a_street()
                            .area({{-40, -20}, {40, 20}, {40, -20}, {-40, 20}}, "building=yes")
                            .area(rectangle(-40, 40, 40, 60), "building=yes"));
  CHECK(baked.at(-30, 0) == Ground::building);
  CHECK(baked.at(30, 0) == Ground::building);
  CHECK(baked.at(0, 12) == Ground::open);
  CHECK(baked.at(0, 50) == Ground::building);
}

TEST_CASE("An untagged building that is largely road is underground, and one with an archway is not", "[mending]") {
  WrittenMap map;
  map.way({{-110, 0}, {110, 0}}, "highway=primary").area(rectangle(-100, -18, -10, 18), "building=yes");
  const BakedCity baked(map.area(rectangle(40, -60, 60, 60), "building=yes"));
  CHECK(baked.at(-50, 0) == Ground::carriageway);
  CHECK(baked.at(-50, 15) == Ground::open);
  CHECK(baked.at(50, 30) == Ground::building);
}

TEST_CASE("A building keeps each of its courtyards", "[mending]") {
  WrittenMap map = with_a_street();
  map.area(rectangle(-60, -30, 60, 30), "").area(rectangle(-40, -10, -20, 10), "").area(rectangle(20, -10, 40, 10), "");
  const CutCity baked(
      std::regex_replace(
          map.xml(), std::regex("</osm>"),
          "<relation id='1'><member type='way' ref='3'/><member type='way' ref='2'/><member type='way' ref='4'/>"
          "<tag k='type' v='multipolygon'/><tag k='building' v='yes'/></relation></osm>"),
      "^$");
  CHECK(baked.is(Ground::open, -30, 0));
  CHECK(baked.is(Ground::building, 0, 0));
  CHECK(baked.is(Ground::open, 30, 0));
}

TEST_CASE("A road lies on top of a park, and bridges stack by their layers", "[mending]") {
  WrittenMap map = with_a_street();
  map.area(rectangle(-100, -110, 100, -40), "leisure=park").area(rectangle(-100, -20, 100, 100), "natural=water");
  map.way({{0, -30}, {0, 110}}, "highway=footway|bridge=aqueduct|layer=2")
      .way({{-110, 40}, {110, 40}}, "highway=primary|bridge=viaduct|layer=1");
  const BakedCity baked(map);
  CHECK(baked.at(50, -90) == Ground::carriageway);
  CHECK(baked.at(50, -60) == Ground::park);
  CHECK(baked.at(50, 40) == Ground::carriageway);
  CHECK(baked.at(0, 40) == Ground::pavement);
  CHECK(baked.at(50, 70) == Ground::water);
}

TEST_CASE("A round building stays round at any latitude", "[mending]") {
  const double lat = GENERATE(0.0, -41.3, 78.2);
  // Written from the sphere, and not from the projection under test.
  std::string xml =
      "<osm><way id='1'><nd ref='1'/><nd ref='17'/><tag k='highway' v='footway'/><tag k='bridge' v='no'/></way>";
  std::string ring;
  for (int i = 0; i <= 32; ++i) {
    const geo::Vec2 at = geo::polar(geo::kPi * static_cast<float>(i) / 16) * 50;
    const std::string id = std::to_string(i % 32 + 1);
    ring.append("<nd ref='").append(id).append("'/>");
    xml.append("<node id='").append(id).append("' lat='").append(std::to_string(lat + at.y / 111195)).append("' lon='");
    xml.append(std::to_string(10 + at.x / 111195 / std::cos(lat * geo::kPi / 180))).append("'/>");
  }
  const CutCity baked(xml + "<way id='2'>" + ring + "<tag k='building' v='yes'/></way></osm>", "^$", {lat, 10});
  const geo::Vec2 size_m = geo::bounds(baked.survey.areas.at(0).rings.at(0)).size();
  CHECK(size_m.x == Approx(100).margin(1));
  CHECK(size_m.y == Approx(100).margin(1));
}

TEST_CASE("A city that would not fit on the disk is refused", "[mending]") {
  const TempFolder folder;
  CHECK_THROWS_WITH(city::need_disk(folder.path(), uint64_t{1} << 60U), mentions("MB are free"));
  const uint64_t small = bake::expected_city_bytes({folder.write("map.osm", with_a_street().xml())}, {});
  CHECK(small < 2000000);
  CHECK_NOTHROW(city::need_disk(folder.path(), small));
}

TEST_CASE("A footbridge that is mapped just short of the bank lands on it", "[bake]") {
  WrittenMap map;
  map.area(rectangle(-200, -20, 200, 20), "natural=water").way({{0, -18}, {0, 40}}, "highway=pedestrian|bridge=yes");
  map.way({{-80, 40}, {0, 40}, {80, 40}}, "highway=residential");
  const BakedCity town(map);
  CHECK(town.metres_of(city::Ground::water, {1.5F, -22}, {1.5F, 22}) == 0);
}

}  // namespace
}  // namespace parisians::test
