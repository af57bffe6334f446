#pragma once

#include <nlohmann/json_fwd.hpp>

#include "frame_stats.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/engine/feed.hpp"
#include "parisians/engine/trackers.hpp"
#include "parisians/net/listener.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/view/map/live_theme.hpp"
#include "parisians/view/render/governor.hpp"
#include "parisians/view/ui/controls.hpp"
#include "parisians/view/ui/splash_screen.hpp"
#include "parisians/view/ui/steering.hpp"

namespace parisians::cli {

/// Shows an engine's world on a screen, with its theme and its controls. It only reads the world, so it can be replaced
/// while the world lives on.
class Viewer {
 public:
  /// The timing and quality of the frame to draw.
  struct Frame {
    double start_s = 0;
    double dt_s = 0;
    double period_s = 0;  ///< The time budget for this frame.
    view::Governor::Level quality = view::Governor::Level::full;
  };
  /// How long a frame took, for the governor.
  struct Cost {
    double work_s = 0;
    double waited_s = 0;  ///< The part of `work_s` that may have been a wait for the display or the engine.
  };

  /// Starts painting tiles at once, even if the engine is still building its world. Its references must outlive
  /// it. Throws config::SettingError if a theme or the starting place is invalid.
  Viewer(config::Settings settings, engine::Engine& engine, engine::Trackers& trackers, view::Screen& screen,
         platform::Log& log);

  /// Whether `apply` can switch to `next`. If not, a new Viewer is needed.
  [[nodiscard]] bool can_apply(const config::Settings& next) const;
  /// If it throws, nothing has changed.
  void apply(const config::Settings& next);

  std::vector<messages::Action> poll(double now_s, bool ignore_input) { return controls_.poll(now_s, ignore_input); }

  /// The first half of a frame: moves the camera, and sends the view query to the engine. Returns false if too little
  /// of the map is painted for the frame to be drawn.
  bool prepare(const Frame& frame);
  /// The second half: draws and presents.
  Cost draw(const Frame& frame, FrameStats& stats);
  /// Whether the first view has been painted.
  [[nodiscard]] bool has_begun() const { return has_begun_; }
  [[nodiscard]] paint::Image capture();

  /// Refreshes the statistics overlay, if it is shown. `listener` is null when there is no port for puppets.
  void update_stats(double now_s, const FrameStats& stats, const net::Listener* listener);
  /// The fields of `ctl status` that tell what is on the screen.
  [[nodiscard]] nlohmann::ordered_json status();

  /// Switches to the next theme, and returns the name of the theme then in force. `own` is the theme that the user's
  /// files set.
  std::string next_theme(const std::string& own);
  /// Makes the camera follow the line or the parisian called `name`, and returns the full name. Throws
  /// config::SettingError if there is nobody of that name.
  std::string follow(const std::string& name);
  void steer(const messages::ViewCommand& command) { view::steer(scene_, command); }
  bool close_panel() { return view::close_panel(scene_, settings_); }
  void notify(const std::string& message, double seconds) { scene_.overlays.notify(message, seconds); }
  /// Shows, or takes away, the notice that the engine is paused.
  void announce_pause() { notify(engine_.is_paused() ? base::tr("Paused. Space goes on.") : "", 1e9); }
  void show_pairing(const std::string& url, bool is_reachable) { scene_.overlays.pairing.show(url, is_reachable); }
  void update_trackers();
  void warn(const std::string& message) { scene_.overlays.warn(message); }

  [[nodiscard]] const std::string& theme_fault() const { return themes_.fault(); }
  [[nodiscard]] std::string tile_fault() const { return scene_.tile_fault(); }
  [[nodiscard]] const std::string& theme_name() const { return themes_.name(); }
  [[nodiscard]] const view::Viewport& viewport() const { return scene_.camera.viewport(); }
  [[nodiscard]] std::optional<geo::Vec2> last_touch() const { return controls_.last_touch(); }

 private:
  bool await_map(double dt_s);
  void take_snapshot(double wait_s);
  void stage_population();
  [[nodiscard]] std::string name_of(uint32_t id) const;
  void refresh_theme();
  void light_theme();
  /// Asks the engine how many walkers are in view. Returns the previous count if there is no answer within `wait_s`.
  size_t walkers_in_view(double wait_s);

  config::Settings settings_;
  engine::Engine& engine_;
  engine::Trackers& trackers_;
  std::shared_ptr<const engine::Population> population_;  ///< The edition that the snapshots have reached.
  view::Screen& screen_;
  platform::Log& log_;
  view::LiveTheme themes_;
  view::Scene scene_;
  view::Controls controls_;
  view::SplashScreen splash_;
  engine::Feed feed_;
  engine::Feed count_feed_;          ///< For `walkers_in_view`, whose query is not the frame's.
  view::Canvas* canvas_ = nullptr;   ///< The canvas of the frame that `prepare` began.
  std::optional<uint32_t> awaited_;  ///< Whom to follow once the snapshots reach the latest edition, by their id in it.
  size_t walkers_in_view_ = 0;
  platform::CivilTime lit_at_;  ///< The time whose light the theme has.
  geo::Weather lit_weather_;
  double next_light_s_ = 0;
  double next_stats_s_ = 0;
  double waited_s_ = 0;  ///< Time spent waiting for the first tiles.
  bool has_begun_ = false;
  bool skipped_theme_ = false;  ///< Whether `next_theme` has shown a notice about a broken theme.
};

}  // namespace parisians::cli
