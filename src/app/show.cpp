#include "show.hpp"

#include <fmt/core.h>

#include <future>
#include "cast.hpp"
#include "parisians/settings/saving.hpp"
#include "parisians/settings/user_file.hpp"
#include "system.hpp"

namespace parisians::app {

using settings::Settings;

namespace {

double hour_now() {
  const std::tm local = local_time();
  return local.tm_hour + local.tm_min / 60.0 + local.tm_sec / 3600.0;
}

Settings at_this_hour(Settings settings) {
  if (settings.clock) settings.hour = hour_now();
  return settings;
}

}  // namespace

Show::Show(Settings settings, view::Screen& screen, city::City shown_city, Log& log)
    : city(std::move(shown_city)),
      settings_(at_this_hour(std::move(settings))),
      screen_(screen),
      log_(log),
      themes_(settings_, city.about.centre),
      piece_(city, settings_, themes_.theme(), screen.begin_frame().size(), false),
      controls_(screen, piece_.scene, settings_),
      show_figures_(settings_.view_show_fps) {
  for (const std::string& remark : remarks_on(piece_.scene.names(), city)) {
    log_.say(remark);
    piece_.scene.overlays.notify(remark, 20);
  }
}

/// A theme that is wrong is reported, and the last good one stays.
template <class Change>
void Show::change_theme(Change&& change) {
  try {
    change();
    if (themes_.theme() != piece_.scene.theme && std::exchange(complaining_, false))
      piece_.scene.overlays.notify("", 0);
  } catch (const settings::SettingError& error) {
    complaining_ = true;
    log_.say(error.what());
    piece_.scene.overlays.notify(error.what(), 30);
  }
  piece_.scene.theme = themes_.theme();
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
  if (new_theme) std::ignore = ThemeKeeper(next, city.about.centre);
  const Settings last = std::exchange(settings_, next);
  if (new_theme) change_theme([&] { themes_.choose(next.view_theme); });
  if (next.view_show_fps != last.view_show_fps) show_figures_ = next.view_show_fps;
  if (next.view_zoom != last.view_zoom) piece_.scene.camera.zoom_to(next.view_zoom, 1);
  if (next.camera_mode != last.camera_mode) piece_.scene.director.start_afresh();
  if (next.view_show_routes != last.view_show_routes) piece_.scene.show_routes = next.view_show_routes;
  if (!next.clock && (last.clock || next.hour != last.hour))
    piece_.world.submit(messages::SetHour{next.hour, 1.0 / 3600});
  piece_.world.retune(next);
}

view::Wishes Show::listen(double now_s, bool deaf) {
  view::Wishes wishes = controls_.poll(now_s, deaf);
  for (const messages::Command& command : wishes.commands) piece_.world.submit(command);
  for (const auto& [key, value] : wishes.tuned) {
    settings::set(settings_, key, fmt::format("{}", value));
    tuned_[key] = value;
  }
  if (!wishes.tuned.empty()) piece_.world.retune(settings_);
  for (int i = 0; i < wishes.next_theme; ++i) change_theme([&] { themes_.choose_next(); });
  show_figures_ = show_figures_ != wishes.toggle_figures;
  if (wishes.toggle_pause) {
    paused_ = !paused_;
    piece_.scene.overlays.notify(paused_ ? "Paused. Space goes on." : "", 1e9);
  }
  return wishes;
}

double Show::frame(double start_s, double dt_s, const Governor& governor, FrameFigures& figures, Puppeteer& puppeteer) {
  piece_.scene.frugal = governor.level() != Governor::Level::full;
  piece_.scene.wanders = screen_.is_fullscreen();
  update_figures(start_s, figures, puppeteer.listener());
  if (std::floor(start_s) != std::floor(start_s - dt_s)) {
    change_theme([&] { themes_.refresh(); });
    if (settings_.clock && !paused_) piece_.world.submit(messages::SetHour{hour_now(), 1 / (3600 * settings_.pace)});
  }
  view::Canvas& canvas = screen_.begin_frame();
  piece_.direct(puppeteer.take(dt_s));
  piece_.observe(canvas.size(), dt_s);
  // The world moves on for the next frame while this one is drawn, or a step of the traffic would make a frame late.
  const double deadline_s = start_s + governor.world_budget_s(1 / static_cast<double>(settings_.view_fps));
  std::future<void> living =
      std::async(std::launch::async, [&] { piece_.live(paused_ ? 0 : dt_s * settings_.pace, deadline_s); });
  const bool whole = piece_.scene.draw(canvas);
  const double drawn_s = uptime_s();
  screen_.present();
  const double presenting_s = uptime_s() - drawn_s;
  living.get();
  const double end_s = uptime_s();
  // On a GPU, presenting is the wait for the display, unless it outlasts a whole refresh.
  constexpr double kRefreshS = 1.0 / 50;
  const double work_s = end_s - start_s - (screen_.waits_for_display() ? std::min(presenting_s, kRefreshS) : 0);
  figures.add(end_s, work_s, {whole, piece_.scene.is_changing_sheet(), piece_.scene.frugal});
  return work_s;
}

void Show::save_tuning(const std::filesystem::path& file) {
  view::Overlays& overlays = piece_.scene.overlays;
  if (tuned_.empty()) return overlays.notify("Nothing has changed since the last save.", 4);
  try {
    const std::string text = settings::with_numbers(file, tuned_);
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    // Through a link, so that the link stays one.
    OutputFile out(std::filesystem::weakly_canonical(file));
    out.write(text);
    out.commit();
    tuned_.clear();
    overlays.notify(fmt::format("Saved in {}", file.string()), 5);
  } catch (const std::runtime_error& error) {
    log_.say(error.what());
    overlays.notify(fmt::format("Not saved. {}", error.what()), 20);
  }
}

paint::Image Show::capture() {
  piece_.draw(screen_.begin_frame(), 0);
  return screen_.capture();
}

void Show::choose_theme(const std::string& name) {
  themes_.choose(name);
  change_theme([] {});
}

std::string Show::follow(const std::string& name) {
  const auto id = piece_.scene.names().find(name, piece_.world.walkers().size());
  if (!id)
    throw settings::SettingError(
        fmt::format(R"(nobody here is called "{}". Try a given name alone.)", settings::shortened(name)));
  piece_.scene.director.follow(*id);
  return piece_.scene.names().of(*id);
}

void Show::update_figures(double now_s, const FrameFigures& figures, const net::Listener* listener) {
  std::vector<paint::PanelLine>& lines = piece_.scene.overlays.figures;
  if (!show_figures_) return lines.clear();
  if (now_s < next_figures_s_ && !lines.empty()) return;
  next_figures_s_ = now_s + 1;
  lines = {{fmt::format("{:.0f}", figures.recent_fps()), "frames a second"},
           {fmt::format("{:.1f}", figures.recent_work_s() * 1000), "ms of work in each"},
           {fmt::format("{}", piece_.walkers_in_view()), "parisians in view"},
           {fmt::format("{}", piece_.world.walkers().size()), "in the city"},
           {fmt::format("{:.3g}", piece_.scene.camera.viewport().zoom), "zoom"}};
  if (const auto touch = last_touch())
    lines.push_back({fmt::format("{:.3f}, {:.3f}", touch->x, touch->y), "the last touch"});
  if (listener == nullptr) return;
  const net::Tally tally = listener->tally();
  lines.push_back({listener->endpoint().text(), "listening"});
  lines.push_back({fmt::format("{}", piece_.world.puppets().size()), "puppets"});
  lines.push_back({fmt::format("{}", tally.taken), "packets taken"});
  lines.push_back({fmt::format("{}", tally.dropped),
                   tally.dropped == 0 ? "dropped" : fmt::format("dropped: {}", tally.last_fault)});
}

}  // namespace parisians::app
