#include "viewer.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "parisians/base/text.hpp"
#include "parisians/net/weather_service.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/view/ui/line_names.hpp"

namespace parisians::cli {

using config::Settings;

namespace {

/// How long a request from outside, such as `ctl status`, may hold up a frame for the engine's answer.
constexpr double kRequestWaitS = 0.1;

}  // namespace

Viewer::Viewer(Settings settings, engine::Engine& engine, engine::Trackers& trackers, view::Screen& screen,
               platform::Log& log)
    : settings_(std::move(settings)),
      engine_(engine),
      trackers_(trackers),
      population_(engine.population()),
      screen_(screen),
      log_(log),
      themes_(settings_, engine.city().about.centre),
      scene_(engine.city(), settings_, view::DisplayNames(population_->names, population_->residents.census),
             themes_.theme(), screen.begin_frame().size(), population_->seed, platform::Folders::find().tiles),
      controls_(screen, scene_, settings_),
      splash_(themes_.theme()),
      feed_(engine),
      count_feed_(engine) {
  stage_population();
  light_theme();
  scene_.update(0, scene_.camera.viewport().size);
  if (engine.is_paused()) announce_pause();
}

void Viewer::stage_population() {
  scene_.set_occasions(population_->residents.occasions);
  scene_.set_pins(population_->pins);
}

void Viewer::update_trackers() {
  trackers_.update(engine_.city(), *engine_.population(), settings_.tracker, platform::uptime_s());
}

/// The world takes new people at a tick, and the names change only with the first snapshot that has their ids.
void Viewer::take_snapshot(double wait_s) {
  feed_.take(scene_.snapshot, wait_s);
  if (population_ != engine_.population() && scene_.snapshot.edition == engine_.population()->residents.edition) {
    population_ = engine_.population();
    scene_.set_names(view::DisplayNames(population_->names, population_->residents.census));
    stage_population();
    if (const auto id = std::exchange(awaited_, std::nullopt)) scene_.director.follow(*id);
  }
  update_trackers();
  trackers_.overlay(*population_, scene_.query(), scene_.snapshot);
}

bool Viewer::can_apply(const Settings& next) const {
  return next.view.center == settings_.view.center && next.tiles == settings_.tiles;
}

void Viewer::apply(const Settings& next) {
  const auto themes = [](const Settings& s) { return std::tie(s.view.theme, s.view.day_theme, s.view.night_theme); };
  const bool new_theme = themes(next) != themes(settings_);
  if (new_theme) std::ignore = view::LiveTheme(next, engine_.city().about.centre);
  const Settings last = std::exchange(settings_, next);
  if (new_theme) themes_.choose(next.view.theme);
  if (next.weather != last.weather) next_light_s_ = 0;
  scene_.theme = themes_.theme();
  if (next.view.show_fps != last.view.show_fps) scene_.show_stats = next.view.show_fps;
  if (next.view.zoom != last.view.zoom) scene_.camera.zoom_to(view::home_zoom(next, scene_.camera.viewport()), 1);
  if (next.camera.mode != last.camera.mode) scene_.director.start_afresh();
  if (next.view.show_routes != last.view.show_routes) scene_.show_routes = next.view.show_routes;
}

void Viewer::refresh_theme() {
  const std::string known_fault = themes_.fault();
  themes_.refresh();
  if (!themes_.fault().empty() && themes_.fault() != known_fault) log_.say(themes_.fault());
  light_theme();
}

void Viewer::light_theme() {
  // At a high pace the sun would step faster than tiles can be painted. A clock that is set is followed at once.
  constexpr double kLeastStepS = 10;
  constexpr double kLongestStepH = 0.5;
  const platform::CivilTime now = engine_.civil_time();
  const bool is_made_up = settings_.weather == config::WeatherChoice::automatic;
  if (platform::uptime_s() >= next_light_s_ || (!is_made_up && lit_weather_ != engine_.weather()) ||
      now.day != lit_at_.day || std::abs(now.hour - lit_at_.hour) > kLongestStepH) {
    lit_at_ = now;
    lit_weather_ = engine_.weather();
    next_light_s_ = platform::uptime_s() + kLeastStepS;
  }
  themes_.hang_garlands(people::has_lights(population_->residents.occasions, lit_at_));
  themes_.suit(lit_at_, lit_weather_, scene_.camera.viewport().ui_scale());
  scene_.weather = lit_weather_;
  scene_.overlays.add_credit(engine_.has_live_weather() ? net::kWeatherCredit : "");
  scene_.theme = themes_.theme();
}

/// Returns whether the first view is painted. Until then the last frame stays on the screen, or after `kSplashAfterS`
/// the splash is drawn.
bool Viewer::await_map(double dt_s) {
  constexpr double kSplashAfterS = 1.5;
  view::Canvas& canvas = screen_.begin_frame();
  scene_.update(0, canvas.size());
  // The director picks its first subject from a snapshot, and the first frame must have its people.
  feed_.ask(scene_.query());
  take_snapshot(kRequestWaitS);
  has_begun_ = scene_.has_map();
  waited_s_ += dt_s;
  if (has_begun_ || waited_s_ < kSplashAfterS) return has_begun_;
  splash_.draw(canvas, N_("Drawing the map"), 1 - kSplashAfterS / waited_s_, false, dt_s);
  screen_.present();
  // Draw at a low frame rate, to leave the cores to the tile painters.
  platform::sleep_until(platform::uptime_s() + 0.1);
  return false;
}

bool Viewer::prepare(const Frame& frame) {
  const double dt_s = has_begun_ ? frame.dt_s : 0;
  if (!has_begun_ && !await_map(frame.dt_s)) return false;
  scene_.sheds_effects = frame.quality != view::Governor::Level::full;
  scene_.low_quality = frame.quality >= view::Governor::Level::low_quality;
  scene_.avoids_burn_in = screen_.is_fullscreen();
  // A weather that has just been chosen does not wait for the next second.
  if (next_light_s_ == 0 || std::floor(frame.start_s) != std::floor(frame.start_s - dt_s)) refresh_theme();
  canvas_ = &screen_.begin_frame();
  scene_.update(dt_s, canvas_->size());
  feed_.ask(scene_.query());
  // The map can have holes only if the camera moves before the coarse base layer is painted. The last frame then stays
  // on the screen.
  return scene_.has_map();
}

Viewer::Cost Viewer::draw(const Frame& frame, FrameStats& stats) {
  const view::MapCoverage coverage = scene_.draw_map(*canvas_);
  // The engine has had the time of `draw_map` to answer. A snapshot one frame old would make the prints stutter, so a
  // short wait is worth it, but not for a world that is known to be behind.
  const double asked_s = platform::uptime_s();
  take_snapshot(engine_.is_overloaded() ? 0 : frame.period_s / 4);
  const double engine_wait_s = platform::uptime_s() - asked_s;
  scene_.draw_over_map(*canvas_);
  screen_.submit();
  const double submitted_s = platform::uptime_s();
  screen_.present();
  const double end_s = platform::uptime_s();
  stats.add(end_s, end_s - frame.start_s, {coverage, scene_.is_changing_sheet(), scene_.sheds_effects});
  return {end_s - frame.start_s, engine_wait_s + (screen_.refresh_period_s() > 0 ? end_s - submitted_s : 0)};
}

paint::Image Viewer::capture() {
  view::Canvas& canvas = screen_.begin_frame();
  if (has_begun_) {
    scene_.update(0, canvas.size());
    feed_.ask(scene_.query());
    scene_.draw_map(canvas);
    take_snapshot(kRequestWaitS);
    scene_.draw_over_map(canvas);
  } else {
    splash_.draw(canvas, N_("Drawing the map"), 0, false, 0);
  }
  return screen_.capture();
}

std::string Viewer::next_theme(const std::string& own) {
  try {
    themes_.choose_next(own);
    if (std::exchange(skipped_theme_, false)) notify("", 0);
  } catch (const config::SettingError& error) {
    skipped_theme_ = true;
    log_.say(error.what());
    notify(error.what(), 30);
  }
  return themes_.name();
}

std::string Viewer::follow(const std::string& name) {
  if (const people::Names& latest = *engine_.population()->names; population_ != engine_.population()) {
    awaited_ = latest.find(name, latest.particulars());
    if (awaited_) return latest.of(*awaited_);
  }
  // The owner's own people come before a line of the same name, and strangers after it.
  auto id = scene_.names().find(name, scene_.names().walkers().particulars());
  if (!id) id = view::find_line(engine_.city().transit, name);
  if (!id) id = scene_.names().find(name, engine_.status().walkers);
  if (!id)
    throw config::SettingError(
        fmt::format(R"(nobody here is called "{}". Try a given name alone.)", base::shortened(name)));
  scene_.director.follow(*id);
  return name_of(*id);
}

std::string Viewer::name_of(uint32_t id) const {
  return messages::is_transit(id) ? view::line_name_of(engine_.city().transit, id) : scene_.names().of(id);
}

size_t Viewer::walkers_in_view(double wait_s) {
  count_feed_.ask({.box = scene_.camera.viewport().box_m(), .tracks = false, .most = 4000000});
  if (messages::Snapshot seen; count_feed_.take(seen, wait_s)) walkers_in_view_ = seen.walkers_in_box;
  return walkers_in_view_;
}

void Viewer::update_stats(double now_s, const FrameStats& stats, const net::Listener* listener) {
  std::vector<paint::PanelLine>& lines = scene_.overlays.stats;
  if (!scene_.show_stats) return lines.clear();
  if (now_s < next_stats_s_ && !lines.empty()) return;
  next_stats_s_ = now_s + 1;
  const engine::Engine::Status world = engine_.status();
  lines = {{fmt::format("{:.0f}", stats.recent_fps()), base::tr("frames a second")},
           {fmt::format("{:.1f}", stats.recent_work_s() * 1000), base::tr("ms of work in each")},
           {fmt::format("{}", walkers_in_view(lines.empty() ? kRequestWaitS : 0)), base::tr("parisians in view")},
           {fmt::format("{}", world.walkers), base::tr("in the city")},
           {fmt::format("{:.3g}", scene_.camera.viewport().zoom), base::tr("zoom")}};
  if (world.is_overloaded)
    lines.push_back({fmt::format("{:.0f}%", 100 * world.world_speed), base::tr("of the world's pace")});
  if (const auto touch = last_touch())
    lines.push_back({fmt::format("{:.3f}, {:.3f}", touch->x, touch->y), base::tr("the last touch")});
  if (listener == nullptr) return;
  const net::PacketStats packet_stats = listener->packet_stats();
  lines.push_back({listener->endpoint().text(), base::tr("listening")});
  lines.push_back({fmt::format("{}", world.puppets), base::tr("puppets")});
  lines.push_back({fmt::format("{}", packet_stats.taken), base::tr("packets taken")});
  lines.push_back(
      {fmt::format("{}", packet_stats.dropped),
       base::tr("dropped") + (packet_stats.dropped == 0 ? "" : fmt::format(": {}", packet_stats.last_fault))});
}

nlohmann::ordered_json Viewer::status() {
  const view::Viewport& viewport = scene_.camera.viewport();
  const geo::LatLon centre = engine_.city().projection.to_globe(viewport.centre());
  const auto followed = scene_.director.followed();
  return {{"walkers_in_view", walkers_in_view(kRequestWaitS)},
          {"lat", centre.lat},
          {"lon", centre.lon},
          {"zoom", viewport.zoom},
          {"width", geo::round_int(viewport.size.x)},
          {"height", geo::round_int(viewport.size.y)},
          {"following", followed ? nlohmann::ordered_json(name_of(*followed)) : nullptr}};
}

}  // namespace parisians::cli
