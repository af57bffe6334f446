#include "parisians/view/actors/portraits.hpp"

#include "catch.hpp"
#include "parisians/view/map/theme_library.hpp"
#include "staged_street.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;
using Shown = view::Portraits::Shown;

/// A portrait that is any fainter is on its way in or out.
constexpr float kLegible = 0.75F;

struct Gallery : StagedStreet {
  explicit Gallery(int walkers = 1500) : StagedStreet(walkers) {}

  std::vector<Shown> update(bool settle = false) {
    portraits.update({snapshot, camera.viewport(), theme, settings, panels, kFrameS, settle, lettering, &cover});
    return portraits.shown(camera.viewport());
  }

  view::DisplayNames names{std::make_shared<people::Names>(assets() / "names", 1)};
  view::ThemeHandle theme = view::ThemeLibrary({assets() / "themes"}).load("parchment");
  view::Portraits portraits{slanted_town().ground, names};
  std::vector<geo::Box> panels;
  std::vector<Vec2> lettering;
  view::GroundCover cover;
};

TEST_CASE("A crowded street has fewer portraits than a quiet one", "[portraits]") {
  const auto portraits_among = [](int walkers) {
    Gallery street(walkers);
    street.live();
    return street.update(true).size();
  };
  CHECK(portraits_among(6000) < portraits_among(500));
}

TEST_CASE("Portraits are spread over the screen, and closer the more are asked for", "[portraits]") {
  const auto nearest_px = [](int most) {
    Gallery street(500);
    street.settings.portrait.most = most;
    street.live();
    std::vector<Vec2> feet;
    for (const Shown& portrait : street.update(true)) {
      const auto walker = std::ranges::find(street.snapshot.walkers, portrait.id, &messages::WalkerView::id);
      feet.push_back(street.camera.viewport().to_screen(walker->at));
    }
    REQUIRE(feet.size() >= 3);
    float nearest = 1e9F;
    for (size_t i = 0; i < feet.size(); ++i) {
      for (size_t j = 0; j < i; ++j) nearest = std::min(nearest, distance(feet[i], feet[j]));
    }
    return nearest;
  };
  CHECK(nearest_px(8) > 150);
  CHECK(nearest_px(100) < 100);
}

TEST_CASE("A passer-by whose prints are partly hidden gets no portrait", "[portraits]") {
  Gallery street(500);
  street.live();
  // Stripes narrower than a ring, between which half of the walkers have their feet in sight.
  constexpr size_t kSide = paint::kTilePx / paint::Image::kCoverPx;
  constexpr float kTilePx = 6 * kSide;
  std::vector<uint8_t> shares(kSide * kSide);
  for (size_t cell = 0; cell < shares.size(); cell += 2) shares[cell] = 255;
  paint::Image tile;
  tile.cover = std::make_shared<const std::vector<uint8_t>>(shares);
  for (const float x : {-1.0F, 0.0F, 1.0F, 2.0F}) {
    for (const float y : {-1.0F, 0.0F, 1.0F})
      street.cover.add({Vec2{x, y} * kTilePx, Vec2{x + 1, y + 1} * kTilePx}, tile);
  }
  CHECK(street.update(true).empty());
  street.cover.clear();
  CHECK_FALSE(street.update(true).empty());
}

TEST_CASE("A passer-by who is on a label, or under a bridge, gets no portrait", "[portraits]") {
  const bool is_on_label = GENERATE(true, false);
  Gallery street(500);
  street.live();
  for (messages::WalkerView& walker : street.snapshot.walkers) {
    if (is_on_label) street.lettering.push_back(street.camera.viewport().to_screen(walker.at));
    for (messages::Waypoint& point : walker.waypoints) point.under = !is_on_label;
  }
  CHECK(street.update(true).empty());
}

TEST_CASE("Portraits stay as they are when only the light changes", "[portraits]") {
  Gallery street(500);
  street.live();
  const size_t shown = street.update(true).size();
  REQUIRE(shown > 1);
  paint::Theme later = *street.theme;
  later.light.warmth = 0.5F;
  street.theme = std::make_shared<const paint::Theme>(later);
  CHECK(std::ranges::count_if(street.update(), [](const Shown& portrait) { return portrait.opacity > kLegible; }) ==
        static_cast<ptrdiff_t>(shown));
}

TEST_CASE("In a crowd, portraits keep off each other and the feet, and some go without", "[portraits]") {
  Gallery street(GENERATE(1500, 6000));
  int portraits = 0;
  int overlaps = 0;
  int on_feet = 0;
  constexpr int kFrames = 450;
  for (int frame = 0; frame < kFrames; ++frame) {
    street.live();
    std::vector<Shown> shown = street.update(frame == 0);
    REQUIRE(std::ssize(shown) <= street.settings.portrait.most);
    std::erase_if(shown, [](const Shown& portrait) { return portrait.opacity < kLegible; });
    for (const Shown& portrait : shown) {
      ++portraits;
      for (const Shown& other : shown) overlaps += other.id < portrait.id && other.box.grown(-3).touches(portrait.box);
      const geo::Box inner = portrait.box.grown(-3);
      on_feet += std::any_of(street.snapshot.walkers.begin(), street.snapshot.walkers.end(), [&](const auto& walker) {
        return inner.contains(street.camera.viewport().to_screen(walker.at));
      });
    }
  }
  CHECK(portraits > 1.5 * kFrames);
  CHECK(overlaps == 0);
  // Strangers do walk under a portrait, and it takes a moment to move off.
  CHECK(on_feet < portraits / 20);
}

TEST_CASE_METHOD(Gallery, "Portraits move smoothly, and stay near their walkers", "[portraits]") {
  std::map<uint32_t, std::vector<Vec2>> paths;
  float farthest_px = 0;
  float sharpest_px = 0;
  int steps = 0;
  int reversals = 0;
  for (int frame = 0; frame < 450; ++frame) {
    live();
    std::map<uint32_t, std::vector<Vec2>> continued;
    for (const Shown& portrait : update(frame == 0)) {
      std::vector<Vec2>& path = continued[portrait.id] = std::move(paths[portrait.id]);
      if (portrait.opacity < 0.02F) path.clear();
      path.push_back(portrait.box.centre());
      for (const messages::WalkerView& walker : snapshot.walkers) {
        if (walker.id != portrait.id) continue;
        const Vec2 feet = camera.viewport().to_screen(walker.at);
        const Vec2 nearest{std::clamp(feet.x, portrait.box.min.x, portrait.box.max.x),
                           std::clamp(feet.y, portrait.box.min.y, portrait.box.max.y)};
        farthest_px = std::max(farthest_px, distance(feet, nearest));
      }
      if (path.size() < 3) continue;
      const Vec2 step = path.back() - path.end()[-2];
      const Vec2 before = path.end()[-2] - path.end()[-3];
      ++steps;
      reversals += dot(step, before) < 0 && length(step) > 0.1F ? 1 : 0;
      sharpest_px = std::max(sharpest_px, distance(step, before));
    }
    paths = std::move(continued);
  }
  CHECK(steps > 1000);
  CHECK(sharpest_px < 1);
  CHECK(reversals < steps / 200);
  CHECK(farthest_px < 2 * settings.portrait.leash_px);
}

TEST_CASE_METHOD(Gallery, "When everyone stands still, the portraits come to rest", "[portraits]") {
  live();
  for (int frame = 0; frame < 900; ++frame) update();
  const std::vector<Shown> before = update();
  REQUIRE(before.size() >= 3);
  for (int frame = 0; frame < 60; ++frame) {
    const std::vector<Shown> now = update();
    REQUIRE(now.size() == before.size());
    for (size_t i = 0; i < now.size(); ++i)
      REQUIRE((now[i].opacity == 1 && distance(now[i].box.min, before[i].box.min) < 0.05F));
  }
}

TEST_CASE_METHOD(Gallery, "Portraits leave a panel clear, but whoever is chosen always has one", "[portraits]") {
  live();
  const uint32_t chosen = update(true).at(0).id;
  panels = {camera.viewport().screen()};
  live(chosen);
  for (int frame = 0; frame < 60; ++frame) update();
  const std::vector<Shown> shown = update();
  REQUIRE(shown.size() == 1);
  CHECK((shown[0].id == chosen && shown[0].opacity == 1));
}

TEST_CASE_METHOD(Gallery, "A passer-by's portrait grows when they are chosen", "[portraits]") {
  live();
  const Shown before = update(true).at(0);
  live(before.id);
  const std::vector<Shown> shown = update();
  const auto after = std::ranges::find(shown, before.id, &Shown::id);
  REQUIRE(after != shown.end());
  CHECK(after->box.size().y > before.box.size().y);
}

TEST_CASE("A name depends on the seed and the id alone, and few people share one", "[portraits]") {
  const people::Names names(assets() / "names", 1);
  CHECK(names.of(7) == people::Names(assets() / "names", 1).of(7));
  CHECK(names.of(7) != people::Names(assets() / "names", 2).of(7));
  std::set<std::string> different;
  for (uint32_t id = 0; id < 1000; ++id) different.insert(names.of(id));
  CHECK(different.size() > 990);
}

}  // namespace
}  // namespace parisians::test
