#include "catch.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

WrittenMap plain_street() { return WrittenMap().way({{-110, 90}, {110, 90}}, "highway=residential"); }

const city::Feature& label_of(const BakedCity& baked, std::string_view name) {
  const city::FeatureSet& labels = baked.city.features.names;
  const auto found =
      std::ranges::find(labels.all(), name, [&](const city::Feature& label) { return labels.name(label); });
  REQUIRE(found != labels.all().end());
  return *found;
}

}  // namespace

TEST_CASE("A building is named after the whole, and not after an exhibit in it", "[fame]") {
  const bool is_on_outline = GENERATE(true, false);
  WrittenMap map = plain_street();
  const std::string church = "amenity=place_of_worship|name=Église Sainte-Radegonde";
  map.area(rectangle(-50, -30, 50, 30), is_on_outline ? "building=yes|" + church : "building=yes");
  if (!is_on_outline) map.point({2, 0}, church);
  const BakedCity baked(map.point({10, 5}, "tourism=attraction|name=Cadran|wikidata=Q1"));
  CHECK(label_of(baked, "Église Sainte-Radegonde").size_m > 70);
  CHECK(label_of(baked, "Cadran").size_m < 30);
  CHECK(label_of(baked, "Cadran").rank < label_of(baked, "Église Sainte-Radegonde").rank);
}

TEST_CASE("A lone exhibit in one wing does not name its building", "[fame]") {
  const BakedCity baked(plain_street()
                            .area(rectangle(-50, -30, 50, 30), "building=yes")
                            .point({45, 5}, "tourism=attraction|name=Salle Bleue"));
  CHECK(label_of(baked, "Salle Bleue").size_m < 30);
}

TEST_CASE("Each sign of fame ranks a place above its twin", "[fame]") {
  const std::string sign = GENERATE("|wikidata=Q1", "|wikipedia=fr:Alba", "|name:en=A|name:de=B", "|heritage=2", "");
  CAPTURE(sign);
  WrittenMap map = plain_street();
  map.area(rectangle(-80, -20, -40, 20), "building=church|name=Église Alba" + sign)
      .area(rectangle(40, -20, 80, 20), "building=church|name=Église Bruna");
  if (sign.empty()) map.way({{-100, 50}, {0, 50}}, "highway=residential|name=Rue Alba");
  const BakedCity baked(map);
  CHECK(label_of(baked, "Église Alba").rank > label_of(baked, "Église Bruna").rank);
}

}  // namespace parisians::test
