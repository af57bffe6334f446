#include "river_town.hpp"

namespace parisians::test {
namespace {

void add_river_streets(WrittenMap& map) {
  for (const float y : {-240.0F, -160.0F, -80.0F}) {
    map.way({{-520, y}, {-160, y}, {-80, y}, {0, y}, {80, y}, {160, y}, {520, y}},
            y == -160 ? "highway=secondary|width=9" : "highway=residential");
  }
  for (const float x : {-160.0F, -80.0F, 0.0F, 80.0F, 160.0F}) {
    map.way({{x, -240}, {x, -160}, {x, -80}}, "highway=residential");
    for (const float top : {-240.0F, -160.0F}) {
      if (x < 160) map.area(rectangle(x + 11, top + 11, x + 69, top + 69), "building=apartments");
    }
  }
  map.way({{160, -240}, {160, -304}, {160, -520}}, "highway=residential")
      .way({{0, -80}, {0, -20}}, "highway=secondary")
      .way({{0, -20}, {0, 160}}, "highway=secondary|bridge=yes")
      .way({{0, 160}, {0, 520}}, "highway=secondary")
      .point({0, -160}, "highway=traffic_signals")
      .area(rectangle(-150, -72, -30, -20), "highway=pedestrian|area=yes|name=Place du Marché")
      .point({-110, -45}, "amenity=marketplace")
      .point({-40, -95}, "amenity=townhall|name=Mairie");
}

WrittenMap river_map() {
  WrittenMap map;
  add_river_streets(map);
  map.area_with_hole(rectangle(-700, 0, 700, 140), rectangle(-120, 55, -40, 85), "natural=water")
      .way({{300, 1}, {310, 139}}, "route=ferry|name=Le Passeur")
      .point({300, 1}, "amenity=ferry_terminal|name=Rive Nord");
  for (const float x : {-130.0F, -115.0F, -105.0F}) map.point({x, -45}, "natural=tree");
  for (const float y : {-161.6F, -158.4F})
    map.way({{-520, y}, {-120, y}, {120, y}, {520, y}}, "railway=tram|name=Tram 1");
  map.point({-120, -161.6F}, "railway=tram_stop|name=Ouest").point({-120, -158.4F}, "railway=tram_stop|name=Ouest");
  return map.way({{-200, -304}, {160, -304}, {520, -304}}, "railway=rail")
      .point({160, -304}, "railway=level_crossing")
      .area(rectangle(-260, -320, -170, -288), "building=train_station")
      .point({-230, -290}, "railway=station|name=Gare du Bout")
      .way({{-300, -520}, {-300, 520}}, "railway=subway|name=Métro 9");
}

}  // namespace

const city::City& river_town() {
  static const BakedCity town(river_map(), 480);
  return town.city;
}

}  // namespace parisians::test
