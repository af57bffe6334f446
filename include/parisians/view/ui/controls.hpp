#pragma once

#include <functional>
#include <vector>

#include "parisians/messages/action.hpp"
#include "parisians/view/render/screen.hpp"
#include "parisians/view/scene.hpp"
#include "parisians/view/ui/console_pointer.hpp"
#include "parisians/view/ui/gestures.hpp"

union SDL_Event;

namespace parisians::view {

/// Drains SDL's event queue, and returns whether the user asked to quit. For use while there is no Scene.
bool poll_quit(const config::Settings& settings);

/// Turns keyboard, mouse and touch input into actions, as far as `input.lock` allows. A touch on the menu or the tuning
/// panel goes to that panel first, and the choice made there becomes the action. Also shows the touch ring and the
/// hint.
class Controls {
 public:
  Controls(Screen& screen, Scene& scene, const config::Settings& settings);

  /// Drains SDL's event queue. With `ignore_input`, a key or a press produces only the action "wake".
  std::vector<messages::Action> poll(double now_s, bool ignore_input = false);

  /// The touch panel's last raw reading, after `input.swap_axes`. Shown to the user for calibration.
  [[nodiscard]] std::optional<geo::Vec2> last_touch() const { return last_touch_; }

 private:
  /// A pan that a tap at the screen's edge began, and that goes on with no finger down.
  struct EdgePan {
    geo::Vec2 way;
    double until_s = 0;
  };

  geo::Vec2 touched(geo::Vec2 reading);
  void on_event(const SDL_Event& event, double time_s);
  void on_key(int key);
  void on_pointer(const PointerEvent& event);
  void on_symbol(char symbol);
  void on_owner_symbol(int symbol);
  void on_gesture(const Gesture& gesture, double now_s);
  void on_tap(geo::Vec2 at);
  void on_menu(Menu::Choice choice);
  void on_arrows();
  void pan(geo::Vec2 way);
  void stop_panning();
  void act(std::string name, std::string argument = {});
  void command(messages::Command command);
  void steer(messages::ViewCommand command);
  [[nodiscard]] bool has_asked(std::string_view name) const;
  /// Whether `input.lock` lets the user do more than look around.
  [[nodiscard]] bool may_change() const { return settings_.input.lock == config::InputLock::none; }

  Screen& screen_;
  Scene& scene_;
  const config::Settings& settings_;
  ConsolePointer console_pointer_;
  GestureRecogniser recogniser_;
  std::vector<messages::Action> actions_;  ///< Since the last poll.
  geo::Vec2 mouse_px_;
  geo::Vec2 menu_m_;  ///< The point of the map at which the menu was opened.
  std::optional<geo::Vec2> last_touch_;
  geo::Vec2 arrows_;
  geo::Vec2 arrows_pressed_;  ///< Arrow presses since the last poll, which catch a press shorter than a frame.
  std::optional<EdgePan> edge_pan_;
};

}  // namespace parisians::view
