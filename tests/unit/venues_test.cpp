#include "parisians/city/venues.hpp"

#include "catch.hpp"
#include "parisians/city/venue_sizes.hpp"
#include "parisians/paint/tiles.hpp"
#include "parisians/view/map/theme_library.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using city::Ground;
using city::Level;
using geo::Vec2;

constexpr float kFacadeM = 9;

/// A street with a row of houses on each side. The café's terrace lies across the edge of two tiles.
const city::City& high_street() {
  static const BakedCity baked(WrittenMap()
                                   .way({{-110, 0}, {110, 0}}, "highway=secondary|width=7|name=Rue Haute")
                                   .area(rectangle(-100, kFacadeM, 100, 25), "building=yes")
                                   .area(rectangle(-100, -25, -20, -kFacadeM), "building=yes|tourism=museum|name=Musée")
                                   .area(rectangle(-20, -25, 100, -kFacadeM), "building=yes")
                                   .point({-40, 20}, "shop=bakery|name=Fournil")
                                   .point({-35, 12}, "shop=books|name=Livres")
                                   .point({0, 12}, "amenity=cafe|name=Café")
                                   .point({7, 12}, "amenity=cafe|name=Bar")
                                   .point({50, 14}, "amenity=theatre|name=Théâtre")
                                   .point({30, -2}, "railway=subway_entrance|name=Métro")
                                   .point({70, -7}, "tourism=attraction|name=Statue")
                                   .point({0, 100}, "tourism=hotel|name=Perdu"));
  return baked.city;
}

std::span<const city::Door> doors_of(std::string_view name) {
  const city::City& city = high_street();
  for (const city::Venue& venue : city.venues.all) {
    if (city.places.name(city.places.all[venue.place]) == name) return city.venues.doors_of(venue);
  }
  return {};
}

const city::Door& door_of(std::string_view name) {
  REQUIRE(doors_of(name).size() == 1);
  return doors_of(name).front();
}

Vec2 on_map(city::Point point) { return to_map(high_street().ground.frame(), point); }
std::span<const city::Slot> slots_of(std::string_view name) { return high_street().venues.slots_of(door_of(name)); }

TEST_CASE("A place opens on the street through a threshold", "[bake][venues]") {
  const city::GroundMap& ground = high_street().ground;
  const std::string name = GENERATE("Fournil", "Livres", "Café", "Théâtre");
  const city::Door& door = door_of(name);
  CHECK(ground.at(on_map(door.step)) == Ground::pavement);
  CHECK(std::abs(on_map(door.inside).y - kFacadeM - city::kInsideM) < 0.1F);
  CHECK(is_clear(ground, Level::top, door.step, door.inside, {Ground::pavement, Ground::threshold, Ground::building}));
  CHECK_FALSE(is_clear(ground, Level::top, door.step, door.inside, {Ground::pavement, Ground::building}));
}

TEST_CASE("A place far from any way is no venue", "[bake][venues]") { CHECK(doors_of("Perdu").empty()); }

TEST_CASE("A palace whose nearest wall faces a closed court opens on the street", "[bake][venues]") {
  const BakedCity baked(
      WrittenMap()
          .way({{-110, 0}, {110, 0}}, "highway=secondary|width=7")
          .area_with_hole(rectangle(-40, kFacadeM, 40, 90), rectangle(-20, 40, 20, 70), "building=palace")
          .area(rectangle(-20, 40, 20, 70), "highway=pedestrian|area=yes")
          .point({0, 38}, "tourism=attraction|name=Palais"));
  REQUIRE(baked.city.venues.doors.size() == 1);
  CHECK(to_map(baked.city.ground.frame(), baked.city.venues.doors[0].step).y < kFacadeM);
}

TEST_CASE("Every slot is off the road, in sight of its step, and clear of other slots and doors", "[bake][venues]") {
  const city::City& city = high_street();
  REQUIRE(city.venues.slots.size() > 60);
  for (const city::Door& door : city.venues.doors) {
    for (const city::Slot& slot : city.venues.slots_of(door)) {
      CHECK(is_clear(city.ground, Level::top, slot.at, door.step, {Ground::pavement, Ground::open}));
      const auto is_near = [&](city::Point other) { return distance(on_map(other), on_map(slot.at)) < 0.95F; };
      CHECK(std::ranges::count_if(city.venues.slots, is_near, &city::Slot::at) == 1);
      CHECK(std::ranges::none_of(city.venues.doors, is_near, &city::Door::step));
    }
  }
}

TEST_CASE("A bakery's queue hugs the wall and faces its head", "[bake][venues]") {
  const auto queue = slots_of("Fournil");
  REQUIRE(queue.size() >= 8);
  CHECK(distance(on_map(queue[0].at), on_map(door_of("Fournil").step)) < 1.5F);
  for (size_t i = 1; i < queue.size(); ++i) {
    const Vec2 ahead = on_map(queue[i - 1].at) - on_map(queue[i].at);
    CHECK(kFacadeM - on_map(queue[i].at).y < 1);
    CHECK(dot(geo::direction(queue[i].facing), unit(ahead)) > 0.95F);
  }
}

TEST_CASE("Each kind of place has its own layout", "[bake][venues]") {
  const auto museum = doors_of("Musée");
  REQUIRE(museum.size() == 2);
  CHECK(distance(on_map(museum[0].step), on_map(museum[1].step)) > 15);
  CHECK((museum[0].slot_count == 14 && museum[1].slot_count >= 8));
  CHECK((slots_of("Café").size() >= 4 && slots_of("Café").size() % 2 == 0));
  CHECK(slots_of("Théâtre").size() >= 12);
  CHECK(slots_of("Livres").empty());
  CHECK(door_of("Statue").inside == door_of("Statue").step);
  CHECK_FALSE(slots_of("Statue").empty());
}

TEST_CASE("The Métro's stairs move off the road and run along the pavement", "[bake][venues]") {
  const city::Door& stairs = door_of("Métro");
  CHECK(is_clear(high_street().ground, Level::top, stairs.step, stairs.inside, {Ground::pavement}));
  CHECK(std::abs(std::abs(on_map(stairs.step).x - on_map(stairs.inside).x) - city::kStairsM) < 0.1F);
  CHECK(distance(on_map(stairs.step), {30, -2}) < 7);
}

TEST_CASE("Fixtures show from near, on both sides of a tile's edge, and nowhere else", "[paint][venues]") {
  const paint::Theme theme = *view::ThemeLibrary({assets() / "themes"}).load(GENERATE("parchment", "night", "classic"));
  city::City bare = high_street();
  bare.venues = {};
  const auto changed = [&](double zoom, int column) {
    const paint::Image with = paint::TilePainter(high_street()).paint(theme, zoom, column, 0);
    const paint::Image without = paint::TilePainter(bare).paint(theme, zoom, column, 0);
    geo::Box box_m;
    for (int i = 0; i < std::ssize(with.pixels); ++i) {
      const int row = i / paint::kTilePx;
      const Vec2 px{static_cast<float>(i % paint::kTilePx + column * paint::kTilePx), static_cast<float>(row)};
      if (with.pixels[i] != without.pixels[i]) box_m.add(px * static_cast<float>(paint::m_per_px(zoom)));
    }
    return box_m;
  };
  const geo::Box west = changed(4, -1);
  const geo::Box east = changed(4, 0);
  CHECK((west.max.x > -0.2F && east.min.x == 0));
  CHECK((west.min.x < -42 && east.max.x > 50));
  CHECK((west.min.y > 3.5F && west.max.y < 20));
  CHECK(changed(1, 0).empty());
}

}  // namespace
}  // namespace parisians::test
