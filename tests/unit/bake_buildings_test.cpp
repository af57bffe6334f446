#include "catch.hpp"
#include "parisians/bake/bake.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::BuildingKind;
using city::FeatureKind;

WrittenMap street_beside() { return WrittenMap().way({{-100, -90}, {100, -90}}, "highway=residential"); }

city::Building building_at(const city::City& city, geo::Vec2 at, FeatureKind kind = FeatureKind::building) {
  for (const city::Feature* feature : city.features.scales[0].find({at, at})) {
    if (feature->kind == kind) return city.features.building_of(*feature);
  }
  throw std::runtime_error("nothing is built there");
}

city::Building tagged_building(const std::string& tags) {
  return building_at(BakedCity(street_beside().area(rectangle(0, 0, 20, 12), tags)).city, {5, 5});
}

}  // namespace

TEST_CASE("A building's height, kind and colours come from its tags", "[buildings]") {
  CHECK(tagged_building("building=yes|height=50 ft|roof:height=3").height_m() == Approx(12.2));
  CHECK(tagged_building("building=yes|building:levels=4").height_m() == Approx(12.8));
  CHECK(tagged_building("building=yes|height=-4|building:levels=1e9").height_m() > 0);
  CHECK(tagged_building("building=garages").kind == BuildingKind::shed);
  CHECK(tagged_building("building=yes|amenity=place_of_worship|religion=christian").kind == BuildingKind::church);
  CHECK(tagged_building("building=yes|amenity=place_of_worship|religion=muslim").kind == BuildingKind::monument);
  CHECK(tagged_building("building=yes|building:colour=#F80").wall_argb == 0xFFFF8800);
  CHECK(tagged_building("building=yes|roof:colour=White").roof_argb == 0xFFFFFFFF);
  CHECK(tagged_building("building=yes|roof:colour=puce|roof:material=copper").roof_argb != 0);
  CHECK(tagged_building("building=yes|roof:colour=#12").roof_argb == 0);
}

TEST_CASE("A height that most buildings share is a placeholder, and gives way to the neighbours'", "[buildings]") {
  const auto [placeholders, is_trusted] = GENERATE(table<int, bool>({{70, false}, {10, true}}));
  WrittenMap map = street_beside();
  for (int i = 0; i < 100; ++i) {
    const float x = i % 10 * 15.0F - 75;
    const float y = std::floor(i / 10.0F) * 15 - 75;
    map.area(rectangle(x, y, x + 12, y + 12),
             (i * 7 + 15) % 100 < placeholders ? "building=yes|height=3.66" : "building=yes|height=24");
  }
  const float height_m = building_at(BakedCity(map).city, {5, 5}).height_m();
  CHECK((is_trusted ? height_m < 4 : height_m > 18));
}

TEST_CASE("A long building in the water is a houseboat, and a fort is not", "[buildings]") {
  const BakedCity baked(street_beside()
                            .area(rectangle(-100, -40, 100, 80), "natural=water")
                            .area(rectangle(0, 0, 38, 5), GENERATE("building=yes", "building=ship|tourism=museum"))
                            .area(rectangle(-70, 20, -40, 50), "building=yes"));
  const auto has_hull = [&](geo::Vec2 at) {
    return std::ranges::any_of(baked.city.features.scales[0].find({at, at}), [](const city::Feature* feature) {
      return feature->kind == FeatureKind::pier && feature->rank == static_cast<uint8_t>(city::PierKind::hull);
    });
  };
  CHECK(has_hull({1, 2}));
  CHECK(building_at(baked.city, {19, 2}).height_m() < 3);
  CHECK_FALSE(has_hull({-55, 35}));
  CHECK(building_at(baked.city, {-55, 35}).height_m() > 6);
}

TEST_CASE("A viaduct hides the kiosk beneath it, and carries a station of glass", "[buildings]") {
  const BakedCity baked(street_beside()
                            .way({{-110, 0}, {110, 0}}, "railway=subway|bridge=viaduct|layer=1")
                            .area(rectangle(-60, -5, -50, 5), "building=yes|height=15")
                            .area(rectangle(-60, 10, -50, 20), "building=yes|height=15")
                            .area(rectangle(0, -7, 75, 7), "building=yes|height=15"));
  CHECK_THROWS(building_at(baked.city, {-55, 0}));
  CHECK(building_at(baked.city, {-55, 15}).height_m() == Approx(15));
  CHECK(building_at(baked.city, {40, 0}).kind == BuildingKind::glasshouse);
}

TEST_CASE("With no heights at all, an outhouse is low, a villa has two storeys, and a dense block more",
          "[buildings]") {
  WrittenMap map =
      street_beside().area(rectangle(-90, 0, -86, 4), "building=yes").area(rectangle(-90, 20, -80, 30), "building=yes");
  for (int x = 0; x < 120; x += 20) {
    for (int y = 0; y < 120; y += 20) map.area(rectangle(x, y, x + 20, y + 18), "building=yes");
  }
  const BakedCity baked(map, 200);
  CHECK(building_at(baked.city, {-88, 2}).height_m() == Approx(3.2));
  CHECK(building_at(baked.city, {-85, 25}).height_m() == Approx(6.4));
  CHECK(building_at(baked.city, {50, 50}).height_m() > 15);
}

TEST_CASE("Parts stand for the building that they cover, and take its colour", "[buildings]") {
  const float width_m = GENERATE(5, 19);
  const BakedCity baked(street_beside()
                            .area(rectangle(0, 0, 20, 12), "building=yes|building:colour=red")
                            .area(rectangle(0, 0, width_m, 12), "building:part=yes|height=30"));
  CHECK(building_at(baked.city, {2, 5}).is(city::Building::kInParts) == (width_m > 10));
  CHECK(building_at(baked.city, {2, 5}, FeatureKind::building_part).wall_argb ==
        building_at(baked.city, {2, 5}).wall_argb);
}

TEST_CASE("A dome that is tagged as both a building and a part stands, and its church gets no steeple", "[buildings]") {
  const BakedCity baked(
      street_beside()
          .area(rectangle(10, 10, 20, 20), "building=church|building:part=yes|roof:shape=dome|height=38")
          .area(rectangle(8, 8, 22, 22), "building:part=yes|height=20")
          .area(rectangle(0, 0, 60, 30), "building=church"));
  CHECK(building_at(baked.city, {50, 15}).is(city::Building::kHasTower));
  for (const city::Building& building : baked.city.features.buildings)
    CHECK_FALSE(building.is(city::Building::kInParts));
}

TEST_CASE("A listed tower stands on its four corners, and the ground between is a square", "[buildings]") {
  const TempFolder folder;
  const bake::Progress quiet = [](std::string_view, double) {};
  const auto file = folder.write("map.osm", street_beside().area(rectangle(-60, -60, 60, 60), "building=yes").xml());
  bake::Survey survey = bake::read_osm({file}, {WrittenMap::kCentre, 120}, quiet);
  survey.landmarks = {{.names = {"Tower"}, .size_m = 120, .fame = 90, .has_legs = true}};
  city::CityWriter writer;
  const city::City city = bake::bake_city(std::move(survey), writer, quiet);
  for (const geo::Vec2 at : {geo::Vec2{0, 0}, {0, 50}, {-50, 0}}) CHECK(city.ground.at(at) == city::Ground::square);
  for (const geo::Vec2 at : {geo::Vec2{50, 50}, {-50, 50}, {50, -50}, {-50, -50}})
    CHECK(city.ground.at(at) == city::Ground::building);
}

}  // namespace parisians::test
