#include "show.hpp"

#include <fmt/core.h>

#include <future>

#include "parisians/config/user_file.hpp"
#include "parisians/platform/clock.hpp"
#include "population.hpp"

namespace parisians::cli {

using config::Settings;

namespace {

double hour_now() {
  const std::tm local = platform::local_time();
  return local.tm_hour + local.tm_min / 60.0 + local.tm_sec / 3600.0;
}

Settings at_this_hour(Settings settings) {
  if (settings.clock) settings.hour = hour_now();
  return settings;
}

}  // namespace

Show::Show(Settings settings, view::Screen& screen, city::City shown_city, platform::Log& log)
    : city(std::move(shown_city)),
      settings_(at_this_hour(std::move(settings))),
      screen_(screen),
      log_(log),
      themes_(settings_, city.about.centre),
      piece_(city, settings_, themes_.theme(), screen.begin_frame().size(), false),
      controls_(screen, piece_.scene, settings_),
      splash_(themes_.theme()),
      show_stats_(settings_.view_show_fps) {
  for (const std::string& remark : remarks_on(piece_.scene.names(), city)) {
    log_.say(remark);
    piece_.scene.overlays.notify(remark, 20);
  }
}

bool Show::can_apply(const Settings& next) const {
  const auto founding = [](const Settings& s) {
    return std::tie(s.city, s.names, s.journeys, s.seed, s.threads, s.walkers, s.vehicles, s.birds, s.company_share,
                    s.company_tour_chance, s.traffic_source_seed, s.start_day, s.view_center, s.tiles_memory_mb,
                    s.tiles_disk_mb);
  };
  return founding(next) == founding(settings_);
}

void Show::apply(const Settings& next) {
  const auto themes = [](const Settings& s) { return std::tie(s.view_theme, s.view_day_theme, s.view_night_theme); };
  const bool new_theme = themes(next) != themes(settings_);
  if (new_theme) std::ignore = view::LiveTheme(next, city.about.centre);
  const Settings last = std::exchange(settings_, next);
  if (new_theme) themes_.choose(next.view_theme);
  piece_.scene.theme = themes_.theme();
  if (next.view_show_fps != last.view_show_fps) show_stats_ = next.view_show_fps;
  if (next.view_zoom != last.view_zoom) piece_.scene.camera.zoom_to(next.view_zoom, 1);
  if (next.camera_mode != last.camera_mode) piece_.scene.director.start_afresh();
  if (next.view_show_routes != last.view_show_routes) piece_.scene.show_routes = next.view_show_routes;
  if (!next.clock && (last.clock || next.hour != last.hour))
    piece_.world.submit(messages::SetHour{next.hour, 1.0 / 3600});
  piece_.world.configure(next);
}

view::InputActions Show::listen(double now_s, bool ignore_input) {
  view::InputActions actions = controls_.poll(now_s, ignore_input);
  for (const messages::Command& command : actions.commands) piece_.world.submit(command);
  show_stats_ = show_stats_ != actions.toggle_stats;
  // Nothing could end a pause once the keys were locked.
  if (actions.toggle_pause || (paused_ && settings_.input_lock != "none")) {
    paused_ = !paused_;
    piece_.scene.overlays.notify(paused_ ? "Paused. Space goes on." : "", 1e9);
  }
  return actions;
}

void Show::refresh_theme() {
  const std::string known_fault = themes_.fault();
  themes_.refresh();
  if (!themes_.fault().empty() && themes_.fault() != known_fault) log_.say(themes_.fault());
  piece_.scene.theme = themes_.theme();
}

/// A short wait leaves the last frame on the screen, and a longer one shows the splash.
bool Show::await_map(const Pacing& pacing) {
  constexpr double kSplashAfterS = 1.5;
  view::Canvas& canvas = screen_.begin_frame();
  piece_.observe(canvas.size(), 0);
  has_begun_ = piece_.scene.has_map();
  waited_s_ += pacing.dt_s;
  if (has_begun_ || waited_s_ < kSplashAfterS) return has_begun_;
  splash_.draw(canvas, "Drawing the map", 1 - kSplashAfterS / waited_s_, false, pacing.dt_s);
  screen_.present();
  // Few frames, as the painters want every core.
  platform::sleep_until(platform::uptime_s() + 0.1);
  return false;
}

std::optional<Show::Cost> Show::frame(const Pacing& pacing, FrameStats& stats, Puppeteer& puppeteer) {
  const double start_s = pacing.start_s;
  const double dt_s = has_begun_ ? pacing.dt_s : 0;
  if (!has_begun_ && !await_map(pacing)) return std::nullopt;
  piece_.scene.low_quality = pacing.low_quality;
  piece_.scene.wanders = screen_.is_fullscreen();
  update_stats(start_s, stats, puppeteer.listener());
  if (std::floor(start_s) != std::floor(start_s - dt_s)) {
    refresh_theme();
    if (settings_.clock && !paused_) piece_.world.submit(messages::SetHour{hour_now(), 1 / (3600 * settings_.pace)});
  }
  view::Canvas& canvas = screen_.begin_frame();
  piece_.direct(puppeteer.take(dt_s));
  piece_.observe(canvas.size(), dt_s);
  // Only a move in the moments before the base is painted can outrun the map. The last frame then stays on the screen.
  if (!piece_.scene.has_map()) return std::nullopt;
  // The world moves on for the next frame while this one is drawn, or a step of the traffic would make a frame late.
  std::future<void> living = std::async(
      std::launch::async, [&] { piece_.live(paused_ ? 0 : dt_s * settings_.pace, start_s + pacing.world_budget_s); });
  const view::MapCoverage coverage = piece_.scene.draw(canvas);
  screen_.submit();
  const double submitted_s = platform::uptime_s();
  screen_.present();
  const double present_s = screen_.refresh_period_s() > 0 ? platform::uptime_s() - submitted_s : 0;
  living.get();
  const double end_s = platform::uptime_s();
  stats.add(end_s, end_s - start_s, {coverage, piece_.scene.is_changing_sheet(), piece_.scene.low_quality});
  return Cost{end_s - start_s, present_s};
}

paint::Image Show::capture() {
  if (has_begun_) {
    piece_.draw(screen_.begin_frame(), 0);
  } else {
    splash_.draw(screen_.begin_frame(), "Drawing the map", 0, false, 0);
  }
  return screen_.capture();
}

std::string Show::next_theme(int steps, const std::string& own) {
  for (int step = 0; step < steps; ++step) {
    try {
      themes_.choose_next(own);
      if (std::exchange(skipped_theme_, false)) notify("", 0);
    } catch (const config::SettingError& error) {
      skipped_theme_ = true;
      log_.say(error.what());
      notify(error.what(), 30);
    }
  }
  return themes_.name();
}

std::string Show::follow(const std::string& name) {
  const auto id = piece_.scene.names().find(name, piece_.world.walkers().size());
  if (!id)
    throw config::SettingError(
        fmt::format(R"(nobody here is called "{}". Try a given name alone.)", config::shortened(name)));
  piece_.scene.director.follow(*id);
  return piece_.scene.names().of(*id);
}

void Show::update_stats(double now_s, const FrameStats& stats, const net::Listener* listener) {
  std::vector<paint::PanelLine>& lines = piece_.scene.overlays.stats;
  if (!show_stats_) return lines.clear();
  if (now_s < next_stats_s_ && !lines.empty()) return;
  next_stats_s_ = now_s + 1;
  lines = {{fmt::format("{:.0f}", stats.recent_fps()), "frames a second"},
           {fmt::format("{:.1f}", stats.recent_work_s() * 1000), "ms of work in each"},
           {fmt::format("{}", piece_.walkers_in_view()), "parisians in view"},
           {fmt::format("{}", piece_.world.walkers().size()), "in the city"},
           {fmt::format("{:.3g}", piece_.scene.camera.viewport().zoom), "zoom"}};
  if (const auto touch = last_touch())
    lines.push_back({fmt::format("{:.3f}, {:.3f}", touch->x, touch->y), "the last touch"});
  if (listener == nullptr) return;
  const net::PacketStats packet_stats = listener->packet_stats();
  lines.push_back({listener->endpoint().text(), "listening"});
  lines.push_back({fmt::format("{}", piece_.world.puppets().size()), "puppets"});
  lines.push_back({fmt::format("{}", packet_stats.taken), "packets taken"});
  lines.push_back({fmt::format("{}", packet_stats.dropped),
                   packet_stats.dropped == 0 ? "dropped" : fmt::format("dropped: {}", packet_stats.last_fault)});
}

}  // namespace parisians::cli
