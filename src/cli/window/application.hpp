#pragma once

#include <memory>

#include "cities.hpp"
#include "city_watch.hpp"
#include "live_settings.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/engine/actions.hpp"
#include "parisians/kiosk/power_switch.hpp"
#include "parisians/kiosk/sleep_schedule.hpp"
#include "parisians/kiosk/watchdog.hpp"
#include "parisians/net/control.hpp"
#include "parisians/net/weather_service.hpp"
#include "parisians/platform/file_watch.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/view/render/governor.hpp"
#include "puppets/puppeteer.hpp"
#include "remote/remote.hpp"
#include "steady_window.hpp"
#include "viewer.hpp"

namespace parisians::cli {

/// The main loop's state. It keeps an Engine running and a Viewer on the screen, whatever happens to the display, the
/// settings or the city, and performs the actions that come from user input, the control socket, the network and
/// changed files.
class Application : private engine::ActionTarget, private Wall {
 public:
  /// Thrown when a stop is requested while waiting for a display or opening a city.
  struct Stopped {};

  explicit Application(const config::Configuration& configuration);

  /// Runs one frame, awake or asleep. Returns false when the program should quit.
  bool step();
  [[nodiscard]] double period_s() const;
  /// Whether the program is still starting: it has no viewer, or is awake with no map drawn yet.
  [[nodiscard]] bool is_opening() const { return !viewer_ || (!asleep_ && !viewer_->has_begun()); }
  /// The statistics for --stats and `ctl status`, as JSON.
  std::string status() override;
  /// Starts to measure the steady state, unless that has begun. A new world starts it again.
  void measure_steady_state() {
    if (!steady_ && !is_opening()) steady_.emplace(*engine_, stats_);
  }
  /// `status`, with the steady state if that was measured.
  std::string final_status();
  /// Releases the screen and exits the process without joining the tile painter threads, as a tile can take seconds.
  [[noreturn]] void leave();

 private:
  /// Changes on disk that the world must take up even though no setting has changed.
  struct Renewal {
    bool population = false;         ///< The roster, or a file that the people are made from, has changed.
    std::optional<city::City> city;  ///< A new city that has appeared in the current city's folder.
  };

  void adopt(config::Settings next, const Renewal& renewal);
  LiveSettings::Adopt adopter();
  void adopt_world_and_view(const config::Settings& next, const city::City& city, bool is_new_world,
                            bool has_new_people);
  void tell_remarks();
  void replace_viewer(const config::Settings& next);
  void renew(const config::Settings& settings);
  void open_screen(const config::Settings& settings);
  void engage_puppeteer(const config::Settings& settings, const city::City& city, bool is_new_city);
  OpenedCity open_city_for(const config::Settings& settings);
  void watch_files(double now_s);
  void watch_city();
  void watch_weather();
  void serve_remote(double dt_s);
  void draw_frame(double start_s, double dt_s, double achieved_period_s);
  void black_frame();
  [[nodiscard]] double wanted_period_s() const;
  /// Pings the watchdog and serves the control socket, which must continue even while there is no viewer. Returns false
  /// when a stop has been requested.
  bool keep_alive();

  // From here to `visible_faults`, the members are in application_actions.cpp.
  net::Reply answer(const net::Request& request);
  std::string act(const messages::Action& action) override;
  /// Performs an action from user input or a changed file. These get no reply, so a result or a failure becomes an
  /// on-screen notice.
  void perform(const messages::Action& action);
  nlohmann::ordered_json status_json();
  paint::Image capture();
  std::string screenshot() override;
  std::string get(const std::string& key) override;
  void choose(const std::string& key, const std::string& value) override;
  void forget(const std::string& key) override;
  void make_choices(const SettingChanges& changes);
  void choose_next_theme() override;
  std::string save_tuning() override;
  void reload() override;
  std::string follow(const std::string& name) override;
  void look_at(const std::string& place) override;
  std::string pair() override;
  void submit(const messages::Command& command) override;
  void steer(const messages::ViewCommand& command) override { viewer_->steer(command); }
  bool close_panel() override { return remote_.hide_invitation() || viewer_->close_panel(); }
  void toggle_pause() override;
  void toggle_fullscreen() override { screen_->set_fullscreen(!screen_->is_fullscreen()); }
  void sleep() override;
  void wake() override;
  void quit() override { quitting_ = true; }
  /// The faults that affect what is drawn, and so are also shown on screen.
  [[nodiscard]] std::vector<std::string> visible_faults() const;

  // These are in application_wall.cpp.
  State state() override;
  Picture picture() override;
  std::function<void()> change(const SettingChanges& changes) override;
  void take_roster(std::shared_ptr<const config::Roster> roster, std::shared_ptr<const engine::Population> population,
                   const State& basis) override;
  void take_baked_city(const city::City& city) override;
  void take_fix(const std::string& name, const messages::Fix& fix) override;

  platform::Log log_;
  LiveSettings live_settings_;
  config::Settings settings_;
  std::optional<net::ControlServer> control_;
  std::optional<view::Screen> screen_;
  std::shared_ptr<const config::Roster> roster_ = std::make_shared<const config::Roster>();
  engine::Trackers trackers_;
  std::unique_ptr<engine::Engine> engine_;
  std::unique_ptr<Viewer> viewer_;  ///< Refers to `screen_` and `engine_`, so must be destroyed before either.
  std::unique_ptr<Puppeteer> puppeteer_;
  net::WeatherService weather_service_;
  Remote remote_;
  FrameStats stats_;
  std::optional<SteadyWindow> steady_;
  view::Governor governor_;
  kiosk::Watchdog watchdog_;
  kiosk::SleepSchedule sleeper_;
  kiosk::PowerSwitch power_{log_};
  platform::FileWatch population_watch_;
  std::optional<CityWatch> city_watch_;
  Renewal pending_;
  std::string city_fault_;      ///< Why the displayed city is not the one in its folder; empty if it is.
  std::string foreign_center_;  ///< A view.center that was meant for another city, so "home" is used instead.
  std::string roster_fault_;
  std::string weather_fault_;
  std::string cap_logged_;
  std::string tile_fault_logged_;
  std::optional<double> last_frame_s_;
  double next_file_poll_s_ = 0;
  double next_black_s_ = 0;
  double message_shown_s_ = 0;
  double store_choices_s_ = 0;  ///< Earliest uptime to save choices; put off while a slider is being dragged.
  bool opening_city_ = false;
  bool is_sleep_time_ = false;  ///< Read with the files, as a time zone is too slow to look up in every frame.
  bool asleep_ = false;
  bool quitting_ = false;
};

}  // namespace parisians::cli
