#include <atomic>
#include <future>

#include "catch.hpp"
#include "parisians/paint/tiles.hpp"
#include "parisians/view/map/map_layer.hpp"

namespace parisians::test {
namespace {

using view::MapCoverage;
using view::TileKey;
using view::TileStreamer;
using Columns = std::vector<int>;

constexpr size_t kTileBytes = size_t{4} * paint::kTilePx * paint::kTilePx;

/// A streamer with no threads, whose queue the test advances by hand.
struct Queue {
  explicit Queue(size_t most_tiles) : tiles({}, 0, most_tiles * kTileBytes) {}

  [[nodiscard]] TileKey key(int column) const { return {{theme, 4}, column, 0}; }
  void want(const Columns& columns, size_t needed) {
    std::vector<TileKey> keys;
    for (const int column : columns) keys.push_back(key(column));
    tiles.want(keys, needed);
  }
  /// Returns the columns that were painted, in order.
  Columns paint(size_t most = SIZE_MAX) {
    Columns painted;
    const auto painter = [&](const TileKey& job) {
      painted.push_back(job.column);
      return paint::Image{1, 1, {0}};
    };
    while (painted.size() < most && tiles.paint_next(painter)) continue;
    return painted;
  }
  Columns fetch(const Columns& columns, size_t needed) {
    want(columns, needed);
    Columns painted = paint();
    tiles.collect(SIZE_MAX);
    return painted;
  }

  view::ThemeHandle theme = std::make_shared<paint::Theme>();
  TileStreamer tiles;
};

TEST_CASE("Tiles are painted once, the most urgent first, and not when they are no longer wanted", "[streamer]") {
  Queue queue(10);
  queue.want({3, 1, 3, 2, 4}, 5);
  CHECK(queue.paint(2) == Columns{3, 1});
  CHECK(queue.tiles.find(queue.key(3)) == nullptr);
  CHECK(queue.fetch({5, 3, 1, 2}, 4) == Columns{5, 2});
  CHECK(queue.tiles.find(queue.key(3)) != nullptr);
  CHECK(queue.fetch({1, 2, 3}, 3).empty());
}

TEST_CASE("The cache keeps to its bytes, and lets go of what was used longest ago", "[streamer]") {
  Queue queue(4);
  queue.fetch({0}, 1);
  for (int column = 1; column < 30; ++column) {
    REQUIRE(queue.tiles.find(queue.key(0)) != nullptr);
    queue.fetch({column}, 1);
    REQUIRE(queue.tiles.bytes() <= 4 * kTileBytes);
  }
  CHECK(queue.fetch({0, 27, 28, 29}, 4).empty());
}

TEST_CASE("What the screen needs is kept over the bound, and what might be needed is not", "[streamer]") {
  Queue queue(2);
  CHECK(queue.fetch({1, 2, 3, 4, 5}, 3) == Columns{1, 2, 3});
  CHECK(queue.tiles.bytes() == 3 * kTileBytes);
  CHECK(queue.fetch({1, 2, 3, 4, 5}, 3).empty());
  CHECK(queue.fetch({1, 4, 5}, 1) == Columns{4});
  CHECK(queue.tiles.bytes() == 2 * kTileBytes);
}

TEST_CASE("Room is made for the tiles that are on their way to the cache", "[streamer]") {
  Queue queue(4);
  queue.fetch({1, 2, 3, 4}, 4);
  queue.want({5, 6, 7}, 3);
  queue.paint();
  queue.tiles.collect(1);
  CHECK(queue.tiles.bytes() == 2 * kTileBytes);
  queue.tiles.collect(2);
  CHECK(queue.fetch({4, 5, 6, 7}, 4).empty());
}

TEST_CASE("An idle thread lets go of its painter, and makes another for the next tile", "[streamer]") {
  std::array<std::promise<void>, 2> dropped;
  size_t drops = 0;
  const auto make_painter = [&]() -> TileStreamer::Paint {
    const std::shared_ptr<void> scratch(nullptr, [&](void*) { dropped.at(drops++).set_value(); });
    return [scratch](const TileKey&) { return paint::Image{1, 1, {0}}; };
  };
  TileStreamer tiles(make_painter, 1, 50 * kTileBytes, 0.01);
  for (const int column : {0, 1}) {
    const std::future<void> drop = dropped.at(column).get_future();
    tiles.want({{{nullptr, 1}, column, 0}}, 1);
    tiles.wait();
    REQUIRE(drop.wait_for(std::chrono::minutes(1)) == std::future_status::ready);
  }
}

TEST_CASE("Threads deliver each tile once, under its own key", "[streamer]") {
  std::atomic<int> painted = 0;
  const TileStreamer::Paint painter = [&](const TileKey& key) {
    ++painted;
    return paint::Image{1, 1, {static_cast<uint32_t>(key.column)}};
  };
  TileStreamer tiles([&] { return TileStreamer::Paint(painter); }, 3, 50 * kTileBytes);
  std::vector<TileKey> keys;
  for (int column = 0; column < 50; ++column) {
    keys.push_back({{nullptr, 1}, column, 0});
    tiles.want(keys, keys.size());
  }
  tiles.wait();
  CHECK(painted == 50);
  for (const TileKey& key : keys) CHECK(tiles.find(key)->image.pixels[0] == static_cast<uint32_t>(key.column));
}

TEST_CASE("A painter that throws loses one tile, and the rest get a new painter", "[streamer]") {
  std::atomic<int> painters = 0;
  const auto make_painter = [&]() -> TileStreamer::Paint {
    ++painters;
    return [](const TileKey& key) {
      if (key.column == 0) throw std::length_error("too many trees");
      return paint::Image{1, 1, {0}};
    };
  };
  TileStreamer tiles(make_painter, 1, 50 * kTileBytes);
  const TileKey bad{{nullptr, 1}, 0, 0};
  const TileKey good{{nullptr, 1}, 1, 0};
  tiles.want({bad}, 1);
  CHECK_THROWS_WITH(tiles.wait(), mentions("too many trees"));
  CHECK_THAT(tiles.fault(), mentions("could not be painted"));
  tiles.want({good}, 1);
  tiles.wait();
  CHECK((tiles.has(good) && !tiles.has(bad)));
  CHECK(tiles.fault().empty());
  CHECK(painters == 2);
}

TEST_CASE("A tile that has failed is not tried again in every frame", "[streamer]") {
  Queue queue(4);
  queue.want({1, 2}, 2);
  queue.tiles.paint_next([](const TileKey&) -> paint::Image { throw std::bad_alloc(); });
  CHECK(queue.fetch({1, 2}, 2) == Columns{2});
  CHECK_FALSE(queue.tiles.fault().empty());
}

/// A small screen over flat tiles, whose blue tells their zoom and whose red their theme.
struct Wall {
  static constexpr int kSidePx = 64;

  static uint32_t colour_of(const view::Sheet& sheet) {
    return uint32_t{sheet.theme->paper.r} << 16U | static_cast<uint32_t>(geo::round_int(sheet.zoom * 16));
  }

  MapCoverage frame(size_t tiles_painted) {
    constexpr double kFrameS = 0.1;
    const auto flat = [](const TileKey& key) {
      return paint::Image{paint::kTilePx, paint::kTilePx, std::vector(kTileBytes / 4, colour_of(key.sheet))};
    };
    while (tiles_painted-- > 0 && tiles.paint_next(flat)) continue;
    camera.update(kFrameS * (waits ? map.camera_rate() : 1));
    map.plan(camera, theme, kFrameS);
    view::SoftwareCanvas canvas;
    canvas.attach(pixels.data(), kSidePx, kSidePx, kSidePx);
    return map.draw(canvas, camera.viewport().snapped());
  }
  void settle() {
    for (int i = 0; i < 25; ++i) frame(2);
  }
  [[nodiscard]] bool shows(const view::Sheet& sheet) const {
    return std::all_of(pixels.begin(), pixels.end(), [&](uint32_t px) { return (px & 0xFFFFFFU) == colour_of(sheet); });
  }

  view::ThemeHandle theme = std::make_shared<paint::Theme>();
  TileStreamer tiles{{}, 0, 16 * kTileBytes};
  view::MapLayer map{tiles};
  view::Camera camera{city::Extent::disc(6000), {60, 60}, 4, {kSidePx, kSidePx}};
  std::vector<uint32_t> pixels = std::vector<uint32_t>(size_t{kSidePx} * kSidePx);
  bool waits = false;
};

TEST_CASE_METHOD(Wall, "A frame never waits: a coarser tile stands in until the right one comes", "[streamer]") {
  CHECK(frame(0) == MapCoverage::holed);
  CHECK_FALSE(map.has_map());
  CHECK(frame(5) == MapCoverage::whole);
  CHECK((map.has_map() && shows({theme, 4})));
  settle();
  camera.drag({-paint::kTilePx, 0});
  CHECK(frame(0) == MapCoverage::whole);
  CHECK(shows({theme, 1}));
  frame(1);
  CHECK(shows({theme, 4}));
}

TEST_CASE_METHOD(Wall, "The first view shows before the base is painted, and a leap from it waits", "[streamer]") {
  frame(0);
  CHECK(frame(1) == MapCoverage::whole);
  CHECK((map.has_map() && shows({theme, 4})));
  camera.drag({-paint::kTilePx, 0});
  frame(0);
  CHECK_FALSE(map.has_map());
  frame(4);
  CHECK(frame(0) != MapCoverage::holed);
  CHECK(map.has_map());
}

TEST_CASE_METHOD(Wall, "Nothing but the first view is painted until that view is shown", "[streamer]") {
  frame(0);
  frame(SIZE_MAX);
  CHECK(tiles.bytes() == kTileBytes);
  settle();
  CHECK(tiles.bytes() >= 5 * kTileBytes);
}

TEST_CASE_METHOD(Wall, "A first view whose edge lies on the edge of a tile is shown", "[streamer]") {
  const auto half_m = static_cast<float>(kSidePx / 2.0 * paint::m_per_px(4));
  camera = view::Camera(city::Extent::disc(6000), {half_m, half_m}, 4, {kSidePx, kSidePx});
  frame(0);
  frame(SIZE_MAX);
  CHECK(map.has_map());
}

TEST_CASE_METHOD(Wall, "A far view at rest holds no margin that it does not show", "[streamer]") {
  camera = view::Camera(city::Extent::disc(6000), {0, 0}, 1.0 / 16, {kSidePx, kSidePx});
  camera.drag(camera.viewport().size / 2 - camera.viewport().to_screen({5900, 0}));
  settle();
  CHECK(tiles.bytes() == 4 * kTileBytes);
}

TEST_CASE_METHOD(Wall, "Wherever a viewer leaps, and whatever the cache has dropped, the base is there", "[streamer]") {
  settle();
  for (int leap = 0; leap < 20; ++leap) {
    const auto turn = static_cast<float>(leap);
    camera.drag(camera.viewport().size / 2 -
                camera.viewport().to_screen({5000 * std::cos(turn), 5000 * std::sin(turn)}));
    REQUIRE(frame(0) == MapCoverage::coarse);
    REQUIRE(shows({theme, 1.0 / 16}));
    for (int i = 0; i < 3; ++i) frame(2);
  }
}

TEST_CASE_METHOD(Wall, "A flight that waits for slow painters arrives, and never shows a blur", "[streamer]") {
  settle();
  waits = GENERATE(false, true);
  camera.fly_to({4000, -3000}, 8, 1);
  int blurred = 0;
  for (int i = 0; camera.is_flying(); ++i) {
    REQUIRE(i < 5000);
    blurred += frame(i % 40 == 39 ? 1 : 0) == MapCoverage::whole ? 0 : 1;
  }
  CHECK((blurred == 0) == waits);
}

TEST_CASE_METHOD(Wall, "Flights arrive, with no blur, on a screen so wide that its view fills the cache",
                 "[streamer]") {
  camera = view::Camera(city::Extent::disc(6000), {60, 60}, 4, {5760, 1080});
  settle();
  waits = true;
  int blurred = 0;
  int frames = 0;
  for (const double zoom : {8, 4, 2, 8, 2, 4, 8, 6, 3}) {
    camera.fly_to(geo::polar(static_cast<float>(frames)) * 150, zoom, 1);
    for (int rest = 0; rest < 120; rest += camera.is_flying() ? 0 : 1) {
      REQUIRE(++frames < 10000);
      blurred += frame(frames % 4 == 0 ? 1 : 0) == MapCoverage::whole ? 0 : 1;
    }
  }
  CHECK(blurred == 0);
}

TEST_CASE_METHOD(Wall, "A rise waits for the margin beyond the base, and a bare margin is counted", "[streamer]") {
  theme = std::make_shared<paint::Theme>(paint::Theme{.surround = {0, 255, 0, 255}});
  settle();
  waits = GENERATE(false, true);
  camera.fly_to({5900, 0}, GENERATE(1.0 / 128, 1.0 / 256), 1);
  int bare = 0;
  for (int i = 0; camera.is_flying(); ++i) {
    REQUIRE(i < 20000);
    const MapCoverage coverage = frame(i % 100 == 99 ? 1 : 0);
    if (std::ranges::none_of(pixels, [](uint32_t px) { return (px & 0xFF00U) != 0; })) continue;
    ++bare;
    REQUIRE(coverage == MapCoverage::coarse);
  }
  CHECK((bare == 0) == waits);
}

TEST_CASE_METHOD(Wall, "Through a zoom the old tiles stay until the sharp ones are in", "[streamer]") {
  settle();
  camera.zoom_steps(2, {kSidePx / 2.0F, kSidePx / 2.0F});
  for (int i = 0; i < 10; ++i) REQUIRE((frame(0) == MapCoverage::whole && shows({theme, 4})));
  settle();
  CHECK(shows({theme, 8}));
  CHECK(map.rests_at(8));
}

TEST_CASE_METHOD(Wall, "A new theme fades in over the old one", "[streamer]") {
  settle();
  const view::ThemeHandle old = theme;
  theme = std::make_shared<paint::Theme>(paint::Theme{.paper = {200, 0, 0, 255}});
  CHECK((frame(0) == MapCoverage::whole && shows({old, 4}) && map.theme() == old));
  std::vector<uint32_t> reds;
  for (int i = 0; i < 25; ++i) {
    frame(2);
    reds.push_back(pixels[0] >> 16U & 255U);
  }
  CHECK(std::is_sorted(reds.begin(), reds.end()));
  CHECK(std::set(reds.begin(), reds.end()).size() > 5);
  CHECK((shows({theme, 4}) && map.theme() == theme));
}

}  // namespace
}  // namespace parisians::test
