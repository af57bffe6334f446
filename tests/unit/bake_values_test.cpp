#include "catch.hpp"
#include "parisians/bake/survey.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::Ground;

WrittenMap one_lane_to_the_south() { return WrittenMap().way({{-100, 80}, {100, 80}}, "highway=residential"); }

TEST_CASE("A garden in a square is green, and a square in a park is paved", "[bake]") {
  const geo::Line large = rectangle(-40, -40, 40, 40);
  const geo::Line small = rectangle(-10, -10, 10, 10);
  CHECK(BakedCity(one_lane_to_the_south().area(large, "place=square").area(small, "leisure=garden")).at(0, 0) ==
        Ground::park);
  CHECK(BakedCity(one_lane_to_the_south().area(small, "place=square").area(large, "leisure=park")).at(0, 0) ==
        Ground::square);
}

TEST_CASE("A level hides only what is wholly below the ground and not in a cutting", "[bake]") {
  const auto [level, shows] = GENERATE(table<std::string, bool>(
      {{"-1", false}, {"-2;-1", false}, {"-3--1", false}, {"-1;0", true}, {"-1; 0; 1", true}, {"-2-4", true}}));
  CAPTURE(level);
  const BakedCity baked(one_lane_to_the_south()
                            .area(rectangle(-30, -30, 30, 30), "building=yes|level=" + level)
                            .way({{-90, -60}, {90, -60}}, "highway=primary|level=" + level));
  CHECK((baked.at(0, 0) == Ground::building) == shows);
  CHECK(baked.at(0, -60) == Ground::carriageway);
}

TEST_CASE("A length is read in its own unit", "[bake]") {
  const auto [value, metres] = GENERATE(table<std::string, double>({{"6", 6},
                                                                    {"6,5 m", 6.5},
                                                                    {"4 metres", 4},
                                                                    {"20 ft", 6.096},
                                                                    {"20 Feet", 6.096},
                                                                    {"20'6\"", 6.248},
                                                                    {"20 ft 6 in", 6.248},
                                                                    {"10-12 ft", 3.048},
                                                                    {"10 ft;12 ft", 3.048},
                                                                    {"3;4", 3},
                                                                    {"90 cm", 0.9},
                                                                    {"0.1 km", 100},
                                                                    {"5 yd", 4.572},
                                                                    {"0.1 mi", 160.93}}));
  CAPTURE(value);
  CHECK(bake::Tags{{"width", value}}.length_m("width").value_or(0) == Approx(metres).margin(0.01));
  CHECK_FALSE(bake::Tags{{"width", "narrow"}}.length_m("width"));
}

TEST_CASE("A list gives each of its kinds, and its first name", "[bake]") {
  const BakedCity baked(WrittenMap()
                            .way({{-100, 80}, {100, 80}}, "highway=residential;service|name=Mill Road; Heol y Felin")
                            .point({0, 70}, "amenity=atm; cafe")
                            .area(rectangle(-30, -30, 30, 30), "leisure=dog_park;park"));
  CHECK(baked.street("Mill Road").kind == city::StreetClass::residential);
  REQUIRE(baked.city.places.all.size() == 1);
  CHECK(baked.city.places.all[0].kind == city::PlaceKind::cafe);
  CHECK(baked.at(0, 0) == Ground::park);
}

}  // namespace
}  // namespace parisians::test
