#pragma once

#include "frame_figures.hpp"
#include "log.hpp"
#include "parisians/app/governor.hpp"
#include "parisians/view/controls.hpp"
#include "puppets/puppeteer.hpp"
#include "theme_keeper.hpp"

namespace parisians::app {

/// One city's piece on the screen, with its controls and its theme.
class Show {
 public:
  /// Throws settings::SettingError if a theme, the names or the starting place is wrong.
  Show(settings::Settings settings, view::Screen& screen, city::City shown_city, Log& log);

  /// Whether `apply` can take these up, or it takes a new show.
  [[nodiscard]] bool can_apply(const settings::Settings& next) const;
  /// If it throws, nothing has changed.
  void apply(const settings::Settings& next);

  /// Takes the input, and does what it asks unless `deaf`.
  view::Wishes listen(double now_s, bool deaf);
  /// Moves on, draws and presents. Returns the seconds of work in it.
  double frame(double start_s, double dt_s, const Governor& governor, FrameFigures& figures, Puppeteer& puppeteer);
  [[nodiscard]] paint::Image capture();
  /// Writes what has been tuned into a settings file, and says on the screen how that went.
  void save_tuning(const std::filesystem::path& file);

  /// These throw settings::SettingError if there is no such theme, or nobody of that name.
  void choose_theme(const std::string& name);
  std::string follow(const std::string& name);

  [[nodiscard]] const std::string& theme_name() const { return themes_.name(); }
  [[nodiscard]] std::optional<geo::Vec2> last_touch() const { return controls_.last_touch(); }
  [[nodiscard]] const Piece& piece() const { return piece_; }
  void warn(const std::string& message) { piece_.scene.overlays.warn(message); }

  const city::City city;

 private:
  template <class Change>
  void change_theme(Change&& change);
  void update_figures(double now_s, const FrameFigures& figures, const net::Listener* listener);

  settings::Settings settings_;
  view::Screen& screen_;
  Log& log_;
  ThemeKeeper themes_;
  Piece piece_;
  view::Controls controls_;
  double next_figures_s_ = 0;
  std::map<std::string, double> tuned_;  ///< Since the last save.
  bool show_figures_;
  bool paused_ = false;
  bool complaining_ = false;  ///< Of a theme, until another one loads.
};

}  // namespace parisians::app
