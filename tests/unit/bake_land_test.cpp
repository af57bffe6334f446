#include "catch.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::FeatureKind;
using city::Ground;

WrittenMap one_street() { return WrittenMap().way({{-100, 0}, {100, 0}}, "highway=residential|name=Rue Haute"); }

TEST_CASE("The ground tells its classes apart", "[bake]") {
  const std::vector<std::pair<std::string, Ground>> areas{
      {"leisure=park", Ground::park},       {"landuse=grass", Ground::park},
      {"landuse=forest", Ground::forest},   {"natural=water", Ground::water},
      {"building=house", Ground::building}, {"highway=pedestrian|area=yes", Ground::square},
      {"landuse=railway", Ground::railway}, {"building=roof", Ground::open},
      {"landuse=residential", Ground::open}};
  WrittenMap map = one_street();
  for (size_t i = 0; i < areas.size(); ++i) map.area(rectangle(20.0F * i - 88, 30, 20.0F * i - 72, 50), areas[i].first);
  map.way({{-70, -30}, {70, -30}}, "highway=footway")
      .way({{-70, -45}, {70, -45}}, "railway=rail")
      .way({{-70, -60}, {70, -60}}, "waterway=canal")
      .way({{-70, -80}, {70, -80}}, "highway=motorway");
  const BakedCity baked(map);
  for (size_t i = 0; i < areas.size(); ++i) {
    CAPTURE(areas[i].first);
    CHECK(baked.at(20.0F * i - 80, 40) == areas[i].second);
  }
  CHECK(baked.at(0, 0) == Ground::carriageway);
  CHECK(baked.at(0, 4.5F) == Ground::pavement);
  CHECK(baked.at(0, -30) == Ground::path);
  CHECK(baked.at(0, -45) == Ground::railway);
  CHECK(baked.at(0, -60) == Ground::water);
  CHECK(baked.at(0, -80) == Ground::motorway);
  CHECK(baked.at(0, 118) == Ground::open);
  CHECK(baked.at(86, 86) == Ground::outside);
}

TEST_CASE("Nothing underground shows or blocks", "[bake]") {
  const BakedCity plain(one_street());
  const BakedCity undermined(one_street()
                                 .way({{-60, -80}, {-60, 80}}, "railway=subway|tunnel=yes")
                                 .way({{-45, -80}, {-45, 80}}, "railway=rail|location=underground")
                                 .way({{-30, -80}, {-30, 80}}, "highway=primary|tunnel=yes|name=Tunnel des Halles")
                                 .way({{-15, -80}, {-15, 80}}, "highway=motorway|tunnel=yes")
                                 .way({{0, -80}, {0, 80}}, "waterway=canal|tunnel=culvert|name=Canal")
                                 .way({{10, -80}, {10, 80}}, "highway=footway|level=-1")
                                 .way({{15, -80}, {15, 80}}, "highway=footway|indoor=yes")
                                 .area(rectangle(20, -30, 35, 30), "building=parking|location=underground")
                                 .area(rectangle(40, -30, 55, 30), "building=train_station|layer=-2|name=Gare")
                                 .area(rectangle(60, -30, 75, 30), "natural=water|covered=yes"));
  int different = 0;
  for (int y = -90; y <= 90; ++y) {
    for (int x = -90; x <= 90; ++x) {
      different += undermined.at(x, y) != plain.at(x, y) ? 1 : 0;
      different += undermined.at(x, y, city::Level::under) != plain.at(x, y) ? 1 : 0;
    }
  }
  CHECK(different == 0);
  for (size_t kind = 0; kind < city::kFeatureKindCount; ++kind) {
    CAPTURE(kind);
    CHECK(undermined.count(static_cast<FeatureKind>(kind)) == plain.count(static_cast<FeatureKind>(kind)));
  }
}

TEST_CASE("A courtyard is open and walled in, and doors face only the street", "[bake]") {
  const BakedCity baked(
      one_street().area_with_hole(rectangle(-30, 6, 30, 66), rectangle(-12, 24, 12, 48), "building=yes"));
  CHECK(baked.metres_of(Ground::open, {-29, 36}, {29, 36}) == Approx(24).margin(0.8));
  CHECK(baked.at(-20, 36) == Ground::building);
  CHECK(baked.metres_of(Ground::wall, {-20, 36}, {0, 36}) > 0.4F);
  int doors_on_the_street = 0;
  int other_doors = 0;
  for (int y = 0; y < 280; ++y) {
    for (int x = -140; x < 140; ++x) {
      if (baked.at(x / 4.0F, y / 4.0F) == Ground::threshold) ++(y / 4.0F < 8 ? doors_on_the_street : other_doors);
    }
  }
  CHECK(doors_on_the_street > 0);
  CHECK(other_doors == 0);
  const city::FeatureSet& near = baked.city.features.scales[0];
  const auto block = std::find_if(near.all().begin(), near.all().end(),
                                  [](const city::Feature& feature) { return feature.kind == FeatureKind::building; });
  REQUIRE(block != near.all().end());
  REQUIRE(block->ring_count == 2);
  CHECK(geo::signed_area(near.ring(*block, 0)) == Approx(3600).margin(5));
  CHECK(geo::signed_area(near.ring(*block, 1)) == Approx(-576).margin(5));
}

TEST_CASE("An island is dry, and a way through a building is a passage", "[bake]") {
  const BakedCity baked(one_street()
                            .area_with_hole(rectangle(-50, -90, 50, -30), rectangle(-10, -70, 10, -50), "natural=water")
                            .area(rectangle(-30, 10, 30, 40), "building=yes")
                            .way({{0, 0}, {0, 60}}, "highway=footway|tunnel=building_passage"));
  CHECK(baked.at(0, -60) == Ground::open);
  CHECK(baked.at(30, -60) == Ground::water);
  CHECK(baked.metres_of(Ground::path, {0, 8}, {0, 58}) == Approx(50));
  CHECK(baked.at(6, 25) == Ground::building);
}

TEST_CASE("A park's inferred trees leave its mapped lawn open", "[bake]") {
  const BakedCity baked(one_street()
                            .area(rectangle(-100, 10, 100, 110), "leisure=park")
                            .area(rectangle(0, 12, 98, 108), "landuse=grass")
                            .way({{-90, 60}, {90, 60}}, "highway=footway"),
                        160);
  const auto trees_in = [&](const geo::Box& box) {
    return std::ranges::count(baked.city.features.scales[0].find(box), FeatureKind::tree, &city::Feature::kind);
  };
  CHECK(trees_in({{-95, 15}, {-5, 105}}) > 3 * trees_in({{5, 15}, {95, 105}}));
}

TEST_CASE("An avenue has trees before houses and along a river, and none on an open square", "[bake]") {
  const auto trees_before = [](const std::string& tags, const std::string& street = "primary") {
    const BakedCity baked(WrittenMap()
                              .way({{-90, 0}, {90, 0}}, "width=10|sidewalk:both:width=6|highway=" + street)
                              .area(rectangle(-90, 12, 90, 70), tags));
    return std::ranges::count(baked.city.features.scales[0].find({{-80, 4}, {80, 11}}), FeatureKind::tree,
                              &city::Feature::kind);
  };
  CHECK(trees_before("building=yes") > 8);
  CHECK(trees_before("natural=water") > 8);
  CHECK(trees_before("highway=pedestrian|area=yes") == 0);
  CHECK(trees_before("natural=water", "residential") > 8);
  CHECK(trees_before("building=yes", "residential") == 0);
}

TEST_CASE("The view does not open on the roof of a shopping centre", "[bake]") {
  WrittenMap map =
      WrittenMap().way({{-80, 0}, {-50, 0}}, "highway=pedestrian").area(rectangle(-40, -30, 40, 30), "building=retail");
  map.way({{0, 0}, {-50, 0}}, "highway=footway").point({0, 5}, "shop=books");
  CHECK(BakedCity(map).city.about.home_m.x < -40);
}

TEST_CASE("Places keep their kind and name, and those beyond the rim are left out", "[bake]") {
  const BakedCity baked(one_street()
                            .point({10, 10}, "amenity=cafe|name=Café de Flore")
                            .point({20, 10}, "amenity=waste_basket")
                            .point({100, 100}, "tourism=hotel")
                            .area(rectangle(-40, 10, -20, 30), "building=yes|amenity=theatre"));
  const city::Places& places = baked.city.places;
  REQUIRE(places.all.size() == 2);
  CHECK(places.all[0].kind == city::PlaceKind::cafe);
  CHECK(places.name(places.all[0]) == "Café de Flore");
  CHECK(places.all[1].kind == city::PlaceKind::theatre);
  CHECK(distance(places.all[1].at, {-30, 20}) < 0.1F);
  CHECK_THAT(baked.city.about.credit, mentions("OpenStreetMap"));
}

}  // namespace
}  // namespace parisians::test
