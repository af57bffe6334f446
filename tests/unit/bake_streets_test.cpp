#include "catch.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::Ground;

/// Lengths on the ground are good to a cell or so.
Approx about_m(double metres) { return Approx(metres).margin(0.8); }

geo::Line eastward(float y) { return {{-70, y}, {70, y}}; }

WrittenMap crossroads(const std::string& side_street = "highway=residential") {
  return WrittenMap()
      .way({{-100, 0}, {-12, 0}, {0, 0}, {60, 0}, {100, 0}}, "highway=residential")
      .way({{0, -100}, {0, 0}, {0, 100}}, side_street);
}

TEST_CASE("A street is as wide as its tags say, and else as its class is", "[bake]") {
  const BakedCity baked(WrittenMap()
                            .way(eastward(-80), "highway=residential|name=Metres|width=12.5 m")
                            .way(eastward(-50), "highway=residential|name=Feet|width=30 ft")
                            .way(eastward(-20), "highway=residential|name=Lanes|lanes=4")
                            .way(eastward(5), "highway=residential|name=Plain")
                            .way(eastward(25), "highway=residential|name=Absurd|width=900")
                            .way(eastward(45), "highway=residential|name=One way|oneway=yes")
                            .way(eastward(75), "highway=primary|name=Great"));
  CHECK(baked.street("Metres").width_m == Approx(12.5));
  CHECK(baked.metres_of(Ground::carriageway, {0, -95}, {0, -65}) == about_m(12.5));
  CHECK(baked.street("Feet").width_m == Approx(9.144));
  CHECK(baked.street("Lanes").width_m == Approx(4 * 3.2).margin(1));
  const float plain_m = baked.street("Plain").width_m;
  CHECK(plain_m == Approx(7).margin(1));
  CHECK(baked.street("Absurd").width_m == Approx(plain_m));
  CHECK(baked.street("One way").width_m < plain_m);
  CHECK(baked.street("Great").width_m > plain_m + 3);
}

TEST_CASE("A road between two squares widens to their edges, but does not bulge for one block", "[bake]") {
  const auto widest_m = [](float squares_m) {
    const std::string square = "highway=pedestrian|area=yes";
    const BakedCity baked(WrittenMap()
                              .way({{-240, 0}, {-40, 0}, {40, 0}, {240, 0}}, "highway=primary|name=Great")
                              .way({{-40, 0}, {-40, 90}}, "highway=residential")
                              .way({{40, 0}, {40, 90}}, "highway=residential")
                              .area(rectangle(-squares_m, -40, squares_m, -16), square)
                              .area(rectangle(-squares_m, 16, squares_m, 40), square),
                          300);
    return std::ranges::max(baked.city.streets.edges, {}, &city::StreetEdge::width_m).width_m;
  };
  CHECK(widest_m(240) == Approx(32).margin(1));
  CHECK(widest_m(40) < 20);
}

TEST_CASE("An untagged street fits between its walls, with pavement right up to both", "[bake]") {
  const auto [north_m, south_m] = GENERATE(std::pair{4.0F, 4.0F}, std::pair{9.0F, 9.0F}, std::pair{4.0F, 9.0F});
  CAPTURE(north_m, south_m);
  const BakedCity baked(WrittenMap()
                            .way(eastward(0), "highway=secondary|name=Rue")
                            .area(rectangle(-70, -30, 70, -north_m), "building=yes")
                            .area(rectangle(-70, south_m, 70, 30), "building=yes"));
  const float room_m = north_m + south_m;
  const float carriageway_m = baked.metres_of(Ground::carriageway, {5, -20}, {5, 20});
  CHECK(carriageway_m == about_m(baked.street("Rue").width_m));
  CHECK(carriageway_m > 3);
  CHECK(carriageway_m < 0.66F * room_m);
  if (north_m == south_m) CHECK(carriageway_m > 0.45F * room_m);
  CHECK(baked.metres_of(Ground::pavement, {5, -20}, {5, 0}) >= 1);
  CHECK(baked.metres_of(Ground::pavement, {5, 0}, {5, 20}) >= 1);
  CHECK(baked.metres_of(Ground::pavement, {5, -20}, {5, 20}) + carriageway_m == about_m(room_m));
  CHECK(baked.metres_of(Ground::open, {5, -20}, {5, 20}) == 0);
}

TEST_CASE("A street in the open has a pavement on each side, and a motorway has none", "[bake]") {
  const BakedCity baked(WrittenMap().way(eastward(-40), "highway=residential").way(eastward(40), "highway=motorway"));
  CHECK(baked.metres_of(Ground::pavement, {0, -70}, {0, -40}) > 1.5F);
  CHECK(baked.metres_of(Ground::pavement, {0, -40}, {0, -10}) > 1.5F);
  CHECK(baked.metres_of(Ground::pavement, {0, 10}, {0, 70}) == 0);
  CHECK(baked.metres_of(Ground::motorway, {0, 10}, {0, 70}) > 10);
}

TEST_CASE("A junction gets a crossing on each arm, which joins its four corners", "[bake]") {
  const BakedCity baked(crossroads());
  REQUIRE(baked.city.streets.crossings.size() == 4);
  for (const geo::Vec2 arm : {geo::Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    CHECK(baked.metres_of(Ground::crossing, arm * 3.5F, arm * 14) == about_m(3));
    CHECK(baked.metres_of(Ground::carriageway, arm * 14, arm * 94) == Approx(80));
  }
  CHECK(baked.at(0, 0) == Ground::carriageway);
  CHECK(city::pavement_connected_share(baked.city.ground) == Approx(1));
}

TEST_CASE("A mapped crossing is kept, and takes the place of the one that would be inferred", "[bake]") {
  const BakedCity baked(crossroads()
                            .point({-12, 0}, "highway=crossing")
                            .way({{60, -8}, {60, 0}, {60, 8}}, "highway=footway|footway=crossing"));
  CHECK(baked.at(-12, 0) == Ground::crossing);
  CHECK(baked.at(60, 0) == Ground::crossing);
  CHECK(baked.metres_of(Ground::crossing, {-90, 0}, {0, 0}) == about_m(3));
  CHECK(baked.metres_of(Ground::crossing, {0, 0}, {90, 0}) == about_m(6));
  const auto crossings = baked.city.streets.crossings;
  CHECK(std::count_if(crossings.begin(), crossings.end(), [](auto crossing) { return crossing.mapped == 1; }) == 2);
}

TEST_CASE("A driveway makes no junction", "[bake]") {
  CHECK(BakedCity(crossroads("highway=service|service=driveway")).city.streets.crossings.empty());
}

TEST_CASE("A way carries people over water, rails and motorways, whether or not it is tagged as a bridge", "[bake]") {
  const std::string bridge = GENERATE("", "|bridge=yes");
  CAPTURE(bridge);
  const BakedCity baked(WrittenMap()
                            .area(rectangle(-200, -15, 200, 15), "natural=water")
                            .way({{-200, 40}, {200, 40}}, "railway=rail")
                            .way({{-200, -50}, {200, -50}}, "highway=motorway")
                            .way({{0, -80}, {0, 80}}, "highway=residential|width=6" + bridge)
                            .way({{50, -80}, {50, 80}}, "highway=footway" + bridge));
  CHECK(baked.metres_of(Ground::carriageway, {0, -70}, {0, 70}) == Approx(140));
  for (const float x : {-4.2F, 4.2F}) CHECK(baked.metres_of(Ground::pavement, {x, -70}, {x, 70}) == Approx(140));
  CHECK(baked.metres_of(Ground::pavement, {50, -70}, {50, 70}) + baked.metres_of(Ground::path, {50, -70}, {50, 70}) ==
        Approx(140));
  CHECK(baked.metres_of(Ground::water, {12, -30}, {12, 30}) == about_m(30));
  CHECK(baked.at(12, 40) == Ground::railway);
  CHECK(baked.at(12, -50) == Ground::motorway);
  CHECK(baked.count(city::FeatureKind::deck) >= 2);
}

TEST_CASE("A quay passes under a bridge on a level of its own", "[bake]") {
  const BakedCity baked(WrittenMap()
                            .area(rectangle(-200, -15, 200, 15), "natural=water")
                            .way({{0, -60}, {0, 60}}, "highway=residential|bridge=yes")
                            .way(eastward(20), "highway=footway"));
  CHECK(baked.at(0, 20) == Ground::carriageway);
  for (int x = -12; x <= 12; ++x) CHECK(baked.at(x, 20, city::Level::under) == Ground::underpass);
  CHECK(baked.at(0, 26, city::Level::under) == Ground::wall);
  CHECK(baked.at(50, 20, city::Level::under) == Ground::path);
}

TEST_CASE("A street under a bridge is passed by its pavements", "[bake]") {
  const BakedCity baked(WrittenMap()
                            .way({{0, -60}, {0, 60}}, "highway=primary|bridge=yes")
                            .way(eastward(0), "highway=residential|width=6"));
  for (int x = -15; x <= 15; ++x) {
    CHECK(baked.at(x, 4.3F, city::Level::under) == Ground::underpass);
    CHECK(baked.at(x, 0, city::Level::under) != Ground::underpass);
  }
}

TEST_CASE("A tramway shows, and never blocks", "[bake]") {
  const BakedCity baked(crossroads().way(eastward(50), "railway=tram"));
  CHECK(baked.count(city::FeatureKind::tramway) > 0);
  CHECK(baked.metres_of(Ground::railway, {-70, 50}, {70, 50}) == 0);
}

}  // namespace
}  // namespace parisians::test
