#include "glass.hpp"

#include <bit>

namespace parisians::test {
namespace {

using view::MenuItem;

constexpr geo::Vec2 kMiddleOfGlass{0.5F, 0.5F};
constexpr double kHoldS = 1;

void feature(Glass& glass, uint32_t people) {
  for (uint32_t id = 0; id < people; ++id) glass.scene.snapshot.featured.push_back({.id = id});
}

TEST_CASE("A first touch shows the hint for a moment, and the next viewer's first touch does too", "[glass]") {
  Glass glass;
  const size_t at_rest = glass.draw_panels().size();
  const auto shows_hint = [&] { return glass.draw_panels().size() > at_rest; };
  glass.press(kMiddleOfGlass);
  CHECK(shows_hint());
  glass.let_pass(7);
  CHECK_FALSE(shows_hint());
  glass.press(kMiddleOfGlass);
  CHECK_FALSE(shows_hint());
  glass.scene.update(3600, glass.scene.camera.viewport().size);
  glass.press(kMiddleOfGlass);
  CHECK(shows_hint());
}

TEST_CASE("The menu's help is about fingers, and a tap closes it", "[glass]") {
  Glass glass;
  glass.press(kMiddleOfGlass, kHoldS);
  glass.choose(MenuItem::help);
  CHECK(glass.scene.overlays.help == view::InputDevice::finger);
  glass.press({0.97F, 0.5F});
  CHECK_FALSE(glass.scene.overlays.has_dialog());
  CHECK(length(glass.centre()) == 0);
}

TEST_CASE("The menu lists the featured people, page by page, and follows the one who is tapped", "[glass]") {
  Glass glass;
  glass.press(kMiddleOfGlass, kHoldS);
  CHECK_FALSE(glass.row_of(MenuItem::featured_page));
  feature(glass, 11);
  glass.let_pass(0.1);
  glass.choose(MenuItem::featured_page);
  CHECK(glass.row_of(MenuItem::person, 7));
  CHECK_FALSE(glass.row_of(MenuItem::person, 9));
  glass.choose(MenuItem::next_page);
  glass.choose(MenuItem::person, 9);
  CHECK(glass.scene.director.followed() == 9U);
  CHECK_FALSE(glass.scene.overlays.menu.is_open());
}

TEST_CASE("The menu shows the code for a phone, and a tap closes it", "[glass]") {
  Glass glass;
  glass.press(kMiddleOfGlass, kHoldS);
  glass.choose(MenuItem::phone);
  CHECK((glass.scene.overlays.pairing.is_shown() && !glass.scene.overlays.menu.is_open()));
  glass.press({0.97F, 0.5F});
  CHECK_FALSE(glass.scene.overlays.has_dialog());
  CHECK(length(glass.centre()) == 0);
}

TEST_CASE("Going back to the defaults takes a second tap", "[glass]") {
  Glass glass;
  glass.press(kMiddleOfGlass, kHoldS);
  glass.choose(MenuItem::defaults_page);
  glass.choose(MenuItem::main_page);
  glass.choose(MenuItem::defaults_page);
  CHECK_FALSE(glass.forgot);
  glass.choose(MenuItem::restore_defaults);
  CHECK(glass.forgot);
}

TEST_CASE("Esc closes one thing at a time, and then quits", "[glass]") {
  Glass glass;
  view::Scene& scene = glass.scene;
  glass.type('v');
  glass.type('u');
  const bool with_menu = GENERATE(false, true);
  with_menu ? glass.press({0.1F, 0.5F}, kHoldS) : glass.type('h');
  const auto open = [&] { return std::array{scene.overlays.has_dialog(), scene.tuning.is_open(), scene.show_vision}; };
  CHECK(open() == std::array{true, true, true});
  glass.escape();
  CHECK(open() == std::array{false, true, true});
  glass.escape();
  CHECK(open() == std::array{false, false, true});
  glass.escape();
  CHECK(open() == std::array{false, false, false});
  CHECK_FALSE(glass.has_quit);
  glass.escape();
  CHECK(glass.has_quit);
}

TEST_CASE("With the settings locked, a viewer can only look around", "[glass]") {
  Glass glass(Changes{{"input.lock", "settings"}});
  for (const char symbol : std::string("tuvrf ")) {
    glass.type(symbol);
    CHECK(glass.actions.empty());
  }
  glass.escape();
  glass.press(kMiddleOfGlass);
  glass.press(kMiddleOfGlass, kHoldS);
  for (const MenuItem item : {MenuItem::theme, MenuItem::crumbs, MenuItem::more_birds, MenuItem::tuning,
                              MenuItem::phone, MenuItem::defaults_page})
    CHECK_FALSE(glass.row_of(item));
  glass.choose(MenuItem::zoom_in);
  glass.let_pass(1);
  CHECK(glass.scene.camera.viewport().zoom == 8);
  CHECK_FALSE((glass.has_quit || glass.scene.tuning.is_open() || glass.scene.show_vision || glass.scene.show_routes));
  CHECK((glass.themes_asked == 0 && glass.commands.empty()));
}

TEST_CASE("With all locked, nothing answers, and what was open or gliding stops", "[glass]") {
  Glass glass(Changes{{"input.pan_s", "0"}});
  glass.press({0.97F, 0.5F});
  glass.type('u');
  glass.type('h');
  glass.settings.input.lock = config::InputLock::all;
  glass.let_pass(2);
  CHECK_FALSE((glass.scene.overlays.has_dialog() || glass.scene.tuning.is_open() || glass.scene.camera.is_gliding()));
  const geo::Vec2 before = glass.centre();
  glass.touched = false;
  glass.press({0.97F, 0.5F});
  glass.press(kMiddleOfGlass, kHoldS);
  glass.type('+');
  glass.escape();
  CHECK((glass.centre() == before && glass.scene.camera.resting_zoom() == 4));
  CHECK_FALSE((glass.touched || glass.has_quit || glass.scene.overlays.has_dialog()));
}

TEST_CASE("Panels fit on the screen and cover no other, whichever are open", "[glass]") {
  const std::string size = GENERATE("600x1024", "1024x600", "480x800", "1920x1080");
  Glass glass(Changes{{"view.size", size}});
  view::Scene& scene = glass.scene;
  view::Overlays& overlays = scene.overlays;
  const geo::Box screen = scene.camera.viewport().screen();
  const size_t at_rest = glass.draw_panels().size();
  const std::vector<uint8_t> look(9, 1);
  const messages::Vision vision{.side = 3, .heat = look, .cone = look, .noise = look, .scores = look};
  enum : unsigned { kTuning = 1, kNotice = 2, kCard = 4, kVision = 8, kFigures = 16, kDialog = 32, kMenu = 64 };
  for (unsigned open = 0; open < 128; ++open) {
    if ((open & (kDialog | kMenu)) == kMenu) continue;
    const auto has = [&](unsigned panel) { return (open & panel) != 0; };
    if (scene.tuning.is_open() != has(kTuning)) scene.tuning.toggle();
    overlays.warn(has(kNotice) ? "/boot/firmware/parisians/settings.json, line 3: there is no setting \"pase\". Did "
                                 "you mean \"pace\"? The last good settings stay in force."
                               : "");
    overlays.card.assign(has(kCard) ? 3 : 0, {"strolling on the Quai de la Mégisserie"});
    overlays.stats.assign(has(kFigures) ? 5 : 0, {"60", "frames a second"});
    scene.snapshot.vision = has(kVision) ? std::optional(vision) : std::nullopt;
    overlays.help = has(kDialog) && !has(kMenu) ? std::optional(view::InputDevice::mouse_and_keys) : std::nullopt;
    has(kMenu) ? overlays.menu.open(screen.size() * 0.7F) : overlays.menu.close();

    const std::vector<geo::Box> panels = glass.draw_panels();
    CAPTURE(size, open);
    for (auto panel = panels.begin(); panel != panels.end(); ++panel) {
      REQUIRE((screen.contains(panel->min) && screen.contains(panel->max)));
      REQUIRE(std::none_of(panels.begin(), panel, [&](const geo::Box& other) { return other.touches(*panel); }));
    }
    // Any two are both shown, but for the sliders behind a dialog.
    const auto wanted = static_cast<size_t>(std::popcount(open & ~kMenu));
    if (wanted <= 2 && !scene.tuning.is_hidden) REQUIRE(panels.size() == at_rest + wanted);
  }
}

}  // namespace
}  // namespace parisians::test
