#pragma once

#include <SDL.h>

#include "catch.hpp"
#include "parisians/engine/actions.hpp"
#include "parisians/view/map/theme_library.hpp"
#include "parisians/view/ui/controls.hpp"
#include "parisians/view/ui/steering.hpp"
#include "written_map.hpp"

namespace parisians::test {

using Changes = std::vector<std::pair<std::string, std::string>>;

inline config::Settings panel_settings(const Changes& changes) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  config::Settings settings = config::defaults();
  settings.view.size = "400x300";
  settings.view.center = "48.85,2.35";
  settings.view.renderer = config::Renderer::software;
  settings.camera.mode = config::CameraMode::still;
  for (const auto& [key, value] : changes) config::set(settings, key, value);
  return settings;
}

/// A window with no display, fed the events that SDL makes of a touch panel. Places are shares of the screen. It
/// performs the actions on its scene, and notes those that are for the rest of the program.
struct TouchScreen : engine::ActionTarget {
  explicit TouchScreen(const Changes& changes = {})
      : settings(panel_settings(changes)),
        screen(settings),
        scene(slanted_town(), settings, view::DisplayNames(std::make_shared<people::Names>(assets() / "names", 1)),
              view::ThemeLibrary({assets() / "themes"}).load("parchment"), screen.begin_frame().size(), 1),
        controls(screen, scene, settings) {
    scene.blocking = true;  // So that no tile is painted.
    let_pass(0.1);
  }

  static void finger(uint32_t type, geo::Vec2 at, int id = 0) {
    SDL_Event event{};
    event.tfinger = {.type = type, .touchId = 7, .fingerId = id, .x = at.x, .y = at.y, .pressure = 1};
    REQUIRE(SDL_PushEvent(&event) == 1);
  }
  void let_pass(double seconds) {
    for (const double until_s = now_s + seconds; now_s < until_s;) {
      actions = controls.poll(now_s += 0.02, ignore_input);
      for (const messages::Action& action : actions) {
        const engine::ActionEntry* const entry = engine::find_action(action.name);
        REQUIRE(entry != nullptr);
        entry->perform(*this, action);
      }
      scene.update(0.02, screen.begin_frame().size());
    }
  }
  /// Down and up and nothing between, as a resistive panel reports it. The gaps dwarf any real delay in SDL's stamps.
  void press(geo::Vec2 at, double seconds = 0.1) {
    finger(SDL_FINGERDOWN, at);
    let_pass(seconds);
    finger(SDL_FINGERUP, at);
    let_pass(0.3);
  }
  void type(char symbol) {
    SDL_Event event{};
    event.text = {.type = SDL_TEXTINPUT, .text = {symbol}};
    // With no keyboard, SDL_PushEvent would pass over text.
    REQUIRE(SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0) == 1);
    let_pass(0.02);
  }
  void escape() {
    SDL_Event event{};
    event.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_ESCAPE}};
    REQUIRE(SDL_PushEvent(&event) == 1);
    let_pass(0.02);
  }
  /// Draws the panels as the scene does, and returns where they lie.
  std::vector<geo::Box> draw_panels() {
    scene.draw_panels(screen.begin_frame(), scene.camera.viewport(), scene.theme);
    return scene.covered();
  }
  /// The middle of a row of the open menu, in pixels.
  std::optional<geo::Vec2> row_of(view::MenuItem item, uint32_t person = 0) {
    geo::Box row;
    for (const geo::Box& panel : draw_panels()) {
      for (int y = geo::round_int(panel.min.y); y < geo::round_int(panel.max.y); ++y) {
        const geo::Vec2 at{panel.centre().x, static_cast<float>(y)};
        const auto choice = scene.overlays.menu.choice_at(at);
        if (choice && choice->item == item && choice->person == person) row.add(at);
      }
    }
    return row.empty() ? std::nullopt : std::optional(row.centre());
  }
  /// Taps a row of the open menu, on a screen that is not turned.
  void choose(view::MenuItem item, uint32_t person = 0) {
    const auto row = row_of(item, person);
    REQUIRE(row);
    const geo::Vec2 size = scene.camera.viewport().size;
    press({row->x / size.x, row->y / size.y});
  }
  [[nodiscard]] geo::Vec2 centre() const { return scene.camera.viewport().centre(); }

  void steer(const messages::ViewCommand& command) override { view::steer(scene, command); }
  bool close_panel() override {
    scene.overlays.pairing.show("", true);
    return view::close_panel(scene, settings);
  }
  void submit(const messages::Command& command) override { commands.push_back(command); }
  void choose(const std::string& key, const std::string& value) override { tuned[key] = std::stod(value); }
  void forget(const std::string& key) override { forgot = key.empty(); }
  void choose_next_theme() override { ++themes_asked; }
  void wake() override { touched = true; }
  void quit() override { has_quit = true; }
  std::string status() override { return {}; }
  std::string screenshot() override { return {}; }
  std::string get(const std::string& /*key*/) override { return {}; }
  std::string save_tuning() override { return {}; }
  std::string follow(const std::string& /*name*/) override { return {}; }
  std::string pair() override {
    scene.overlays.pairing.show("http://192.0.2.1:8421/#0", true);
    return {};
  }
  void look_at(const std::string& /*place*/) override {}
  void reload() override {}
  void toggle_pause() override {}
  void toggle_fullscreen() override {}
  void sleep() override {}

  config::Settings settings;
  view::Screen screen;
  view::Scene scene;
  view::Controls controls;
  std::vector<messages::Action> actions;  ///< Of the last poll.
  std::vector<messages::Command> commands;
  std::map<std::string, double> tuned;
  double now_s = 0;
  int themes_asked = 0;
  bool touched = false;
  bool has_quit = false;
  bool forgot = false;
  bool ignore_input = false;
};

}  // namespace parisians::test
