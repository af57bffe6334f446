#include <set>
#include <utility>
#include "catch.hpp"
#include "drawn_city.hpp"
#include "market_town.hpp"
#include "parisians/sim/world.hpp"
#include "parisians/view/actors/bird_layer.hpp"
#include "parisians/view/actors/crowd_glow.hpp"
#include "parisians/view/actors/print_dimmer.hpp"
#include "parisians/view/actors/vehicle_layer.hpp"
#include "parisians/view/camera/director.hpp"
#include "parisians/view/map/theme_library.hpp"
#include "written_map.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;

TEST_CASE("The ground along a line is that of its cells, within a block or across several", "[crowd]") {
  const city::GroundMap& ground = market_town().ground;
  base::Random random(1);
  for (int line = 0; line < 2000; ++line) {
    const city::Point from = to_ground(ground.frame(), {random.between(-400, 400), random.between(-400, 400)});
    const city::Point to{from.x + static_cast<int>(random.below(40000)) - 20000,
                         from.y + static_cast<int>(random.below(16000)) - 8000};
    city::GroundSet expected;
    in_plain_sight(from, to, [&](city::Cell cell) {
      expected.add(ground.at(city::Level::top, cell));
      return true;
    });
    const city::GroundSet found = ground_along(ground, city::Level::top, from, to);
    REQUIRE((found.is_within(expected) && expected.is_within(found)));
  }
}

/// A proximity grid, and a walker at (10000, 12000) who asks it what lies to the east.
struct Street {
  void post(const sim::Leg& leg, uint32_t leader = 1) {
    std::vector<sim::ProximityGrid::Entry> entries;
    proximity.encode(leg, leader, entries);
    proximity.post(entries, leg.start);
  }
  /// When the walker, going east at 1 m/s from `start`, would come within 0.5 m of someone.
  float contact_s(sim::TimeMs start, city::Level level = city::Level::top) {
    const sim::Leg own{{10000, 12000}, {15000, 12000}, start, 10000, level};
    proximity.gather({own, 0, start}, own.from, own.to, 2, neighbours);
    return neighbours.contact_s({}, {1, 0}, {0.5F});
  }

  /// A bridge's deck covers the first columns of cells, up to just before the walker.
  const DrawnCity drawn{128, 128, all_of(city::Ground::pavement),
                        [](int x, int) { return x < 38 ? city::Ground::underpass : city::Ground::pavement; }};
  const float per_m = city::Point::kPerCell / kCellM;
  sim::ProximityGrid proximity{drawn.city.ground, 100, 0};
  sim::Neighbours neighbours;
};

TEST_CASE_METHOD(Street, "A leg is heeded until it ends, on any day", "[crowd]") {
  const sim::TimeMs now = GENERATE(sim::TimeMs{0}, (sim::TimeMs{1} << 32) - 61000);
  const auto six_m = static_cast<int32_t>(6 * per_m);
  post({{10000 + six_m, 12000}, {10000, 12000}, now, 6000});
  CHECK(contact_s(now) == Approx(2.75).margin(0.02));
  CHECK(contact_s(now + 7000) == sim::Neighbours::kNeverS);
  CHECK(proximity.walking_near({10000 + six_m / 2, 12000}, 0.8F, now + 3000));
  CHECK_FALSE(proximity.walking_near({10000 + six_m / 2, 12000}, 0.8F, now + 500));
}

TEST_CASE_METHOD(Street, "People on the two levels meet, except on a bridge and under it", "[crowd]") {
  const city::Level own = GENERATE(city::Level::top, city::Level::under);
  const city::Level theirs = GENERATE(city::Level::top, city::Level::under);
  SECTION("at the bridge") {
    post({{9500, 12000}, {9500, 12000}, 0, 9000, theirs});
    contact_s(0, own);
    CHECK(neighbours.size() == (own == theirs ? 1 : 0));
  }
  SECTION("beside it, or a whole block of the ground away") {
    const int32_t x = GENERATE(10500, 15900);
    post({{x, 12000}, {x + 600, 12000}, 0, 9000, theirs});
    contact_s(0, own);
    CHECK(neighbours.size() == 1);
  }
}

TEST_CASE_METHOD(Street, "A stranger is expected to stay where their leg ends, but not part of the way", "[crowd]") {
  const int32_t x = 10000 + static_cast<int32_t>(5 * per_m);
  SECTION("a leg that ends in the way") {
    post({{x, 11500}, {x, 12000}, 0, 1000});
    CHECK(contact_s(0) == Approx(4.5).margin(0.02));
  }
  SECTION("a long leg, one of whose parts ends there") {
    post({{x, 12000 - 3000}, {x, 12000 + 3000}, 0, 2000});
    CHECK(contact_s(0) == sim::Neighbours::kNeverS);
  }
  SECTION("a long leg whose middle is far off") {
    post({{x, 12000 + 18000}, {x, 12000}, 0, 3000});
    CHECK(contact_s(0) == Approx(4.5).margin(0.02));
  }
}

TEST_CASE_METHOD(Street, "Legs that are tried together meet strangers when each would alone", "[crowd]") {
  base::Random random(GENERATE(range(1, 20)));
  const auto near = [&] {
    return city::Point{10000, 12000}.moved(Vec2{random.between(-1, 6), random.between(-2, 2)} * per_m);
  };
  for (uint32_t leader = 1, count = 1 + random.below(60); leader <= count; ++leader) {
    const city::Point from = near();
    post({from, random.chance(0.3) ? from : near(), 0, static_cast<uint16_t>(600 + random.below(5000))}, leader);
  }
  contact_s(500);
  sim::Neighbours::Trials trials;
  for (; trials.count < 23; ++trials.count) {
    trials.east[trials.count] = random.between(0.1F, 1.5F);
    trials.south[trials.count] = random.between(-1, 1);
  }
  const sim::Neighbours::Room room{0.44F, 0.34F, {1, 0}};
  neighbours.find_contacts(trials, room);
  for (size_t i = 0; i < trials.count; ++i)
    REQUIRE(trials.contact_s[i] == neighbours.contact_s({}, {trials.east[i], trials.south[i]}, room));
}

TEST_CASE_METHOD(Street, "Nobody is in their own way, and a stand that is withdrawn is in nobody's", "[crowd]") {
  const sim::Leg stand{{12000, 12000}, {12000, 12000}, 0, 20000};
  post(stand, 0);
  CHECK(contact_s(500) == sim::Neighbours::kNeverS);
  post(stand, 7);
  CHECK(contact_s(500) < 5);
  std::vector<sim::ProximityGrid::Entry> entries;
  proximity.encode(stand, 7, entries);
  proximity.withdraw(entries, 450);
  CHECK(contact_s(500) == sim::Neighbours::kNeverS);
}

TEST_CASE_METHOD(Street, "A square forgets nobody, however it fills and empties", "[crowd]") {
  for (uint32_t number = 0; number < 300; ++number) {
    const city::Point at{10000 + static_cast<int32_t>(number) * 10, 12000};
    post({at, at, 0, static_cast<uint16_t>(number % 10 == 0 ? 60000 : 1000)}, number + 1);
  }
  for (sim::TimeMs now = 0; now < 50000; now += sim::kTickMs) proximity.sweep(now);
  contact_s(50000);
  CHECK(neighbours.size() == 30);
}

TEST_CASE("The parts of the crowd are together everyone out of doors", "[crowd]") {
  config::Settings settings = config::defaults();
  settings.walkers = 500;
  const sim::World world(market_town(), settings, 1);
  size_t outdoors = 0;
  for (uint32_t id = 0; id < 500; ++id)
    outdoors += world.walkers().view_of(id, 0).state < messages::WalkerState::indoors ? 1 : 0;
  messages::Snapshot seen;
  for (uint32_t part = 0; part < 7; ++part) {
    world.observe({.box = geo::Box::around({}, 999), .tracks = false, .crowd_part = part, .crowd_parts = 7}, seen);
    for (const messages::CrowdPoint& knot : seen.crowd) outdoors -= knot.people;
  }
  CHECK(outdoors == 0);
}

TEST_CASE("The streets glow with a great crowd within a second, deepest where it is thickest, and not with a few",
          "[crowd]") {
  const size_t in_view = GENERATE(size_t{1500}, size_t{100000});
  const view::Viewport viewport{0, 0, geo::kMapPixelM, {100, 100}};
  std::vector<uint32_t> pixels(size_t{100} * 100);
  view::SoftwareCanvas canvas;
  canvas.attach(pixels.data(), 100, 100, 100);
  paint::Theme theme;
  theme.accent = theme.specks = {255, 255, 255, 255};
  view::GroundCover cover;
  cover.add({{0, 0}, {100, 30}},
            {.cover = std::make_shared<std::vector<uint8_t>>(paint::kTilePx * paint::kTilePx, 255)});
  const std::array lettering{Vec2{50, 80}};
  view::CrowdGlow glow;
  const auto frames = [&](int count, bool is_wanted) {
    for (int frame = 0; frame < count; ++frame) {
      messages::ViewQuery query{.tracks = false};
      glow.fill_query(query, false);
      messages::Snapshot snapshot{.walkers_in_box = in_view};
      if (query.crowd_parts > 0) snapshot.crowd_part = query.crowd_part;
      if (snapshot.crowd_part == 3) snapshot.crowd = {{{-30, 0}, 20}, {{30, 0}, 4}, {{0, 30}, 20}, {{0, -30}, 20}};
      std::ranges::fill(pixels, 0);
      glow.draw(canvas, viewport, snapshot, theme, {lettering, cover}, is_wanted, 1.0 / 60);
    }
  };
  const auto light = [&](size_t x, size_t y) { return pixels[100 * y + x] & 255U; };
  frames(60, true);
  REQUIRE((light(20, 50) > 0) == (in_view > 2000));
  if (in_view < 2000) return;
  CHECK(light(20, 50) > light(80, 50));
  CHECK(light(20, 50) > light(21, 50));
  CHECK(light(50, 50) + light(50, 80) + light(50, 20) == 0);  // Nobody, lettering, and a landmark.
  frames(90, false);
  CHECK(light(20, 50) == 0);
}

TEST_CASE("Prints pale under a tree, over lettering and in a heap, and nowhere else", "[crowd]") {
  WrittenMap map;
  map.way({{-200, 40}, {200, 40}}, "highway=footway");
  map.point({-20, 0}, "natural=tree");
  const BakedCity baked(map);
  view::PrintDimmer shade(baked.city.features.scales[0]);
  const view::Viewport viewport{0, 0, 4, {600, 400}};
  shade.begin_frame(viewport, 14, {}, std::array{Vec2{400, 100}}, true);
  shade.lay({400, 200}, 1);
  for (int print = 0; print < 12; ++print) shade.lay({500, 200}, 1);
  CHECK(shade.opacity_at({400, 200}) > 0.85);
  for (const Vec2 px : {viewport.to_screen({-20, 0}), Vec2{400, 100}, Vec2{500, 200}})
    CHECK(shade.opacity_at(px) < 0.4);
}

/// How much ink a layer puts on white paper for one actor in the middle of the screen, after two seconds there.
template <class Layer, class View>
double ink_of_actor(const View& actor, bool is_on_label) {
  const view::Viewport viewport{0, 0, 4, {100, 100}};
  messages::Snapshot snapshot;
  snapshot.all<View>().push_back(actor);
  view::PrintDimmer dimmer(market_town().features.scales[0]);
  const std::vector<Vec2> lettering(is_on_label ? 1 : 0, viewport.to_screen({}));
  dimmer.begin_frame(viewport, 14, {}, lettering, false);
  const view::ThemeHandle theme = view::ThemeLibrary({assets() / "themes"}).load("parchment");
  std::vector<uint32_t> pixels(size_t{100} * 100);
  view::SoftwareCanvas canvas;
  canvas.attach(pixels.data(), 100, 100, 100);
  Layer layer;
  for (int frame = 0; frame < 20; ++frame) {
    std::ranges::fill(pixels, 0xFFFFFFU);
    layer.draw({canvas, viewport, snapshot, *theme, dimmer, {}, {}, 0.1});
    layer.draw_aloft({canvas, viewport, snapshot, *theme, dimmer, {}, {}, 0.1});
  }
  double ink = 0;
  for (const uint32_t pixel : pixels) ink += 255 - (pixel & 255U);
  return ink;
}

template <class Layer, class View>
double share_left_on_label(const View& actor) {
  return ink_of_actor<Layer>(actor, true) / ink_of_actor<Layer>(actor, false);
}

TEST_CASE("A bird at rest lets a label show through, and one on the move does not", "[crowd]") {
  messages::BirdView bird{.facing = {1, 0}};
  CHECK(share_left_on_label<view::BirdLayer>(bird) < 0.6);
  bird.height_m = 2;
  CHECK(share_left_on_label<view::BirdLayer>(bird) == 1);
}

TEST_CASE("Traffic passes under the name of its street", "[crowd]") {
  const BakedCity baked(WrittenMap().way({{0, 40}, {118, 40}}, "highway=primary|name=Rue Haute"), 200);
  paint::Theme theme = *view::ThemeLibrary({assets() / "themes"}).load(GENERATE("parchment", "relief"));
  theme.lettering = {255, 0, 0, 255};
  view::Texture tile{paint::TilePainter(baked.city).paint(theme, 4, 0, 0), {}};
  // A tile is stretched while the camera zooms.
  const double stretch = GENERATE(1.0, 1.3);
  const view::Viewport viewport{60, 40, 4 * stretch, {600, 200}};
  const geo::Box box = geo::Box::around(viewport.to_screen({60, 60}), static_cast<float>(stretch * paint::kTilePx / 2));
  messages::Snapshot snapshot;
  snapshot.all<messages::VehicleView>().push_back(
      {.kind = messages::VehicleView::Kind::bus, .at = {59, 40}, .facing = {1, 0}, .length_m = 12});
  const auto red_left = [&](float overlay_opacity) {
    std::vector<uint32_t> pixels(size_t{600} * 200);
    view::SoftwareCanvas canvas;
    canvas.attach(pixels.data(), 600, 200, 600);
    const auto count_red = [&] {
      return std::ranges::count_if(pixels,
                                   [](uint32_t pixel) { return (pixel >> 16U & 255U) > (pixel >> 8U & 255U) + 160; });
    };
    canvas.draw_tile(tile, box, viewport.screen(), 1);
    const auto before = static_cast<double>(count_red());
    view::LetteringOverlay overlay;
    overlay.add(box, tile.image, overlay_opacity);
    view::VehicleLayer(overlay).draw(
        {canvas, viewport, snapshot, theme, view::PrintDimmer(baked.city.features.scales[0]), {}, {}, 0.1});
    return static_cast<double>(count_red()) / before;
  };
  CHECK(red_left(0) < 0.5);
  CHECK(red_left(1) == Approx(1).margin(0.03));
}

TEST_CASE("The tour's first three minutes show a queue, a crossing, a flock taking off and the whole city", "[crowd]") {
  config::Settings settings = config::defaults();
  settings.walkers = 400;
  settings.birds = 0;
  settings.threads = 1;
  const city::City& city = market_town();
  sim::World world(city, settings, 1);
  world.submit(messages::AddBirds{city.about.home_m + Vec2{30, 6}, 25});
  view::Camera camera(city.about.extent, city.about.home_m, 4, {1920, 1080});
  view::Director director(city, settings, camera, 1);
  messages::Snapshot snapshot;
  std::set<std::string> seen;
  std::set<uint32_t> resting;
  for (int frame = 0; frame < 1800; ++frame) {
    world.run_until(world.now() + 200);
    const view::Viewport& viewport = camera.viewport();
    world.observe({.box = viewport.box_m().grown(32),
                   .time_ms = world.now(),
                   .tracks = viewport.zoom > 1,
                   .chosen = director.followed()},
                  snapshot);
    director.update(snapshot, 0.1);
    camera.update(0.1);
    if (viewport.zoom == camera.whole_city_zoom()) seen.insert("city");
    const auto is_close = [&](Vec2 at) { return viewport.zoom == 8 && distance(at, viewport.centre()) < 25; };
    for (const messages::WalkerView& walker : snapshot.walkers) {
      if (is_close(walker.at) && walker.stance == messages::Stance::queuing) seen.insert("queue");
      if (is_close(walker.at) && city.ground.at(walker.at) == city::Ground::crossing) seen.insert("crossing");
    }
    const std::set<uint32_t> before = std::exchange(resting, {});
    for (const messages::BirdView& bird : snapshot.all<messages::BirdView>()) {
      if (bird.state <= messages::BirdView::State::pecking) resting.insert(bird.id);
      if (before.contains(bird.id) && !resting.contains(bird.id) && is_close(bird.at)) seen.insert("flock");
    }
  }
  CHECK(seen == std::set<std::string>{"city", "crossing", "flock", "queue"});
}

}  // namespace
}  // namespace parisians::test
