#pragma once

#include "frame_stats.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/view/map/live_theme.hpp"
#include "parisians/view/ui/controls.hpp"
#include "parisians/view/ui/splash_screen.hpp"
#include "puppets/puppeteer.hpp"

namespace parisians::cli {

/// One city's piece on the screen, with its controls and its theme.
class Show {
 public:
  struct Pacing {
    double start_s = 0;
    double dt_s = 0;
    double world_budget_s = 0;
    bool low_quality = false;
  };
  struct Cost {
    double work_s = 0;
    double present_s = 0;  ///< The part of `work_s` that may have been a wait for the display.
  };

  /// Throws config::SettingError if a theme, the names or the starting place is wrong.
  Show(config::Settings settings, view::Screen& screen, city::City shown_city, platform::Log& log);

  /// Whether `apply` can take these up, or it takes a new show.
  [[nodiscard]] bool can_apply(const config::Settings& next) const;
  /// If it throws, nothing has changed.
  void apply(const config::Settings& next);

  /// Takes the input, and does what it asks unless `ignore_input`. Changes to the settings are left to the caller.
  view::InputActions listen(double now_s, bool ignore_input);
  /// Moves on, draws and presents. Until the first tiles are painted it only waits for them, and returns nothing.
  std::optional<Cost> frame(const Pacing& pacing, FrameStats& stats, Puppeteer& puppeteer);
  [[nodiscard]] bool has_begun() const { return has_begun_; }
  [[nodiscard]] paint::Image capture();

  /// Goes so many themes on, and returns the name of the one then in force. `own` is the one that the user's files set.
  std::string next_theme(int steps, const std::string& own);
  /// Throws config::SettingError if there is nobody of that name.
  std::string follow(const std::string& name);

  [[nodiscard]] const std::string& theme_fault() const { return themes_.fault(); }
  [[nodiscard]] const std::string& theme_name() const { return themes_.name(); }
  [[nodiscard]] std::optional<geo::Vec2> last_touch() const { return controls_.last_touch(); }
  [[nodiscard]] const Piece& piece() const { return piece_; }
  void notify(const std::string& message, double seconds) { piece_.scene.overlays.notify(message, seconds); }
  void warn(const std::string& message) { piece_.scene.overlays.warn(message); }

  const city::City city;

 private:
  bool await_map(const Pacing& pacing);
  void refresh_theme();
  void update_stats(double now_s, const FrameStats& stats, const net::Listener* listener);

  config::Settings settings_;
  view::Screen& screen_;
  platform::Log& log_;
  view::LiveTheme themes_;
  Piece piece_;
  view::Controls controls_;
  double next_stats_s_ = 0;
  view::SplashScreen splash_;
  double waited_s_ = 0;  ///< For the first tiles.
  bool has_begun_ = false;
  bool show_stats_;
  bool paused_ = false;
  bool skipped_theme_ = false;  ///< Whether a notice tells of a broken theme that `next_theme` met.
};

}  // namespace parisians::cli
