#include <set>

#include "catch.hpp"
#include "parisians/paint/model.hpp"
#include "parisians/view/map/ground_cover.hpp"
#include "parisians/view/map/theme_library.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;

/// The theme without what would blur a measurement, and without Paris's landmarks, among which the test maps lie.
paint::Theme bare_relief(const std::string& name = "relief") {
  paint::Theme theme = *view::ThemeLibrary({assets() / "themes"}).load(name);
  theme.grain = 0;
  theme.stain = theme.lettering = theme.halo = theme.tree = {};
  theme.models = nullptr;
  return theme;
}

/// The tile south-east of a city's centre, read in metres.
class ReliefTile {
 public:
  ReliefTile(const city::City& city, const paint::Theme& theme, double zoom = 4)
      : px_per_m_(static_cast<float>(1 / paint::m_per_px(zoom))),
        tile_(paint::TilePainter(city).paint(theme, zoom, 0, 0)) {
    cover_.add({{}, {paint::kTilePx, paint::kTilePx}}, tile_);
  }

  [[nodiscard]] uint32_t pixel(Vec2 at) const {
    return tile_.pixels.at(static_cast<size_t>(at.y * px_per_m_) * paint::kTilePx +
                           static_cast<size_t>(at.x * px_per_m_));
  }
  /// The mean of the green channel over a box.
  [[nodiscard]] double lightness(const geo::Box& box) const {
    double sum = 0;
    for (int i = 0; i < 400; ++i)
      sum += pixel(box.min + Vec2{box.size().x * (i % 20) / 20, box.size().y * i / 400}) >> 8U & 255U;
    return sum / 400;
  }
  [[nodiscard]] bool is_hidden(Vec2 at, view::GroundCover::Level level = {}) const {
    return cover_.clear_at(at * px_per_m_, level) < 0.5F;
  }
  /// The northmost place on the line x = `x_m` that is hidden.
  [[nodiscard]] float top_m(float x_m) const {
    float y_m = 0;
    while (y_m < 119 && !is_hidden({x_m, y_m})) y_m += 0.1F;
    return y_m;
  }
  [[nodiscard]] const std::vector<uint32_t>& pixels() const { return tile_.pixels; }

 private:
  float px_per_m_;
  paint::Image tile_;
  view::GroundCover cover_;
};

WrittenMap far_street() { return WrittenMap().way({{-150, -100}, {150, -100}}, "highway=residential"); }
BakedCity lone_house(const std::string& tags) {
  return BakedCity(far_street().area(rectangle(40, 60, 70, 74), tags), 200);
}

paint::Theme lit_from(double azimuth_deg, double height_deg) {
  paint::Theme theme = bare_relief();
  theme.light = paint::Light::of({height_deg, azimuth_deg}, 12);
  theme.light.warmth = 0;
  return theme;
}

}  // namespace

TEST_CASE("A house rises over its own yard, and never over the street behind it", "[relief]") {
  const std::string house = "building=yes|height=20";
  CHECK(ReliefTile(lone_house(house).city, bare_relief()).top_m(55) < 54);
  // Another house stands close behind the street, and must not be painted over either.
  const auto street = [&](const std::string& south) {
    return BakedCity(far_street()
                         .way({{-100, 57}, {150, 57}}, "highway=pedestrian|width=6")
                         .area(rectangle(40, 60, 70, 74), south)
                         .area(rectangle(40, 40, 70, 54), house),
                     200);
  };
  const ReliefTile tall(street("building=yes|height=36").city, lit_from(0, 80));
  for (const float y_m : {54.6F, 57.0F, 59.2F}) CHECK_FALSE(tall.is_hidden({55, y_m}));
  CHECK(tall.is_hidden({55, 61}));
  const geo::Box facade{{42, 49}, {68, 53}};
  CHECK(tall.lightness(facade) == ReliefTile(street("building=yes|height=6").city, lit_from(0, 80)).lightness(facade));
}

TEST_CASE("A wing whose wall is seen nearly edge on cuts no slit in the roof behind it", "[relief]") {
  const BakedCity baked(far_street()
                            .area(rectangle(20, 20, 100, 110), "highway=pedestrian|area=yes")
                            .area({{40, 40}, {80, 40}, {80, 60}, {60, 60}, {60.4F, 75}, {50, 75}, {50, 60}, {40, 60}},
                                  "building=yes|height=18"),
                        200);
  const ReliefTile tile(baked.city, bare_relief());
  for (int step = 0; step < 30; ++step) CHECK(tile.top_m(59 + step * 0.1F) < 41);
  const geo::Box slit{{60, 48}, {60.3F, 50}};
  CHECK(tile.lightness(slit) == Approx(tile.lightness({{62, 48}, {66, 50}})).margin(12));
}

TEST_CASE("Houses hide little of a town's pavement, however the sheet is flipped", "[relief]") {
  paint::Theme theme = bare_relief();
  theme.flip_across = GENERATE(false, true);
  theme.flip_down = GENERATE(false, true);
  const ReliefTile tile(slanted_town(), theme, 2);
  std::map<city::Ground, std::pair<double, double>> cells;
  for (int i = 0; i < 230 * 230; ++i) {
    const Vec2 at{static_cast<float>(i % 230), std::floor(i / 230.0F)};
    auto& [all, hidden] = cells[slanted_town().ground.at(theme.mirrored(at))];
    ++all;
    hidden += tile.is_hidden(at) ? 1 : 0;
  }
  const auto [pavement, hidden_pavement] = cells[city::Ground::pavement];
  const auto [built, hidden_built] = cells[city::Ground::building];
  REQUIRE(std::min(pavement, built) > 500);
  CHECK(hidden_pavement / pavement < 0.08);
  CHECK(hidden_built / built > 0.97);
}

TEST_CASE("A shadow falls away from the sun, and lengthens as it sinks", "[relief]") {
  const BakedCity baked = lone_house("building=yes|height=20");
  const geo::Box west{{34, 66}, {38, 70}};
  const geo::Box east{{72, 66}, {76, 70}};
  const geo::Box far_east{{86, 66}, {90, 70}};
  const ReliefTile morning(baked.city, lit_from(90, 40));
  const ReliefTile afternoon(baked.city, lit_from(270, 40));
  CHECK(morning.lightness(west) < afternoon.lightness(west) - 15);
  CHECK(afternoon.lightness(east) < morning.lightness(east) - 15);
  CHECK(ReliefTile(baked.city, lit_from(270, 15)).lightness(far_east) < afternoon.lightness(far_east) - 15);
  const geo::Box facade{{42, 69}, {68, 73}};
  CHECK(ReliefTile(baked.city, lit_from(0, 30)).lightness(facade) <
        ReliefTile(baked.city, lit_from(180, 30)).lightness(facade) - 20);
}

TEST_CASE("Windows go out as the night goes on, and none comes on again", "[relief]") {
  const auto lit_at = [&](double hour) {
    paint::Theme theme = bare_relief("relief-night");
    theme.lamps = theme.windows = {0, 255, 0, 255};
    theme.light = paint::Light::of({-20, 0}, hour);
    const ReliefTile tile(lone_house("building=yes|height=24").city, theme);
    std::set<size_t> lit;
    for (size_t i = 0; i < tile.pixels().size(); ++i) {
      if ((tile.pixels()[i] & 0xFFFFFFU) == 0x00FF00U) lit.insert(i);
    }
    return lit;
  };
  const std::set<size_t> evening = lit_at(21);
  const std::set<size_t> midnight = lit_at(0);
  CHECK(evening.size() > 1.5 * midnight.size());
  CHECK(midnight.size() > 2 * lit_at(3).size());
  CHECK(std::ranges::includes(evening, midnight));
}

TEST_CASE("Each tagged roof has a shape of its own, and takes its tagged colour", "[relief]") {
  std::set<std::vector<uint32_t>> pictures;
  const std::array shapes{"flat",  "gabled",    "hipped", "mansard", "skillion",
                          "round", "pyramidal", "dome",   "onion",   "cone"};
  for (const std::string shape : shapes) {
    const ReliefTile tile(lone_house("building=yes|building:levels=3|roof:colour=#0000ff|roof:shape=" + shape).city,
                          bare_relief());
    CAPTURE(shape);
    const uint32_t roof = tile.pixel({54, 64});
    CHECK((roof & 255U) > (roof >> 16U & 255U) + 60);
    pictures.insert(tile.pixels());
  }
  CHECK(pictures.size() == shapes.size());
}

TEST_CASE("A church has a steeple at its west end, and a part rises from its building", "[relief]") {
  const ReliefTile church(lone_house("building=church").city, bare_relief());
  CHECK(church.top_m(42.3F) < church.top_m(66) - 6);
  const BakedCity parts(far_street()
                            .area(rectangle(40, 60, 70, 74), "building=yes|height=8")
                            .area(rectangle(60, 62, 68, 70), "building:part=yes|height=70"),
                        200);
  const ReliefTile tower(parts.city, bare_relief());
  CHECK(tower.top_m(64) < tower.top_m(45) - 20);
}

TEST_CASE("A house of another faith has no steeple, whether its tags or its name say so", "[relief]") {
  const std::string faith = GENERATE("religion=jewish", "name=Grande Mosquée");
  const ReliefTile tile(lone_house("building=yes|amenity=place_of_worship|" + faith).city, bare_relief());
  CHECK(tile.top_m(42.3F) > tile.top_m(66) - 3);
}

TEST_CASE("A tower has the same windows above a low neighbour as it has alone", "[relief]") {
  const auto tower = [] { return far_street().area(rectangle(40, 60, 70, 74), "building=yes|height=90"); };
  const ReliefTile alone(BakedCity(tower(), 200).city, bare_relief());
  const ReliefTile adjoined(BakedCity(tower().area(rectangle(40, 74, 70, 90), "building=yes|height=7"), 200).city,
                            bare_relief());
  const geo::Box upper_storeys{{42, 40}, {68, 60}};
  CHECK(adjoined.lightness(upper_storeys) == Approx(alone.lightness(upper_storeys)).margin(2));
}

TEST_CASE("A tree's crown hides the ground behind its trunk", "[relief]") {
  paint::Theme theme = bare_relief();
  theme.tree = {0, 200, 0, 255};
  const ReliefTile tile(BakedCity(far_street().point({50, 50}, "natural=tree"), 200).city, theme);
  CHECK(tile.is_hidden({50, 46}));
  CHECK_FALSE(tile.is_hidden({51.5F, 49.7F}));
  CHECK_FALSE(tile.is_hidden({50, 51}));
}

TEST_CASE("No tree stands behind the name of a park", "[relief]") {
  const auto tile_of = [](const std::string& tags) {
    WrittenMap map = far_street().area(rectangle(20, 20, 100, 100), tags);
    map.point({60, 64}, "natural=tree").point({60, 90}, "natural=tree");
    paint::Theme theme = bare_relief();
    theme.tree = {0, 255, 0, 255};
    return ReliefTile(BakedCity(map, 200).city, theme);
  };
  CHECK(tile_of("leisure=park").is_hidden({60, 60}));
  const ReliefTile named = tile_of("leisure=park|name=Jardin Clos");
  CHECK_FALSE(named.is_hidden({60, 60}));
  CHECK(named.is_hidden({60, 86}));
}

TEST_CASE("A viaduct hides the ground beneath it but not its trains, and has a girder to its south", "[relief]") {
  const BakedCity baked(far_street().way({{10, 50}, {110, 50}}, "railway=subway|bridge=viaduct"), 200);
  const ReliefTile tile(baked.city, bare_relief());
  CHECK(tile.is_hidden({60, 50}));
  CHECK_FALSE(tile.is_hidden({60, 50}, view::GroundCover::Level::viaduct));
  CHECK_FALSE(tile.is_hidden({60, 45}));
  CHECK(tile.lightness({{20, 52.6F}, {100, 53.4F}}) < tile.lightness({{20, 46}, {100, 47}}) - 30);
}

TEST_CASE("A quay's wall and a bridge's arches hang over the water to their south", "[relief]") {
  const BakedCity baked(far_street()
                            .area(rectangle(20, 30, 90, 190), "natural=water")
                            .way({{0, 70}, {110, 70}}, "highway=footway|bridge=yes|width=8"),
                        200);
  paint::Theme theme = bare_relief();
  theme.relief.stone = {255, 0, 0, 255};
  const ReliefTile tile(baked.city, theme);
  const auto is_stone = [&](Vec2 at) { return (tile.pixel(at) >> 16U & 255U) > (tile.pixel(at) & 255U) + 90; };
  CHECK(is_stone({50.2F, 31}));
  CHECK_FALSE(is_stone({50, 64}));
  int piers = 0;
  for (int x = 26; x < 84; ++x) piers += is_stone({x + 0.0F, 78}) && !is_stone({x + 1.0F, 78}) ? 1 : 0;
  CHECK(piers == 2);
}

TEST_CASE("A bridge has no pier where boats pass", "[relief]") {
  const BakedCity baked(far_street()
                            .area(rectangle(20, -600, 90, 600), "natural=water")
                            .way({{0, 70}, {110, 70}}, "highway=footway|bridge=yes|width=8"),
                        400);
  paint::Theme theme = bare_relief();
  theme.relief.stone = {255, 0, 0, 255};
  const ReliefTile tile(baked.city, theme);
  int passages = 0;
  for (const city::PathStep& step : baked.city.transit.steps) {
    if (std::abs(step.at.y - 74) > 1.25F) continue;
    ++passages;
    for (const float aside_m : {-2.0F, 0.0F, 2.0F}) {
      const uint32_t pixel = tile.pixel({step.at.x + aside_m, 78.5F});
      CHECK((pixel >> 16U & 255U) <= (pixel & 255U) + 90);
    }
  }
  CHECK(passages >= 2);
}

TEST_CASE("A low sun warms the land, and leaves the water cool", "[relief]") {
  const BakedCity baked(far_street().area(rectangle(20, 20, 110, 110), "natural=water"), 200);
  const auto blue_at = [&](Vec2 at, float warmth) {
    paint::Theme theme = bare_relief();
    theme.light.warmth = warmth;
    return static_cast<int>(ReliefTile(baked.city, theme).pixel(at) & 255U);
  };
  CHECK(blue_at({8, 8}, 1) < blue_at({8, 8}, 0) - 25);
  CHECK(blue_at({65, 65}, 1) > blue_at({65, 65}, 0) - 8);
}

TEST_CASE("A model replaces its building, stands freely, and is enlarged from far out", "[relief]") {
  const TempFolder folder;
  const geo::LatLon place = geo::Projection(WrittenMap::kCentre).to_globe({55, 67});
  const std::array files{
      folder.write("mine.txt", "model Mast\nat " + std::to_string(place.lat) + "," + std::to_string(place.lon) +
                                   " 0\nrise 1\nprominence 0.5\nsite -20/-20 20/20\nbox stone 0 40 -3/-3 3/3\n")};
  paint::Theme theme = bare_relief();
  theme.models = std::make_shared<std::vector<paint::Model>>(paint::read_models(files));
  const BakedCity baked = lone_house("building=yes");
  const ReliefTile near(baked.city, theme);
  CHECK(near.top_m(55) == Approx(24).margin(0.6));
  CHECK_FALSE(near.is_hidden({45, 67}));
  CHECK(ReliefTile(baked.city, theme, 0.25).top_m(55) < 10);
  // Where the map has no building, it is of another time or place.
  CHECK_FALSE(ReliefTile(BakedCity(far_street(), 200).city, theme).is_hidden({55, 40}));
}

TEST_CASE("Each of Paris's models can be drawn, near and far", "[relief]") {
  const std::array files{assets() / "models" / "paris.txt"};
  const std::vector<paint::Model> models = paint::read_models(files);
  CHECK(models.size() >= 20);
  const BakedCity baked(far_street(), 400);
  paint::TilePainter painter(baked.city);
  for (paint::Model model : models) {
    CAPTURE(model.names[0]);
    model.at = baked.city.projection.to_globe({250, 220});
    model.sites.clear();
    paint::Theme theme = bare_relief();
    theme.models = std::make_shared<std::vector<paint::Model>>(1, model);
    const paint::Image tile = painter.paint(theme, model.prominence > 1 ? 0.25 : 1, 0, 0);
    CHECK(std::ranges::count(*tile.cover, 255) > 10);
  }
}

TEST_CASE("A bakery that a church hides leaves no sign on the church's roof", "[relief]") {
  const auto has_sign = [](const std::string& in_front) {
    const BakedCity baked(WrittenMap()
                              .way({{-100, 57}, {150, 57}}, "highway=pedestrian|width=6")
                              .area(rectangle(40, 40, 70, 54), "building=yes")
                              .point({55, 52}, "shop=bakery|name=Au Levain")
                              .area(rectangle(30, 60, 80, 90), in_front),
                          200);
    paint::Theme theme = bare_relief();
    theme.lettering = theme.halo = {0, 0, 255, 255};
    const ReliefTile tile(baked.city, theme);
    return std::ranges::any_of(tile.pixels(), [](uint32_t pixel) { return (pixel & 0xFFFFFFU) == 0x0000FFU; });
  };
  CHECK(has_sign("building=yes"));
  CHECK_FALSE(has_sign("building=church"));
}

TEST_CASE("The halo round a name grows with the lettering, as on a poster", "[relief]") {
  const BakedCity baked(WrittenMap().way({{10, 30}, {110, 30}}, "highway=residential|name=Rue Haute"), 200);
  const auto halo_over_ink = [&](float scale) {
    paint::Theme theme = bare_relief();
    theme.scale = scale;
    theme.lettering = {0, 0, 255, 255};
    theme.halo = {255, 0, 0, 255};
    double ink = 0;
    double halo = 0;
    paint::TilePainter painter(baked.city);
    for (int column = 0; column < static_cast<int>(scale); ++column) {
      for (const uint32_t pixel : painter.paint(theme, 4 * scale, column, 0).pixels) {
        if ((pixel >> 8U & 255U) > 20) continue;
        ink += pixel & 255U;
        halo += pixel >> 16U & 255U;
      }
    }
    REQUIRE(ink > 0);
    return halo / ink;
  };
  CHECK(halo_over_ink(3) > 0.7 * halo_over_ink(1));
}

}  // namespace parisians::test
