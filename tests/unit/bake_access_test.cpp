#include "catch.hpp"
#include "parisians/sim/journeys/route_line.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::FeatureKind;
using city::Ground;

constexpr float kNoRoute = 1e9F;

/// The length of the shortest walk between two points, or kNoRoute.
float walk_m(const BakedCity& baked, geo::Vec2 from, geo::Vec2 to) {
  const city::City& town = baked.city;
  const auto entry = [&](geo::Vec2 at) {
    return town.walkways.entry_near(town.ground, to_ground(town.ground.frame(), at));
  };
  const auto start = entry(from);
  const auto goal = entry(to);
  sim::Router router(town.walkways);
  const auto route = start && goal ? sim::line_between(town.walkways, router, *start, *goal) : std::nullopt;
  if (!route) return kNoRoute;
  geo::Line line;
  for (const sim::Bend& bend : *route) line.push_back(to_map(town.ground.frame(), bend.at));
  return geo::length(line);
}

/// A block that is 140 m across, and 300 m round from the middle of one side to the middle of the other.
WrittenMap ringed_block() {
  return WrittenMap().area({{-80, -70}, {0, -70}, {80, -70}, {80, 70}, {0, 70}, {-80, 70}}, "highway=residential");
}

bool has_short_cut(const WrittenMap& map) {
  const float length_m = walk_m(BakedCity(map), {0, -65}, {0, 65});
  REQUIRE(length_m < kNoRoute);
  return length_m < 160;
}

}  // namespace

TEST_CASE("A gate in a fence lets walkers through unless it is shut to them", "[access]") {
  const auto [tags, is_open] = GENERATE(table<std::string, bool>({{"", true},
                                                                  {"barrier=gate", true},
                                                                  {"barrier=gate|access=private|foot=yes", true},
                                                                  {"barrier=lift_gate|access=private", true},
                                                                  {"barrier=gate|locked=yes", false},
                                                                  {"barrier=wicket_gate|access=private", false},
                                                                  {"barrier=stile|foot=no", false}}));
  CAPTURE(tags);
  CHECK(has_short_cut(ringed_block()
                          .way({{0, -70}, {0, 0}, {0, 70}}, "highway=footway")
                          .way({{-70, 0}, {0, 0}, {70, 0}}, "barrier=fence")
                          .point({0, 0}, tags)) == is_open);
}

TEST_CASE("A path is a short cut only if the public may use it", "[access]") {
  const auto [tags, is_open] =
      GENERATE(table<std::string, bool>({{"highway=platform", true},
                                         {"railway=platform", true},
                                         {"highway=path|access=no|foot=permissive", true},
                                         {"highway=path|access=private", false},
                                         {"highway=cycleway|foot=no", false},
                                         {"highway=service|service=driveway", false},
                                         {"highway=tertiary|foot=no", false},
                                         {"highway=tertiary|foot=no|sidewalk=left", true},
                                         {"highway=trunk|oneway=yes|sidewalk:right=yes", true}}));
  CAPTURE(tags);
  CHECK(has_short_cut(ringed_block().way({{0, -70}, {0, 70}}, tags)) == is_open);
}

TEST_CASE("A platform beside a tunnel is underground", "[access]") {
  CHECK_FALSE(has_short_cut(ringed_block()
                                .way({{0, -70}, {0, 70}}, "railway=platform")
                                .way({{3, -90}, {3, 90}}, "railway=subway|tunnel=yes")));
}

TEST_CASE("A motorroad is a motorway", "[access]") {
  const BakedCity baked(ringed_block().way({{-60, 0}, {60, 0}}, "highway=primary|motorroad=yes"));
  CHECK(baked.at(0, 0) == Ground::motorway);
  CHECK(baked.metres_of(Ground::pavement, {0, -30}, {0, 30}) == 0);
}

TEST_CASE("A ring between a square and a green fills the gap, and has no crossings of its own", "[access]") {
  geo::Line ring = geo::circle({}, 50, 24);
  std::ranges::reverse(ring);
  WrittenMap map;
  map.area(ring, "highway=primary|oneway=yes|name=Rond")
      .area(geo::circle({}, 35, 24), "leisure=garden")
      .area_with_hole(geo::circle({}, 100, 24), geo::circle({}, 66, 24), "highway=pedestrian");
  for (const size_t corner : {0, 8, 16}) map.way({ring[corner], ring[corner] * 3}, "highway=residential");
  const BakedCity baked(map);
  CHECK(baked.street("Rond").width_m == Approx(30).margin(1));
  for (const city::Crossing& crossing : baked.city.streets.crossings)
    CHECK_FALSE(baked.city.streets.edges[crossing.edge].is(city::StreetEdge::kRoundabout));
}

TEST_CASE("Traffic that enters a ring gives way on a roundabout, and goes first on a circle", "[access]") {
  const std::string junction = GENERATE("roundabout", "circular");
  geo::Line ring = geo::circle({}, 45, 24);
  std::ranges::reverse(ring);
  WrittenMap map;
  map.area(ring, "highway=residential|junction=" + junction);
  for (const size_t corner : {0, 8, 16}) map.way({ring[corner], ring[corner] * 4}, "highway=residential");
  const BakedCity baked(map);
  REQUIRE_FALSE(baked.city.lanes.turns.empty());
  const auto gives_way = [](const city::Turn& turn) { return turn.control == city::Turn::Control::give_way; };
  CHECK(std::ranges::any_of(baked.city.lanes.turns, gives_way) == (junction == "roundabout"));
}

TEST_CASE("A building that is too low for an arch lies under the road that crosses it", "[access]") {
  const auto [height_m, stands] = GENERATE(table<std::string, bool>({{"3", false}, {"20", true}}));
  const BakedCity baked(ringed_block()
                            .way({{0, -70}, {0, 70}}, "highway=tertiary")
                            .area(rectangle(-50, -7, 50, 7), "building=yes|height=" + height_m));
  CHECK((baked.at(30, 0) == Ground::building) == stands);
}

TEST_CASE("Barriers are solid at any slant, round an area too, and a kerb is none", "[access]") {
  const auto [tags, is_solid] = GENERATE(table<std::string, bool>({{"barrier=hedge", true},
                                                                   {"barrier=fence|leisure=park", true},
                                                                   {"historic=citywalls", true},
                                                                   {"barrier=kerb", false}}));
  CAPTURE(tags);
  const BakedCity baked(ringed_block().area(geo::circle({}, 40, 17), tags));
  const city::GroundMap& ground = baked.city.ground;
  for (int ray = 0; ray < 400; ++ray) {
    const auto point = [&](float out_m) { return to_ground(ground.frame(), geo::polar(ray * 0.0157F) * out_m); };
    REQUIRE(is_clear(ground, city::Level::top, point(30), point(50), city::kWalkable) != is_solid);
  }
  CHECK((baked.count(FeatureKind::barrier) > 0) == is_solid);
}

TEST_CASE("Pavements lie on the sides that the map gives, and end at a fence or a tramway", "[access]") {
  const geo::Line east{{-100, 0}, {100, 0}};
  const auto sides = [](const WrittenMap& map) {
    const city::StreetEdge edge = BakedCity(map).street("A");
    return std::pair(edge.left_pavement_m, edge.right_pavement_m);
  };
  const auto street = [&](const std::string& tags) {
    return WrittenMap().way(east, "highway=secondary|name=A|width=8|" + tags);
  };
  CHECK(sides(street("sidewalk=right")) == std::pair(0.0F, 4.0F));
  CHECK(sides(street("sidewalk=right|oneway=-1")) == std::pair(4.0F, 0.0F));
  CHECK(sides(street("sidewalk=both|sidewalk:right=no")) == std::pair(4.0F, 0.0F));
  CHECK(sides(street("sidewalk=no")) == std::pair(1.6F, 1.6F));
  CHECK(sides(street("oneway=yes").way({{-100, -6}, {100, -6}}, "railway=tram")) == std::pair(0.0F, 4.0F));
  const auto divided = [&](float apart_m) {
    return sides(
        street("oneway=yes").way({{100, -apart_m}, {-100, -apart_m}}, "highway=secondary|name=A|width=8|oneway=yes"));
  };
  CHECK(divided(12) == std::pair(0.0F, 4.0F));
  CHECK(divided(30) == std::pair(4.0F, 4.0F));
  CHECK(sides(street("oneway=no").way({{-100, 6.5}, {100, 6.5}}, "barrier=wall")).second == Approx(2.5).margin(0.05));
}

TEST_CASE("A short tunnel takes walkers under the rails, or through a building", "[access]") {
  const auto [tags, is_open] = GENERATE(table<std::string, bool>({{"highway=footway|tunnel=yes|layer=-1", true},
                                                                  {"highway=residential|tunnel=yes|layer=-1", true},
                                                                  {"highway=footway|tunnel=yes|indoor=yes", false}}));
  CAPTURE(tags);
  const std::string approach = tags.substr(0, tags.find('|'));
  WrittenMap map = ringed_block()
                       .way({{0, -70}, {0, -12}}, approach)
                       .way({{0, -12}, {0, 0}, {0, 12}}, tags)
                       .way({{0, 12}, {0, 70}}, approach);
  const BakedCity baked(WrittenMap(map).way({{-72, 0.5}, {72, 0.5}}, "railway=rail"));
  CHECK((walk_m(baked, {0, -65}, {0, 65}) < 160) == is_open);
  CHECK(baked.at(0, 0.5) == Ground::railway);
  CHECK(baked.count(FeatureKind::subway_mouth) == (is_open ? 2 : 0));
  CHECK(has_short_cut(ringed_block()
                          .way({{0, -70}, {0, -12}}, "highway=footway")
                          .way({{0, -12}, {0, 12}}, "highway=footway|tunnel=yes")
                          .way({{0, 12}, {0, 70}}, "highway=footway")
                          .area(rectangle(-70, -12, 70, 12), "building=yes")));
}

TEST_CASE("Each bank has routes of its own when no bridge joins them", "[access]") {
  const BakedCity baked(WrittenMap()
                            .area(rectangle(-200, -15, 200, 15), "natural=water")
                            .area(rectangle(-80, 30, 80, 80), "highway=residential")
                            .area(rectangle(-50, -80, 50, -30), "highway=residential"));
  CHECK(walk_m(baked, {-40, 25}, {40, 25}) < 90);
  CHECK(walk_m(baked, {-40, -25}, {40, -25}) < 90);
  CHECK(walk_m(baked, {0, 25}, {0, -25}) == kNoRoute);
}

TEST_CASE("Lanes keep clear of a locked gate, and a closed ring of streets has some", "[access]") {
  CHECK_FALSE(BakedCity(ringed_block()).city.lanes.lanes.empty());
  const BakedCity baked(
      WrittenMap().way({{-200, 0}, {0, 0}, {200, 0}}, "highway=residential").point({0, 0}, "barrier=gate|locked=yes"));
  REQUIRE_FALSE(baked.city.lanes.points.empty());
  for (const city::TrackPoint& point : baked.city.lanes.points) CHECK(std::abs(point.at.x) > 7);
  CHECK(baked.metres_of(Ground::wall, {-2, 0}, {2, 0}) > 0);
}

TEST_CASE("A ford and a level crossing are on the ground, and can be walked", "[access]") {
  const auto [obstacle, node] = GENERATE(table<std::string, std::string>(
      {{"waterway=stream|width=6", "ford=yes"}, {"railway=rail", "railway=level_crossing"}}));
  const std::string way = GENERATE("highway=unclassified", "highway=path");
  const WrittenMap map = ringed_block()
                             .way({{0, -70}, {0, 0}, {0, 70}}, way)
                             .way({{-70, 0}, {0, 0}, {70, 0}}, obstacle)
                             .point({0, 0}, node);
  CHECK(BakedCity(map).count(FeatureKind::deck) == 0);
  CHECK(has_short_cut(map));
}

TEST_CASE("A bridge is paved out to its outline", "[access]") {
  const BakedCity baked(WrittenMap()
                            .area(rectangle(-200, -30, 200, 30), "natural=water")
                            .way({{0, -40}, {0, 40}}, "highway=residential|bridge=yes")
                            .area(rectangle(-12, -40, 18, 40), "man_made=bridge"));
  CHECK(baked.metres_of(Ground::water, {-20, 0}, {0, 0}) == Approx(8.5).margin(0.6));
  CHECK(baked.metres_of(Ground::water, {0, 0}, {20, 0}) == Approx(2.5).margin(0.6));
}

TEST_CASE("Fields, marshes, car parks and their like are on the map", "[access]") {
  const auto [tags, kind, ground] = GENERATE(
      table<std::string, FeatureKind, Ground>({{"landuse=farmland", FeatureKind::farmland, Ground::open},
                                               {"natural=wetland", FeatureKind::wetland, Ground::forest},
                                               {"amenity=parking", FeatureKind::car_park, Ground::open},
                                               {"aeroway=apron", FeatureKind::airfield, Ground::motorway},
                                               {"building=roof", FeatureKind::canopy, Ground::open},
                                               {"building=yes|amenity=shelter", FeatureKind::canopy, Ground::open},
                                               {"man_made=breakwater", FeatureKind::pier, Ground::square}}));
  CAPTURE(tags);
  const BakedCity baked(ringed_block().area(rectangle(-30, -20, 30, 20), tags));
  CHECK(baked.count(kind) > 0);
  CHECK(baked.at(0, 0) == ground);
}

TEST_CASE("A runway may be a line, and a car park below ground is not drawn", "[access]") {
  const BakedCity baked(ringed_block()
                            .way({{-60, 0}, {60, 0}}, "aeroway=runway|width=60 ft")
                            .area(rectangle(-30, 30, 30, 50), "amenity=parking|parking=underground"));
  CHECK(baked.metres_of(Ground::motorway, {0, -30}, {0, 30}) == Approx(18.3).margin(0.6));
  CHECK(baked.count(FeatureKind::runway_axis) > 0);
  CHECK(baked.count(FeatureKind::car_park) == 0);
}

}  // namespace parisians::test
