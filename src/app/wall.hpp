#pragma once

#include <memory>

#include "configuration.hpp"
#include "parisians/app/sleeper.hpp"
#include "parisians/net/control.hpp"
#include "power_switch.hpp"
#include "show.hpp"

namespace parisians::app {

/// Keeps a show on the screen, whatever happens to the display, the settings or the city, and sees to its sleep, its
/// watchdog and its control socket.
class Wall {
 public:
  /// Thrown when it is asked to stop before there is anything to show.
  struct Stopped {};

  explicit Wall(Configuration configuration);

  /// One frame, awake or asleep. Returns false when it should stop.
  bool step();
  [[nodiscard]] double period_s() const;
  /// The figures of --stats and `ctl status`, as JSON.
  [[nodiscard]] std::string status() const;
  /// Gives back the screen and ends the process, without waiting for the painters: their tiles can take seconds.
  [[noreturn]] void leave();

 private:
  void start();
  void adopt(settings::Settings next, bool cast_changed);
  void open_screen(const settings::Settings& settings);
  void engage_puppeteer(const settings::Settings& settings, const city::City& city);
  city::City open_city_for(const settings::Settings& settings);
  void reload_if_changed(double now_s);
  void report(const std::string& fault);
  /// What must go on even while there is no show. Returns false when it should stop.
  bool tend();
  net::Reply answer(const net::Request& request);
  void black_frame();

  Configuration configuration_;
  settings::Settings settings_;
  Log log_;
  std::optional<net::ControlServer> control_;
  std::optional<view::Screen> screen_;
  std::unique_ptr<Show> show_;
  std::unique_ptr<Puppeteer> puppeteer_;
  FrameFigures figures_;
  Governor governor_;
  Sleeper sleeper_;
  PowerSwitch power_{log_};
  FileWatch settings_watch_;
  FileWatch cast_watch_;     ///< The files of names and of journeys.
  std::string fault_;        ///< Of the settings.
  std::string city_notice_;  ///< Why the city is not the one that was asked for.
  std::optional<double> last_frame_s_;
  double next_ping_s_ = 0;
  double next_look_s_ = 0;
  double next_black_s_ = 0;
  bool files_settling_ = false;
  bool cast_changed_ = false;
  bool asleep_ = false;
};

}  // namespace parisians::app
