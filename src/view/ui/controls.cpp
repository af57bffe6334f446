#include "parisians/view/ui/controls.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <utility>

namespace parisians::view {

using geo::Vec2;

namespace {

constexpr int64_t kMouseId = INT64_MIN;

PointerEvent::Kind kind_of(uint32_t type) {
  if (type == SDL_FINGERDOWN || type == SDL_MOUSEBUTTONDOWN) return PointerEvent::Kind::down;
  return type == SDL_FINGERUP || type == SDL_MOUSEBUTTONUP ? PointerEvent::Kind::up : PointerEvent::Kind::move;
}

std::vector<SDL_Event> take_events() {
  std::vector<SDL_Event> events;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) events.push_back(event);
  return events;
}

}  // namespace

bool poll_quit(const config::Settings& settings) {
  return std::ranges::any_of(take_events(), [&](const SDL_Event& event) {
    const bool is_escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
    return event.type == SDL_QUIT || (is_escape && settings.input.lock == config::InputLock::none);
  });
}

Controls::Controls(Screen& screen, Scene& scene, const config::Settings& settings)
    : screen_(screen),
      scene_(scene),
      settings_(settings),
      recogniser_(settings),
      mouse_px_(screen.to_canvas({0.5F, 0.5F})) {}

void Controls::act(std::string name, std::string argument) {
  actions_.push_back({std::move(name), std::move(argument)});
}

void Controls::command(messages::Command command) { actions_.push_back({"command", {}, std::move(command)}); }

void Controls::steer(messages::ViewCommand command) { actions_.push_back({"steer", {}, {}, command}); }

bool Controls::has_asked(std::string_view name) const {
  return std::ranges::find(actions_, name, &messages::Action::name) != actions_.end();
}

std::vector<messages::Action> Controls::poll(double now_s, bool ignore_input) {
  const bool ignores_all = settings_.input.lock == config::InputLock::all;
  if (ignores_all) stop_panning();
  std::vector<SDL_Event> events = take_events();
  console_pointer_.correct(events, screen_.window_size());
  for (const SDL_Event& event : events) {
    if (event.type == SDL_QUIT) act("quit");
    if (ignores_all) continue;
    const bool is_press = event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN ||
                          event.type == SDL_FINGERDOWN || event.type == SDL_MOUSEWHEEL;
    if (is_press && !has_asked("wake")) act("wake");
    // SDL's 32-bit timestamps wrap after 49 days, so use only their difference from SDL_GetTicks.
    const auto age_ms = std::clamp(static_cast<int32_t>(SDL_GetTicks() - event.common.timestamp), 0, 1000);
    if (!ignore_input) on_event(event, now_s - age_ms / 1000.0);
  }
  for (const Gesture& gesture : recogniser_.take(now_s, scene_.camera.viewport().size)) on_gesture(gesture, now_s);
  if (!ignore_input && !ignores_all) on_arrows();
  if (edge_pan_ && now_s > edge_pan_->until_s) pan({});
  if (edge_pan_) steer(messages::Pan{edge_pan_->way * static_cast<float>(settings_.input.pan_speed)});
  const TuningPanel::Requests requests = scene_.tuning.take_requests();
  for (const auto& [key, number] : requests.numbers) act("set", fmt::format("{} {}", key, number));
  if (requests.save) act("save_tuning");
  if (requests.lesson) command(*requests.lesson);
  return std::exchange(actions_, {});
}

/// `input.lock` can be set at any time, so this stops any pan that the user could no longer end.
void Controls::stop_panning() {
  const bool was_held = recogniser_.cancel();
  if (was_held || edge_pan_ || length(std::exchange(arrows_, {})) > 0) pan({});
}

/// Converts a touch reading to canvas pixels. Calibration is applied before the screen's rotation, so that one
/// calibration serves every rotation.
Vec2 Controls::touched(Vec2 reading) {
  last_touch_ = reading = settings_.input.swap_axes ? Vec2{reading.y, reading.x} : reading;
  const auto share = [](float value, double least, double most, bool inverted) {
    const float across = geo::clamp01(static_cast<float>((value - least) / (most - least)));
    return inverted ? 1 - across : across;
  };
  return screen_.to_canvas({share(reading.x, settings_.input.left, settings_.input.right, settings_.input.invert_x),
                            share(reading.y, settings_.input.top, settings_.input.bottom, settings_.input.invert_y)});
}

void Controls::on_event(const SDL_Event& event, double time_s) {
  const auto mouse = [&](int x, int y) {
    const Vec2 window = screen_.window_size();
    const Vec2 share{static_cast<float>(x) / window.x, static_cast<float>(y) / window.y};
    mouse_px_ = settings_.input.edge_tap ? touched(share) : screen_.to_canvas(share);
    return PointerEvent{kind_of(event.type), settings_.input.edge_tap, kMouseId, mouse_px_, time_s};
  };
  switch (event.type) {
    case SDL_KEYDOWN:
      if (event.key.repeat == 0) on_key(event.key.keysym.sym);
      return;
    case SDL_TEXTINPUT:
      return on_symbol(event.text.text[0]);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.which == SDL_TOUCH_MOUSEID) return;
      if (event.button.button == SDL_BUTTON_LEFT) on_pointer(mouse(event.button.x, event.button.y));
      if (event.button.button == SDL_BUTTON_RIGHT && event.type == SDL_MOUSEBUTTONDOWN) {
        on_gesture({Gesture::Kind::menu, mouse(event.button.x, event.button.y).at}, time_s);
      }
      return;
    case SDL_MOUSEMOTION:
      if (event.motion.which != SDL_TOUCH_MOUSEID) on_pointer(mouse(event.motion.x, event.motion.y));
      return;
    case SDL_MOUSEWHEEL:
      return steer(messages::Zoom{std::clamp(event.wheel.y, -4, 4), mouse_px_});
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
      if (event.tfinger.touchId == SDL_MOUSE_TOUCHID) return;
      return on_pointer(
          {kind_of(event.type), true, event.tfinger.fingerId, touched({event.tfinger.x, event.tfinger.y}), time_s});
    default:
      return;
  }
}

void Controls::on_pointer(const PointerEvent& event) {
  if (event.kind == PointerEvent::Kind::down) {
    scene_.overlays.device = event.finger ? InputDevice::finger : InputDevice::mouse_and_keys;
    // A mouse in a desktop window needs no gesture hint.
    if (event.finger || screen_.is_fullscreen()) scene_.overlays.note_press();
  }
  if (scene_.overlays.has_dialog() || !scene_.tuning.feed(event)) recogniser_.feed(event);
}

void Controls::on_key(int key) {
  const auto is = [key](int wanted) { return key == wanted ? 1.0F : 0.0F; };
  arrows_pressed_ += {is(SDLK_RIGHT) - is(SDLK_LEFT), is(SDLK_DOWN) - is(SDLK_UP)};
  if (key == SDLK_F11 && may_change()) act("fullscreen");
  if (key == SDLK_ESCAPE) act(may_change() ? "close_or_quit" : "close_panel");
}

/// Handles a shortcut by the character typed, not by scancode, so that any keyboard layout works.
void Controls::on_symbol(char symbol) {
  const Vec2 middle = scene_.camera.viewport().size / 2;
  const int lower = std::tolower(static_cast<unsigned char>(symbol));
  switch (lower) {
    case '+':
    case '=':
      return steer(messages::Zoom{1, middle});
    case '-':
      return steer(messages::Zoom{-1, middle});
    case '0':
      return on_menu({MenuItem::home});
    case 'h':
    case '?':
      scene_.overlays.device = InputDevice::mouse_and_keys;
      return act("help");
    default:
      if (may_change()) on_owner_symbol(lower);
  }
}

/// Handles the shortcuts that any `input.lock` disables.
void Controls::on_owner_symbol(int symbol) {
  switch (symbol) {
    case 't':
      return on_menu({MenuItem::theme});
    case 'f':
      return act("stats");
    case ' ':
      return act("pause");
    case 'u':
      return on_menu({MenuItem::tuning});
    case 'r':
      return act("routes");
    case 'v':
      return act("vision");
    default:
      return;
  }
}

void Controls::on_arrows() {
  const uint8_t* keys = SDL_GetKeyboardState(nullptr);
  const Vec2 held{static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                  static_cast<float>(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
  const Vec2 pressed = std::exchange(arrows_pressed_, {});
  const Vec2 way = length(held) > 0 ? unit(held) * 1.5F : pressed * 6;
  if (length(way) > 0 || length(arrows_) > 0) pan(way);
  arrows_ = way;
}

void Controls::pan(Vec2 way) {
  edge_pan_.reset();
  steer(messages::Pan{way * static_cast<float>(settings_.input.pan_speed)});
}

void Controls::on_gesture(const Gesture& gesture, double now_s) {
  switch (gesture.kind) {
    case Gesture::Kind::edge_tap:
      if (scene_.overlays.has_dialog()) return on_tap(gesture.at);
      scene_.overlays.mark_touch(gesture.at);
      edge_pan_ = {gesture.by,
                   settings_.input.pan_s > 0 ? now_s + settings_.input.pan_s : std::numeric_limits<double>::infinity()};
      return;
    case Gesture::Kind::tap:
      return on_tap(gesture.at);
    case Gesture::Kind::menu:
      edge_pan_.reset();
      menu_m_ = scene_.camera.viewport().to_map(gesture.at);
      return steer(messages::OpenMenu{gesture.at});
    case Gesture::Kind::drag:
      edge_pan_.reset();
      return steer(messages::Drag{gesture.by});
    case Gesture::Kind::pinch:
      return steer(messages::Pinch{gesture.factor, gesture.at});
    case Gesture::Kind::pinch_end:
      return steer(messages::Zoom{0, gesture.at});
    case Gesture::Kind::hold:
    case Gesture::Kind::hold_end:
      return pan(gesture.by);
  }
}

void Controls::on_tap(Vec2 at) {
  Overlays& overlays = scene_.overlays;
  if (overlays.menu.is_open()) {
    if (const auto choice = overlays.menu.tap(at)) on_menu(*choice);
    return;
  }
  if (overlays.has_dialog()) return act("close_panel");
  overlays.mark_touch(at);
  // A tap during an edge-tap pan or a flight only stops the camera. During a slow drift, a tap still selects a walker.
  const bool was_sent = edge_pan_ || scene_.camera.is_flying();
  pan({});
  if (was_sent) return;
  const Viewport& viewport = scene_.camera.viewport();
  if (scene_.tuning.is_open()) return scene_.tuning.choose_bird(scene_.snapshot, viewport.to_map(at));
  if (may_change() && viewport.zoom >= kLeastZoomForPrints)
    command(messages::Startle{viewport.to_map(at), 70 * viewport.ui_scale() / static_cast<float>(viewport.px_per_m())});
  const std::optional<uint32_t> walker = scene_.walker_at(at);
  if (!walker) return;
  steer(messages::FollowWalker{walker});
  if (may_change()) command(messages::PauseWalker{*walker});
}

void Controls::on_menu(Menu::Choice choice) {
  switch (choice.item) {
    case MenuItem::zoom_in:
    case MenuItem::zoom_out:
      return steer(messages::Zoom{choice.item == MenuItem::zoom_in ? 2 : -2, scene_.camera.viewport().size / 2});
    case MenuItem::whole_city:
      return act("whole_city");
    case MenuItem::home:
      edge_pan_.reset();
      return act("home");
    case MenuItem::theme:
      return act("next_theme");
    case MenuItem::crumbs:
      return command(messages::ScatterCrumbs{menu_m_});
    case MenuItem::more_birds:
      return command(messages::AddBirds{menu_m_, 20});
    case MenuItem::tuning:
      edge_pan_.reset();
      return act("tuning");
    case MenuItem::phone:
      return act("show_pairing");
    case MenuItem::help:
      return act("help");
    case MenuItem::restore_defaults:
      return act("restore_defaults");
    case MenuItem::person:
      return steer(messages::FollowWalker{choice.person});
    case MenuItem::follow_someone:
      return steer(messages::FollowWalker{});
    default:
      return;
  }
}

}  // namespace parisians::view
