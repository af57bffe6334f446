#include "application.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "languages.hpp"
#include "opening.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/hours.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/file_watch.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/platform/signals.hpp"
#include "remarks.hpp"

namespace parisians::cli {

using config::Settings;

namespace {

bool is_sleep_time_now(const Settings& settings) {
  // 1970-01-01 was a Thursday.
  constexpr int kFirstWeekday = 4;
  const platform::CivilTime now = platform::civil_now(settings.sleep.timezone);
  return config::is_sleep_time(settings, (now.day + kFirstWeekday) % 7, static_cast<int>(now.hour * 60));
}

/// Says how to get the surveyed city, the first time that the built-in one is shown.
void introduce_sketch(Viewer& viewer) {
  const std::filesystem::path mark = platform::Folders::find().state / "sketch-introduced";
  std::error_code error;
  if (std::filesystem::exists(mark, error)) return;
  viewer.notify(
      base::tr("This Paris is only a sketch. For the surveyed city, choose Phone in the menu, or run this command:") +
          " " + platform::Folders::command_to_bake_paris(),
      25);
  std::filesystem::create_directories(mark.parent_path(), error);
  std::ignore = platform::write_file(mark, "");
}

}  // namespace

Application::Application(const config::Configuration& configuration)
    : live_settings_(configuration, log_), remote_(configuration, log_) {
  platform::catch_reload_signal();
  try {
    roster_ = std::make_shared<const config::Roster>(config::read_roster(platform::Folders::find().roster()));
    remote_.note_roster(*roster_);
  } catch (const config::SettingError& error) {
    log_.say(roster_fault_ = error.what());
  }
  live_settings_.start([&](const Settings& settings) {
    // A kiosk opens the control socket before the screen, so that `ctl status` can say what it is waiting for. A
    // desktop opens the screen first, so that with no display it fails with only that message.
    if (!live_settings_.is_kiosk()) open_screen(settings);
    try {
      if (!control_) control_.emplace(platform::Folders::find().control_sockets.front());
    } catch (const net::NetError& error) {
      log_.say(fmt::format("{}, so `parisians ctl` will not reach this one.", error.what()));
    }
    kiosk::Watchdog::announce_ready();
    adopt(settings, {});
  });
}

void Application::open_screen(const Settings& settings) {
  while (!screen_) {
    try {
      screen_.emplace(settings);
      if (!screen_->fault().empty()) log_.say(screen_->fault());
    } catch (const view::NoDisplay& error) {
      if (!live_settings_.is_kiosk() && !last_frame_s_) throw;
      log_.say(fmt::format("waiting for a display ({}). `parisians doctor` may say why there is none.", error.why));
      for (const double retry_s = platform::uptime_s() + 2; platform::uptime_s() < retry_s;
           platform::sleep_until(platform::uptime_s() + 0.1)) {
        if (!keep_alive()) throw Stopped();
      }
    }
  }
}

OpenedCity Application::open_city_for(const Settings& settings) {
  const bool stand_in = live_settings_.is_kiosk() && !engine_;
  auto opened = open_behind_splash(
      *screen_, settings,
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
      [this] {
        opening_city_ = true;
        const bool goes_on = keep_alive();
        opening_city_ = false;
        return goes_on;
      });
  if (!opened) throw Stopped();
  return std::move(*opened);
}

/// Replaces the puppeteer if the city or its settings have changed. The old one is destroyed first, as the new one may
/// need the same port.
void Application::engage_puppeteer(const Settings& settings, const city::City& city, bool is_new_city) {
  if (puppeteer_ && !is_new_city && puppeteer_->suits(settings)) return;
  puppeteer_ = std::make_unique<Puppeteer>(config::defaults(), city);
  puppeteer_ = std::make_unique<Puppeteer>(settings, city);
}

void Application::replace_viewer(const Settings& next) {
  viewer_ = std::make_unique<Viewer>(next, *engine_, trackers_, *screen_, log_);
  // A flocking lesson hides the city's birds, and only the old viewer's tuning panel would have ended it.
  engine_->submit(messages::Lesson{});
}

/// Replaces no more than `next` calls for: the world and the viewer, the people, the viewer, or none of them. If it
/// throws, all are unchanged.
void Application::adopt_world_and_view(const Settings& next, const city::City& city, bool is_new_world,
                                       bool has_new_people) {
  std::optional<engine::Population> population;
  if (is_new_world || has_new_people)
    population = engine::Population::of(city, next, *roster_, is_new_world ? nullptr : engine_->population().get());
  if (population && (is_new_world || !population->can_replace(*engine_->population()))) {
    auto engine = std::make_unique<engine::Engine>(city, next, std::move(*population));
    // The viewer is made before the wait, so that its first tiles are painted while the world is built.
    auto viewer = std::make_unique<Viewer>(next, *engine, trackers_, *screen_, log_);
    engine->await_world();
    viewer_ = std::move(viewer);
    engine_ = std::move(engine);
    steady_.reset();
    trackers_.start_afresh();
    return tell_remarks();
  }
  if (viewer_->can_apply(next)) {
    viewer_->apply(next);
  } else {
    replace_viewer(next);
  }
  engine_->configure(next);
  if (!population) return;
  engine_->repopulate(std::make_shared<const engine::Population>(std::move(*population)));
  tell_remarks();
}

void Application::tell_remarks() {
  for (const std::string& remark : remarks_on(*engine_->population()->names, engine_->city())) {
    log_.say(remark);
    viewer_->notify(remark, 20);
  }
}

/// Puts the settings `next` into force. If it throws, the previous settings stay in force.
void Application::adopt(Settings next, const Renewal& renewal) {
  const base::Catalogue* const words = &catalogue_of(wall_language(next.language));
  if (!viewer_) base::use_catalogue(words);
  // A kiosk may start before its network has the address, so it tries again in `serve_remote`.
  if (next.remote != settings_.remote && (viewer_ || !live_settings_.is_kiosk())) remote_.try_port(next);
  open_screen(next);
  if (!viewer_) screen_->configure(next);
  const bool same_folder = viewer_ && next.city == settings_.city;
  const bool is_new_city = !same_folder || renewal.city;
  // The watches start before their files are read, so that no change is missed.
  std::optional<CityWatch> city_watch;
  if (!same_folder) city_watch.emplace(next);
  std::optional<platform::FileWatch> population_watch;
  if (!viewer_ || population_files(next) != population_files(settings_))
    population_watch = platform::FileWatch(population_files(next));
  const OpenedCity opened = same_folder ? OpenedCity{renewal.city.value_or(engine_->city())} : open_city_for(next);

  std::string foreign_center = is_new_city ? "" : foreign_center_;
  if ((renewal.city || !opened.notice.empty()) && lies_outside(opened.city, next.view.center))
    foreign_center = next.view.center;
  if (next.view.center == foreign_center) next.view.center = "home";
  const bool is_new_renderer = last_frame_s_ && next.view.renderer != settings_.view.renderer;
  // The old viewer must go before a new renderer opens, so a theme that the new viewer could not load is refused first.
  if (is_new_renderer) std::ignore = view::LiveTheme(next, opened.city.about.centre);
  try {
    engage_puppeteer(next, opened.city, is_new_city);
    adopt_world_and_view(next, opened.city, is_new_city || config::needs_restart(settings_, next), renewal.population);
  } catch (const std::runtime_error&) {
    if (viewer_) engage_puppeteer(settings_, engine_->city(), is_new_city);
    throw;
  }
  if (is_new_renderer) {
    // The viewer's textures belong to the old renderer.
    viewer_.reset();
    screen_.reset();
    open_screen(next);
    replace_viewer(next);
  }

  screen_->configure(next);
  if (last_frame_s_ && next.view.fullscreen != settings_.view.fullscreen) screen_->set_fullscreen(next.view.fullscreen);
  if (last_frame_s_ && next.view.size != settings_.view.size) screen_->resize(next);
  if (city_watch) city_watch_ = std::move(city_watch);
  if (population_watch) population_watch_ = std::move(*population_watch);
  if (is_new_city) {
    if (!opened.city.about.recipe.empty()) introduce_sketch(*viewer_);
    city_fault_ = opened.notice;
    pending_.city.reset();
    if (!city_fault_.empty()) log_.say(city_fault_);
  }
  foreign_center_ = foreign_center;
  base::use_catalogue(words);
  remote_.configure(next);
  settings_ = std::move(next);
}

/// The Adopt callback for choices. It ignores `pending_`, so that a choice cannot fail because of an unrelated pending
/// change, such as an invalid names file.
LiveSettings::Adopt Application::adopter() {
  return [this](const Settings& settings) { adopt(settings, {}); };
}

void Application::renew(const Settings& settings) {
  adopt(settings, Renewal(pending_));
  pending_ = {};
}

void Application::watch_files(double now_s) {
  bool reloads = platform::reload_requested();
  if (!reloads && now_s < next_file_poll_s_) return;
  next_file_poll_s_ = now_s + 0.4;
  if (reloads ? population_watch_.changed() : population_watch_.settled()) reloads = pending_.population = true;
  if (live_settings_.should_reload() || reloads) perform({"reload"});
  watch_city();
  watch_weather();
  is_sleep_time_ = is_sleep_time_now(settings_);
}

void Application::watch_city() {
  auto found = city_watch_->poll(engine_->city());
  if (!found) return;
  std::string fault = found->fault;
  pending_.city = std::move(found->city);
  try {
    if (pending_.city) {
      live_settings_.offer_again([this](const Settings& settings) { renew(settings); });
      log_.say(fmt::format("took up the new city, {}.", engine_->city().about.name));
    }
  } catch (const std::runtime_error& error) {
    fault = error.what();
  }
  city_fault_ = fault.empty() ? "" : fault + " The city on the screen stays.";
  if (!fault.empty()) log_.say(city_fault_);
}

void Application::watch_weather() {
  const bool is_live = settings_.weather == config::WeatherChoice::live;
  weather_service_.set_url(is_live ? net::weather_request(settings_.weather_url, engine_->city().about.centre) : "");
  const net::WeatherReport report = weather_service_.latest();
  engine_->report_weather(report.weather);
  if (std::exchange(weather_fault_, report.fault) != report.fault && !report.fault.empty())
    log_.say(report.fault + " It is made up meanwhile.");
}

bool Application::keep_alive() {
  watchdog_.ping(platform::uptime_s());
  if (control_) control_->serve([this](const net::Request& request) { return answer(request); });
  return !platform::stop_requested();
}

bool Application::step() {
  watch_files(platform::uptime_s());
  if (!keep_alive()) return false;
  const double start_s = platform::uptime_s();
  const double achieved_period_s = start_s - last_frame_s_.value_or(start_s);
  // Clamp the time step, so that the world does not jump ahead after a stall or a suspend.
  const double dt_s = std::min(achieved_period_s, std::max(0.25, 1.5 * period_s()));
  last_frame_s_ = start_s;
  // Input is ignored while asleep, so the touch that wakes the screen does nothing else.
  for (const messages::Action& action : viewer_->poll(start_s, asleep_)) perform(action);
  serve_remote(dt_s);
  // Unpause when input is locked, as no key could then end the pause.
  if (engine_->is_paused() && settings_.input.lock != config::InputLock::none) perform({"pause"});
  if (start_s >= store_choices_s_ && !live_settings_.store_choices())
    viewer_->notify(live_settings_.storage_fault(), 10);
  asleep_ = sleeper_.is_asleep(is_sleep_time_, start_s);
  power_.keep(!asleep_, settings_);
  if (!asleep_) {
    draw_frame(start_s, dt_s, achieved_period_s);
    next_black_s_ = 0;
  } else if (start_s >= next_black_s_) {
    next_black_s_ = start_s + 2;
    black_frame();
    screen_->present();
  }
  return !quitting_;
}

void Application::serve_remote(double dt_s) {
  remote_.serve(*this, settings_);
  viewer_->show_pairing(remote_.invitation().url, remote_.invitation().is_reachable);
  if (remote_.take_welcome()) viewer_->notify(base::tr("The phone is paired."), 6);
  // A message from a settings file is no choice, and stays.
  message_shown_s_ = live_settings_.is_chosen("message.text") ? message_shown_s_ + (asleep_ ? 0 : dt_s) : 0;
  if (settings_.message.lasts_s > 0 && message_shown_s_ > settings_.message.lasts_s) {
    message_shown_s_ = 0;
    perform({"reset", "message.text"});
  }
}

void Application::draw_frame(double start_s, double dt_s, double achieved_period_s) {
  viewer_->warn(fmt::format("{}", fmt::join(visible_faults(), " ")));
  viewer_->update_stats(start_s, stats_, puppeteer_->listener());
  // Simulated time stands still until the first view is painted, so that the world's start is seen.
  const double lived_s = viewer_->has_begun() ? dt_s : 0;
  engine_->move_puppets(puppeteer_->take(lived_s));
  const Viewer::Frame frame{start_s, dt_s, period_s(), governor_.level()};
  // `prepare` sends the view query before `advance`, so the engine answers at once and then simulates while the frame
  // is drawn.
  if (viewer_->prepare(frame)) {
    engine_->advance(lived_s);
    const Viewer::Cost cost = viewer_->draw(frame, stats_);
    governor_.note({achieved_period_s, cost.work_s, cost.waited_s}, wanted_period_s());
  }
  if (const std::string fault = viewer_->tile_fault(); !fault.empty() && fault != tile_fault_logged_)
    log_.say(tile_fault_logged_ = fault);
  if (const std::string notice = screen_->cap_notice(); notice != cap_logged_) {
    cap_logged_ = notice;
    if (!notice.empty()) log_.say(notice);
  }
}

void Application::leave() {
  live_settings_.store_choices();
  control_.reset();
  puppeteer_.reset();
  power_.abandon();
  view::Screen::close();
  std::_Exit(0);
}

void Application::black_frame() {
  view::Canvas& canvas = screen_->begin_frame();
  canvas.fill({{}, canvas.size()}, {0, 0, 0, 255});
}

double Application::wanted_period_s() const {
  return std::max(1 / static_cast<double>(settings_.view.fps), screen_->refresh_period_s());
}

double Application::period_s() const { return asleep_ ? 0.1 : governor_.period_s(wanted_period_s()); }

}  // namespace parisians::cli
