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

/// Takes all of SDL's waiting events, for when there is no scene to work on.
bool poll_quit(const config::Settings& settings);

/// Reads keys, mouse and fingers, as far as `input.lock` allows. It moves the scene's camera and opens its panels
/// itself. Anything that reaches the world, the settings or the program it returns as actions.
class Controls {
 public:
  Controls(Screen& screen, Scene& scene, const config::Settings& settings);

  /// Takes all of SDL's waiting events. While `ignore_input`, a key or a press gives only the action "wake".
  std::vector<messages::Action> poll(double now_s, bool ignore_input = false);

  /// What the panel last reported, after any swap of its axes: the figures to calibrate it by.
  [[nodiscard]] std::optional<geo::Vec2> last_touch() const { return last_touch_; }

 private:
  geo::Vec2 touched(geo::Vec2 reading);
  void on_event(const SDL_Event& event, double time_s);
  void on_key(int key);
  void on_escape();
  void on_pointer(const PointerEvent& event);
  void on_symbol(char symbol);
  void on_owner_symbol(int symbol);
  void on_gesture(const Gesture& gesture, double now_s);
  void on_tap(geo::Vec2 at);
  void on_menu(Menu::Choice choice);
  void on_arrows();
  void zoom(int steps, geo::Vec2 about_px);
  void pan(geo::Vec2 way);
  void obey_lock();
  void act(std::string name, std::string argument = {});
  void command(messages::Command command);
  [[nodiscard]] bool has_asked(std::string_view name) const;
  /// Whether a viewer may do more than look around.
  [[nodiscard]] bool may_change() const { return settings_.input.lock == config::InputLock::none; }

  Screen& screen_;
  Scene& scene_;
  const config::Settings& settings_;
  ConsolePointer console_pointer_;
  GestureRecogniser recogniser_;
  InputDevice device_ = InputDevice::mouse_and_keys;  ///< The one that was last used.
  std::vector<messages::Action> actions_;             ///< Since the last poll.
  geo::Vec2 mouse_px_;
  geo::Vec2 menu_m_;  ///< The point of the map at which the menu was opened.
  std::optional<geo::Vec2> last_touch_;
  geo::Vec2 arrows_;
  geo::Vec2 arrows_pressed_;  ///< Since the last poll, as a quick press may be over before a frame sees it held.
  std::optional<double> pan_until_s_;
};

}  // namespace parisians::view
