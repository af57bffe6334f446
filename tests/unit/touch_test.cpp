#include "touch_screen.hpp"

namespace parisians::test {
namespace {

using geo::Vec2;

constexpr Vec2 kUp{0, -1};
constexpr Vec2 kRight{1, 0};

/// Which way on the map the screen's right lies, once the picture is turned clockwise.
Vec2 glass_right(int degrees) { return std::array{kRight, kUp, -kRight, -kUp}.at(static_cast<size_t>(degrees / 90)); }

/// The place on the screen where a pixel of the upright picture shows, found by drawing it.
Vec2 where_it_shows(view::Screen& screen, Vec2 px) {
  view::Canvas& canvas = screen.begin_frame();
  canvas.fill({{}, canvas.size()}, {0, 0, 0, 255});
  canvas.fill(geo::Box::around(px, 2), {255, 255, 255, 255});
  screen.present();
  SDL_Window* window = nullptr;
  for (uint32_t id = 1; window == nullptr && id < 1000; ++id) window = SDL_GetWindowFromID(id);
  const SDL_Surface* surface = SDL_GetWindowSurface(window);
  const auto* pixels = static_cast<const uint32_t*>(surface->pixels);
  geo::Line lit;
  for (int y = 0; y < surface->h; ++y) {
    for (int x = 0; x < surface->w; ++x) {
      if ((pixels[y * surface->pitch / 4 + x] & 255U) > 127)
        lit.push_back({(static_cast<float>(x) + 0.5F) / 400, (static_cast<float>(y) + 0.5F) / 300});
    }
  }
  REQUIRE_FALSE(lit.empty());
  return geo::bounds(lit).centre();
}

TEST_CASE("A finger lands on what is drawn under it, at every rotation and with the size capped", "[touch]") {
  const std::string degrees = GENERATE("0", "90", "180", "270");
  const bool capped = GENERATE(false, true);
  TouchScreen panel({{"view.rotate", degrees}, {"view.max_size", capped ? "150x200" : "4000x4000"}});
  const Vec2 full = degrees == "90" || degrees == "270" ? Vec2{300, 400} : Vec2{400, 300};
  CHECK(panel.screen.begin_frame().size() == full / (capped ? 2 : 1));
  CHECK(distance(panel.screen.to_canvas(where_it_shows(panel.screen, {30, 100})), {30, 100}) < 1);
}

TEST_CASE("Every finger gesture works at every rotation", "[touch]") {
  const int degrees = GENERATE(0, 90, 180, 270);
  TouchScreen panel(Changes{{"view.rotate", std::to_string(degrees)}});
  const Vec2 right = glass_right(degrees);

  SECTION("a tap near an edge pans that way, and a tap inside steadies it") {
    panel.press({0.97F, 0.5F});
    panel.let_pass(0.5);
    CHECK(dot(unit(panel.centre()), right) > 0.999F);
    panel.press({0.5F, 0.5F});
    panel.let_pass(1.5);
    CHECK_FALSE(panel.scene.camera.is_gliding());
    const Vec2 before = panel.centre();
    panel.press({0.5F, 0.03F});
    CHECK(dot(unit(panel.centre() - before), -right_of(right)) > 0.999F);
  }
  SECTION("a hold opens the menu, whose rows a tap can reach") {
    panel.press({0.5F, 0.5F}, 1);
    const auto row = panel.row_of(view::MenuItem::theme);
    REQUIRE(row);
    panel.press(where_it_shows(panel.screen, *row));
    CHECK(panel.themes_asked == 1);
    CHECK(length(panel.centre()) == 0);
  }
  SECTION("a drag carries the map") {
    TouchScreen::finger(SDL_FINGERDOWN, {0.6F, 0.5F});
    TouchScreen::finger(SDL_FINGERMOTION, {0.5F, 0.5F});
    TouchScreen::finger(SDL_FINGERMOTION, {0.35F, 0.5F});
    TouchScreen::finger(SDL_FINGERUP, {0.35F, 0.5F});
    panel.let_pass(0.3);
    CHECK(distance(panel.centre() * static_cast<float>(panel.scene.camera.viewport().px_per_m()), right * 100) < 1);
  }
  SECTION("a pinch zooms") {
    TouchScreen::finger(SDL_FINGERDOWN, {0.4F, 0.5F}, 1);
    TouchScreen::finger(SDL_FINGERDOWN, {0.6F, 0.5F}, 2);
    for (const uint32_t type : {SDL_FINGERMOTION, SDL_FINGERUP}) {
      TouchScreen::finger(type, {0.3F, 0.5F}, 1);
      TouchScreen::finger(type, {0.7F, 0.5F}, 2);
    }
    panel.let_pass(1);
    CHECK(panel.scene.camera.viewport().zoom == 8);
  }
}

TEST_CASE("A panel is swapped, inverted and calibrated before it is turned", "[touch]") {
  const int degrees = GENERATE(0, 90, 180, 270);
  TouchScreen panel({{"view.rotate", std::to_string(degrees)},
                     {"input.swap_axes", "true"},
                     {"input.invert_x", "true"},
                     {"input.left", "0.3"},
                     {"input.right", "0.9"},
                     {"input.top", "0.2"},
                     {"input.bottom", "1"}});
  panel.press({0.6F, 0.31F});  // The middle of the right edge of the screen.
  CHECK(dot(unit(panel.centre()), glass_right(degrees)) > 0.999F);
  CHECK(panel.controls.last_touch() == Vec2{0.31F, 0.6F});
}

TEST_CASE("The mouse events that SDL makes of a touch do not count again", "[touch]") {
  TouchScreen panel(Changes{{"input.edge_tap", "true"}});
  const uint32_t which = GENERATE(SDL_TOUCH_MOUSEID, 0U);
  for (const uint32_t type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
    SDL_Event event{};
    event.button = {.type = type, .which = which, .button = SDL_BUTTON_LEFT, .x = 395, .y = 150};
    SDL_PushEvent(&event);
    panel.let_pass(0.2);
  }
  CHECK(panel.scene.camera.is_gliding() == (which == 0));
}

TEST_CASE("On a console, a panel that poses as a mouse acts where it is tapped, and not one tap late", "[touch]") {
  TouchScreen panel(Changes{{"input.edge_tap", "true"}});
  // The order in which SDL's evdev code reports a tap at the right edge, when the last one was at the left.
  std::array<SDL_Event, 3> events{};
  events[0].button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = 5, .y = 150};
  events[1].motion = {.type = SDL_MOUSEMOTION, .x = 395, .y = 150};
  events[2].button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = 395, .y = 150};
  for (SDL_Event& event : events) SDL_PushEvent(&event);
  panel.let_pass(0.5);
  CHECK(dot(unit(panel.centre()), kRight) > 0.999F);
}

TEST_CASE("The size is capped by the number of pixels, whatever the screen's shape", "[touch]") {
  TouchScreen three_screens({{"view.size", "1152x216"}, {"view.max_size", "768x432"}});
  CHECK(three_screens.screen.begin_frame().size() == Vec2{1152, 216});
  CHECK(three_screens.screen.cap_notice().empty());
}

TEST_CASE("The touch that wakes it does nothing else", "[touch]") {
  TouchScreen panel;
  panel.ignore_input = true;
  TouchScreen::finger(SDL_FINGERDOWN, {0.97F, 0.5F});
  panel.let_pass(0.02);
  CHECK(panel.touched);
  panel.ignore_input = false;
  TouchScreen::finger(SDL_FINGERUP, {0.97F, 0.5F});
  panel.let_pass(1);
  CHECK(length(panel.centre()) == 0);
}

TEST_CASE("Against burn-in, a still map and its panels creep about a pixel at a time", "[touch]") {
  TouchScreen panel;
  panel.scene.avoids_burn_in = true;
  const auto px_per_m = static_cast<float>(panel.scene.camera.viewport().px_per_m());
  geo::Line way;
  for (int second = 0; second < 900; ++second) {
    panel.scene.update(1, {400, 300});
    way.push_back(panel.centre() * px_per_m);
    REQUIRE(distance(way.back(), -panel.scene.overlays.wander_px) < 0.01F);
    if (second > 0) REQUIRE(distance(way.back(), way[way.size() - 2]) < 1.5F);
  }
  CHECK(distance(geo::bounds(way).size(), {48, 48}) < 0.1F);
}

TEST_CASE("A tap startles birds, and the menu puts crumbs and birds where it was opened", "[touch]") {
  TouchScreen panel;
  panel.press({0.5F, 0.5F});
  REQUIRE(panel.commands.size() == 1);
  CHECK(length(std::get<messages::Startle>(panel.commands[0]).at) < 0.5F);

  const auto choose = [&](view::MenuItem item) {
    panel.press({0.6F, 0.5F}, 1);
    panel.choose(item);
    return panel.commands.back();
  };
  const Vec2 opened_m = panel.scene.camera.viewport().to_map({240, 150});
  CHECK(distance(std::get<messages::ScatterCrumbs>(choose(view::MenuItem::crumbs)).at, opened_m) < 0.5F);
  CHECK(distance(std::get<messages::AddBirds>(choose(view::MenuItem::more_birds)).at, opened_m) < 0.5F);
  choose(view::MenuItem::tuning);
  CHECK(panel.scene.tuning.is_open());
}

TEST_CASE("A finger works the tuning panel, and the map stays put", "[touch]") {
  TouchScreen panel(Changes{{"view.size", "1000x1000"}});
  panel.scene.tuning.toggle();
  const geo::Box box = panel.draw_panels().front();
  const auto on_panel = [&](float across, float down) {
    return (box.min + Vec2{box.size().x * across, box.size().y * down}) / 1000;
  };
  TouchScreen::finger(SDL_FINGERDOWN, on_panel(0.6F, 0.1F));
  TouchScreen::finger(SDL_FINGERMOTION, on_panel(-1, 0.5F));
  TouchScreen::finger(SDL_FINGERUP, on_panel(-1, 0.5F));
  panel.let_pass(0.3);
  CHECK(panel.tuned == std::map<std::string, double>{{"flock.wiggle_angle", 0}});
  CHECK(length(panel.centre()) == 0);

  panel.press(on_panel(0.16F, 0.925F));
  REQUIRE(panel.commands.size() == 1);
  CHECK(std::get<messages::Lesson>(panel.commands[0]).step == messages::Lesson::Step::alone);
  panel.press(on_panel(0.38F, 0.925F));
  CHECK(panel.tuned.at("flock.wiggle_angle") == config::defaults().flock.wiggle_angle);
  panel.press(on_panel(0.84F, 0.925F));
  CHECK(!panel.scene.tuning.is_open());
  CHECK(std::get<messages::Lesson>(panel.commands.back()).step == messages::Lesson::Step::none);
}

}  // namespace
}  // namespace parisians::test
