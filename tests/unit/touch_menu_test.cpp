#include "touch_screen.hpp"

#include <bit>

namespace parisians::test {
namespace {

using view::MenuItem;

constexpr geo::Vec2 kMiddleOfScreen{0.5F, 0.5F};
constexpr double kHoldS = 1;

void feature(TouchScreen& screen, uint32_t people) {
  for (uint32_t id = 0; id < people; ++id) screen.scene.snapshot.featured.push_back({.id = id});
}

TEST_CASE("A first touch shows the hint for a moment, and the next viewer's first touch does too", "[touch]") {
  TouchScreen screen;
  const size_t at_rest = screen.draw_panels().size();
  const auto shows_hint = [&] { return screen.draw_panels().size() > at_rest; };
  screen.press(kMiddleOfScreen);
  CHECK(shows_hint());
  screen.let_pass(7);
  CHECK_FALSE(shows_hint());
  screen.press(kMiddleOfScreen);
  CHECK_FALSE(shows_hint());
  screen.scene.update(3600, screen.scene.camera.viewport().size);
  screen.press(kMiddleOfScreen);
  CHECK(shows_hint());
}

TEST_CASE("The menu's help is about fingers, and a tap closes it", "[touch]") {
  TouchScreen screen;
  screen.press(kMiddleOfScreen, kHoldS);
  screen.choose(MenuItem::help);
  CHECK(screen.scene.overlays.help == view::InputDevice::finger);
  screen.press({0.97F, 0.5F});
  CHECK_FALSE(screen.scene.overlays.has_dialog());
  CHECK(length(screen.centre()) == 0);
}

TEST_CASE("The menu lists the featured people, page by page, and follows the one who is tapped", "[touch]") {
  TouchScreen screen;
  screen.press(kMiddleOfScreen, kHoldS);
  CHECK_FALSE(screen.row_of(MenuItem::featured_page));
  feature(screen, 11);
  screen.let_pass(0.1);
  screen.choose(MenuItem::featured_page);
  CHECK(screen.row_of(MenuItem::person, 7));
  CHECK_FALSE(screen.row_of(MenuItem::person, 9));
  screen.choose(MenuItem::next_page);
  screen.choose(MenuItem::person, 9);
  CHECK(screen.scene.director.followed() == 9U);
  CHECK_FALSE(screen.scene.overlays.menu.is_open());
}

TEST_CASE("The menu shows the code for a phone, and a tap closes it", "[touch]") {
  TouchScreen screen;
  screen.press(kMiddleOfScreen, kHoldS);
  screen.choose(MenuItem::phone);
  CHECK((screen.scene.overlays.pairing.is_shown() && !screen.scene.overlays.menu.is_open()));
  screen.press({0.97F, 0.5F});
  CHECK_FALSE(screen.scene.overlays.has_dialog());
  CHECK(length(screen.centre()) == 0);
}

TEST_CASE("Going back to the defaults takes a second tap", "[touch]") {
  TouchScreen screen;
  screen.press(kMiddleOfScreen, kHoldS);
  screen.choose(MenuItem::defaults_page);
  screen.choose(MenuItem::main_page);
  screen.choose(MenuItem::defaults_page);
  CHECK_FALSE(screen.forgot);
  screen.choose(MenuItem::restore_defaults);
  CHECK(screen.forgot);
}

TEST_CASE("Esc closes one thing at a time, and then quits", "[touch]") {
  TouchScreen screen;
  view::Scene& scene = screen.scene;
  screen.type('v');
  screen.type('u');
  const bool with_menu = GENERATE(false, true);
  with_menu ? screen.press({0.1F, 0.5F}, kHoldS) : screen.type('h');
  const auto open = [&] { return std::array{scene.overlays.has_dialog(), scene.tuning.is_open(), scene.show_vision}; };
  CHECK(open() == std::array{true, true, true});
  screen.escape();
  CHECK(open() == std::array{false, true, true});
  screen.escape();
  CHECK(open() == std::array{false, false, true});
  screen.escape();
  CHECK(open() == std::array{false, false, false});
  CHECK_FALSE(screen.has_quit);
  screen.escape();
  CHECK(screen.has_quit);
}

TEST_CASE("With the settings locked, a viewer can only look around", "[touch]") {
  TouchScreen screen(Changes{{"input.lock", "settings"}});
  for (const char symbol : std::string("tuvrf ")) {
    screen.type(symbol);
    CHECK(screen.actions.empty());
  }
  screen.escape();
  screen.press(kMiddleOfScreen);
  screen.press(kMiddleOfScreen, kHoldS);
  for (const MenuItem item : {MenuItem::theme, MenuItem::crumbs, MenuItem::more_birds, MenuItem::tuning,
                              MenuItem::phone, MenuItem::defaults_page})
    CHECK_FALSE(screen.row_of(item));
  screen.choose(MenuItem::zoom_in);
  screen.let_pass(1);
  CHECK(screen.scene.camera.viewport().zoom == 8);
  CHECK_FALSE(
      (screen.has_quit || screen.scene.tuning.is_open() || screen.scene.show_vision || screen.scene.show_routes));
  CHECK((screen.themes_asked == 0 && screen.commands.empty()));
}

TEST_CASE("With all locked, nothing answers, and what was open or gliding stops", "[touch]") {
  TouchScreen screen(Changes{{"input.pan_s", "0"}});
  screen.press({0.97F, 0.5F});
  screen.type('u');
  screen.type('h');
  screen.settings.input.lock = config::InputLock::all;
  screen.let_pass(2);
  CHECK_FALSE(
      (screen.scene.overlays.has_dialog() || screen.scene.tuning.is_open() || screen.scene.camera.is_gliding()));
  const geo::Vec2 before = screen.centre();
  screen.touched = false;
  screen.press({0.97F, 0.5F});
  screen.press(kMiddleOfScreen, kHoldS);
  screen.type('+');
  screen.escape();
  CHECK((screen.centre() == before && screen.scene.camera.resting_zoom() == 4));
  CHECK_FALSE((screen.touched || screen.has_quit || screen.scene.overlays.has_dialog()));
}

TEST_CASE("Panels fit on the screen and cover no other, whichever are open", "[touch]") {
  const std::string size = GENERATE("600x1024", "1024x600", "480x800", "1920x1080");
  TouchScreen screen(Changes{{"view.size", size}});
  view::Scene& scene = screen.scene;
  view::Overlays& overlays = scene.overlays;
  const geo::Box whole = scene.camera.viewport().screen();
  const size_t at_rest = screen.draw_panels().size();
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
    has(kMenu) ? overlays.menu.open(whole.size() * 0.7F) : overlays.menu.close();

    const std::vector<geo::Box> panels = screen.draw_panels();
    CAPTURE(size, open);
    for (auto panel = panels.begin(); panel != panels.end(); ++panel) {
      REQUIRE((whole.contains(panel->min) && whole.contains(panel->max)));
      REQUIRE(std::none_of(panels.begin(), panel, [&](const geo::Box& other) { return other.touches(*panel); }));
    }
    // Any two are both shown, but for the sliders behind a dialog.
    const auto wanted = static_cast<size_t>(std::popcount(open & ~kMenu));
    if (wanted <= 2 && !scene.tuning.is_hidden) REQUIRE(panels.size() == at_rest + wanted);
  }
}

}  // namespace
}  // namespace parisians::test
