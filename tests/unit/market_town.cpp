#include "market_town.hpp"

namespace parisians::test {
namespace {

WrittenMap market_map() {
  WrittenMap map;
  constexpr std::array kGrid{-160.0F, -80.0F, 0.0F, 80.0F, 160.0F};
  for (const float line : kGrid) {
    // The two main roads run off the map, so that traffic can come and go.
    geo::Line across = line == 0 ? geo::Line{{-330, 0}} : geo::Line{};
    geo::Line down = line == 0 ? geo::Line{{0, -330}} : geo::Line{};
    for (const float along : kGrid) {
      across.push_back({along, line});
      down.push_back({line, along});
    }
    if (line == 0) across.push_back({330, 0});
    const std::string tags = line == 0 ? "highway=secondary" : "highway=residential";
    map.way(across, tags).way(down, tags);
    for (const float top : kGrid) {
      if (line < 160 && top < 160) map.area(rectangle(line + 9, top + 9, line + 71, top + 71), "building=yes");
    }
  }
  map.area_with_hole(rectangle(-60, 185, 60, 265), rectangle(-25, 205, 25, 245), "natural=water")
      .way({{-20, 212}, {20, 212}}, "highway=footway")
      .area(rectangle(-10, 216, 10, 236), "building=yes");
  return map.point({0, 0}, "highway=traffic_signals")
      .point({-40, -12}, "shop=bakery|name=Chez Odile")
      .point({40, 12}, "amenity=cafe|name=Le Zinc")
      .point({-120, 92}, "amenity=theatre|name=Les Masques")
      .point({120, -92}, "tourism=museum|name=Musée du Sel")
      .point({40, -92}, "shop=books|name=La Page")
      .point({0, 219}, "shop=books|name=Le Phare")
      .point({-120, -154}, "railway=subway_entrance|name=Nord")
      .point({120, 154}, "railway=subway_entrance|name=Sud");
}

}  // namespace

const city::City& market_town() {
  static const BakedCity town(market_map(), 280);
  return town.city;
}

}  // namespace parisians::test
