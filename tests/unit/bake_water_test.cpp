#include "catch.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::FeatureKind;
using city::Ground;

WrittenMap one_lane() { return WrittenMap().way({{-100, 80}, {100, 80}}, "highway=residential"); }
WrittenMap one_pier() { return WrittenMap().way({{-100, 80}, {100, 80}}, "man_made=pier"); }

TEST_CASE("Water that crosses the frame is there, though it has no node near", "[bake]") {
  const std::string tags = GENERATE("waterway=river", "waterway=canal", "natural=coastline");
  CAPTURE(tags);
  const BakedCity baked(one_lane().way({{2500, -30}, {-900, -30}}, tags));
  CHECK(baked.at(0, -32) == Ground::water);
  CHECK(baked.at(0, 0) == Ground::open);
}

TEST_CASE("Water that surrounds the frame is there, and water that passes by is not", "[bake]") {
  const geo::Line round = rectangle(-900, -900, 900, 900);
  CHECK(BakedCity(one_pier().area(round, "natural=water")).at(0, 0) == Ground::water);
  CHECK(BakedCity(one_pier().area_with_hole(round, rectangle(500, 500, 600, 600), "natural=water")).at(0, 0) ==
        Ground::water);
  CHECK(BakedCity(one_pier().way({{-900, -500}, {900, -500}}, "natural=coastline")).at(0, 0) == Ground::water);
  CHECK(BakedCity(one_pier().way({{900, -500}, {-900, -500}}, "natural=coastline")).at(0, 0) == Ground::open);
  // A street is never at sea, whatever a broken coast says.
  CHECK(BakedCity(one_lane().way({{-900, -500}, {900, -500}}, "natural=coastline")).at(0, 0) == Ground::open);
  CHECK(BakedCity(one_lane().area(rectangle(500, 500, 900, 900), "natural=water")).count(FeatureKind::water) == 0);
}

TEST_CASE("An island is land with no hole cut for it, and its own pond is water", "[bake]") {
  const BakedCity baked(one_lane()
                            .area(rectangle(-70, -70, 70, 50), "natural=water")
                            .area(rectangle(-40, -40, 40, 30), GENERATE("place=islet", "place=island|leisure=park"))
                            .area(rectangle(-10, -10, 10, 10), "natural=water"));
  CHECK(baked.at(-55, 0) == Ground::water);
  CHECK(baked.at(-25, 0) != Ground::water);
  CHECK(baked.at(0, 0) == Ground::water);
}

TEST_CASE("Bays, pools and basins are water, and dry beds and covered pools are not", "[bake]") {
  const auto [tags, is_water] = GENERATE(table<std::string, bool>({{"natural=bay", true},
                                                                   {"leisure=swimming_pool|seasonal=summer", true},
                                                                   {"amenity=fountain", true},
                                                                   {"landuse=salt_pond", true},
                                                                   {"leisure=swimming_pool|covered=yes", false},
                                                                   {"natural=water|intermittent=yes", false},
                                                                   {"landuse=basin|basin=detention", false}}));
  CAPTURE(tags);
  CHECK((BakedCity(one_lane().area(rectangle(-30, -30, 30, 30), tags)).at(0, 0) == Ground::water) == is_water);
}

TEST_CASE("A canal's outline is dry where its centre line is in a tunnel, but a pond over a culvert is not", "[bake]") {
  const auto is_water = [](float half_width_m) {
    return BakedCity(one_lane()
                         .area(rectangle(-90, -half_width_m, 90, half_width_m), "natural=water")
                         .way({{-200, 0}, {200, 0}}, "waterway=canal|tunnel=yes"))
               .at(0, 0) == Ground::water;
  };
  CHECK_FALSE(is_water(8));
  CHECK(is_water(40));
}

TEST_CASE("A dry river is a bed of sand, and a bay's rough outline yields to the coast", "[bake]") {
  const BakedCity dry(one_lane().way({{-200, 0}, {200, 0}}, "waterway=river|intermittent=yes"));
  CHECK((dry.at(0, 0) == Ground::open && dry.count(FeatureKind::sand) > 0));
  const BakedCity shore(
      one_lane().area(rectangle(-90, -90, 90, 30), "natural=bay").way({{300, -30}, {-300, -30}}, "natural=coastline"));
  CHECK((shore.at(0, -50) == Ground::water && shore.at(0, 0) == Ground::open));
}

}  // namespace
}  // namespace parisians::test
