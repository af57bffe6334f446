#include "wall.hpp"

#include <fmt/core.h>
#include <systemd/sd-daemon.h>

#include <cstdlib>
#include <ctime>
#include <nlohmann/json.hpp>

#include "folders.hpp"
#include "opening.hpp"
#include "parisians/settings/hours.hpp"
#include "parisians/settings/user_file.hpp"
#include "system.hpp"

namespace parisians::app {

using settings::Settings;

namespace {

bool is_sleep_time_now(const Settings& settings) {
  const std::tm local = local_time();
  return settings::is_sleep_time(settings, local.tm_wday, local.tm_hour * 60 + local.tm_min);
}

}  // namespace

Wall::Wall(Configuration configuration)
    : configuration_(std::move(configuration)), settings_watch_(configuration_.files()) {
  catch_reload_signal();
  // A kiosk can be asked what it is waiting for. A desktop with no display should fail with that one message.
  if (!configuration_.kiosk) open_screen(configuration_.resolve());
  try {
    control_.emplace(Folders::find().control_sockets.front());
  } catch (const net::NetError& error) {
    log_.say(fmt::format("{}, so `parisians ctl` will not reach this one.", error.what()));
  }
  sd_notify(0, "READY=1");
  start();
}

/// A kiosk must show something, so it goes without whichever of its files is wrong.
void Wall::start() {
  using Layers = Configuration::Layers;
  std::string fault;
  for (const Layers layers : {Layers{true, true}, Layers{true, false}, Layers{false, true}, Layers{false, false}}) {
    try {
      adopt(configuration_.resolve(layers), false);
      return report(fault.empty() ? "" : fault + " The defaults stand in.");
    } catch (const settings::SettingError& error) {
      if (!configuration_.kiosk || (!layers.file && !layers.card)) throw;
      if (fault.empty()) fault = error.what();
    }
  }
}

void Wall::open_screen(const Settings& settings) {
  while (!screen_) {
    try {
      screen_.emplace(settings);
    } catch (const view::NoDisplay& error) {
      if (!configuration_.kiosk) throw;
      log_.say(fmt::format("waiting for a display ({}). `parisians doctor` may say why there is none.", error.why));
      for (const double retry_s = uptime_s() + 2; uptime_s() < retry_s; sleep_until(uptime_s() + 0.1)) {
        if (!tend()) throw Stopped();
      }
    }
  }
}

city::City Wall::open_city_for(const Settings& settings) {
  const bool stand_in = configuration_.kiosk && !show_;
  auto opened = open_behind_splash(
      *screen_, ThemeKeeper(settings, {}).theme(),
      [&](const bake::Progress& progress) {
        try {
          return open_city(settings, progress);
        } catch (const city::CityError& error) {
          if (!stand_in) throw;
          OpenedCity built_in = open_built_in_city(progress);
          built_in.notice = fmt::format("{} The built-in Paris stands in.", error.what());
          return built_in;
        }
      },
      [this] { return tend(); });
  if (!opened) throw Stopped();
  city_notice_ = opened->notice;
  if (!city_notice_.empty()) log_.say(city_notice_);
  return std::move(opened->city);
}

/// The old one goes first, as the new one may want the same port.
void Wall::engage_puppeteer(const Settings& settings, const city::City& city) {
  if (puppeteer_ && puppeteer_->suits(settings)) return;
  puppeteer_ = std::make_unique<Puppeteer>(settings::defaults(), city);
  puppeteer_ = std::make_unique<Puppeteer>(settings, city);
}

/// If it throws, the settings that were in force still are.
void Wall::adopt(Settings next, bool cast_changed) {
  open_screen(next);
  if (!show_) screen_->configure(next);
  // Watched even if it is wrong, so that mending it is noticed.
  cast_watch_ = FileWatch({next.names, next.journeys});
  const bool same_city = show_ && next.city == settings_.city;
  city::City city = same_city ? show_->city : open_city_for(next);
  // The place that was set lies in some other city.
  if (!city_notice_.empty()) next.view_center = "home";
  try {
    engage_puppeteer(next, city);
    if (show_ && !cast_changed && show_->can_apply(next)) {
      show_->apply(next);
    } else {
      show_ = std::make_unique<Show>(next, *screen_, std::move(city), log_);
    }
  } catch (const settings::SettingError&) {
    if (show_) engage_puppeteer(settings_, show_->city);
    throw;
  }
  screen_->configure(next);
  if (last_frame_s_ && next.view_fullscreen != settings_.view_fullscreen) screen_->set_fullscreen(next.view_fullscreen);
  settings_ = std::move(next);
}

void Wall::reload_if_changed(double now_s) {
  if (reload_requested()) {
    cast_changed_ |= cast_watch_.changed();
  } else {
    if (now_s < next_look_s_) return;
    next_look_s_ = now_s + 0.4;
    // A file is read once it has stopped changing, or half of it would be taken for a mistake.
    const bool cast = cast_watch_.changed();
    const bool changed = settings_watch_.changed() || cast;
    cast_changed_ |= cast;
    if (!std::exchange(files_settling_, changed) || changed) return;
  }
  try {
    adopt(configuration_.resolve(), cast_changed_);
    cast_changed_ = false;
    log_.say("the settings are reloaded.");
    report("");
  } catch (const std::runtime_error& error) {
    report(fmt::format("{} The last good settings stay in force.", error.what()));
  }
}

void Wall::report(const std::string& fault) {
  fault_ = fault;
  if (!fault.empty()) log_.say(fault);
  show_->warn(fault.empty() ? city_notice_ : fault);
}

bool Wall::tend() {
  // From the frame loop, and no thread of its own, so that a page flip that never returns gets the piece restarted.
  if (uptime_s() >= next_ping_s_) {
    next_ping_s_ = uptime_s() + 1;
    sd_notify(0, "WATCHDOG=1");
  }
  if (control_) control_->serve([this](const net::Request& request) { return answer(request); });
  return !stop_requested();
}

bool Wall::step() {
  reload_if_changed(uptime_s());
  if (!tend()) return false;
  const double start_s = uptime_s();
  // After a stall or a suspend, carry on from where things were.
  const double dt_s = std::min(start_s - last_frame_s_.value_or(start_s), std::max(0.25, 1.5 * period_s()));
  last_frame_s_ = start_s;
  // The touch that wakes it does nothing else.
  const view::Wishes wishes = show_->listen(start_s, asleep_);
  if (wishes.save_tuning) show_->save_tuning(configuration_.last_file());
  if (wishes.touched) sleeper_.wake_until(start_s + settings_.sleep_wake_s);
  asleep_ = sleeper_.is_asleep(is_sleep_time_now(settings_), start_s);
  power_.keep(!asleep_, settings_);
  if (!asleep_) {
    governor_.note(show_->frame(start_s, dt_s, governor_, figures_, *puppeteer_),
                   1 / static_cast<double>(settings_.view_fps));
    next_black_s_ = 0;
  } else if (start_s >= next_black_s_) {
    next_black_s_ = start_s + 2;
    black_frame();
    screen_->present();
  }
  return !wishes.quit;
}

void Wall::leave() {
  control_.reset();
  puppeteer_.reset();
  power_.abandon();
  view::Screen::close();
  std::_Exit(0);
}

void Wall::black_frame() {
  view::Canvas& canvas = screen_->begin_frame();
  canvas.fill({{}, canvas.size()}, {0, 0, 0, 255});
}

double Wall::period_s() const {
  return asleep_ ? 0.1 : governor_.period_s(1 / static_cast<double>(settings_.view_fps));
}

std::string Wall::status() const {
  nlohmann::ordered_json status{
      {"state", show_ ? (asleep_ ? "asleep" : "awake") : (screen_ ? "opening the city" : "waiting for a display")}};
  if (show_) {
    const auto touch = show_->last_touch();
    const std::string& shown = fault_.empty() ? city_notice_ : fault_;
    status.update({{"city", show_->city.about.name},
                   {"theme", show_->theme_name()},
                   {"fault", shown.empty() ? nullptr : nlohmann::ordered_json(shown)},
                   {"renderer", screen_->describe()},
                   {"uptime_s", uptime_s()},
                   {"last_touch", touch ? nlohmann::ordered_json{touch->x, touch->y} : nullptr}});
    status.update(figures_.json(show_->piece(), show_->city));
    status.update(puppeteer_->figures());
  }
  return status.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

net::Reply Wall::answer(const net::Request& request) {
  if (request.verb == "status") return {true, status()};
  if (!show_) return {false, "the piece is still starting. Try again in a moment."};
  if (request.verb == "sleep") {
    sleeper_.sleep();
  } else if (request.verb == "wake") {
    sleeper_.wake_until(uptime_s() + settings_.sleep_wake_s);
  } else if (request.verb == "theme") {
    show_->choose_theme(request.argument);
  } else if (request.verb == "follow") {
    return {true, show_->follow(request.argument) + "\n"};
  } else if (request.verb == "screenshot") {
    // Bare pixels: the client makes the PNG, so that no frame waits for it and the file is the caller's own.
    if (asleep_) black_frame();
    const paint::Image image = asleep_ ? screen_->capture() : show_->capture();
    return {true,
            fmt::format("{}x{}\n", image.width, image.height)
                .append(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(uint32_t))};
  } else {
    return {false, fmt::format(R"(there is no request "{}". Give status, sleep, wake, theme, follow or screenshot.)",
                               settings::shortened(request.verb))};
  }
  return {};
}

}  // namespace parisians::app
