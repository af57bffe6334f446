#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "parisians/engine/pacer.hpp"
#include "parisians/engine/simulation.hpp"

namespace parisians::engine {

/// Runs a Simulation in real time, on one thread of its own that lasts as long as the world. It needs no view: viewers
/// read it through a Feed. Call it from one thread. Only `await_world` and the destructor wait for the world.
class Engine {
 public:
  struct Status {
    double simulated_s = 0;
    double world_speed = 1;  ///< The share of `pace` that the world keeps.
    bool is_overloaded = false;
    size_t walkers = 0;
    size_t outdoors = 0;  ///< Counted once a second.
    size_t puppets = 0;
    std::vector<sim::PassTime> passes;
  };
  /// Work to do on the engine's thread. It may run while a tick is part done, so it only observes or submits.
  using Job = std::function<void(Simulation&)>;

  /// Starts to build the world, and returns at once.
  Engine(city::City city, config::Settings settings, Population population);
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Waits until the world is built, and throws whatever building it threw.
  void await_world() const { built_.get(); }

  /// Lets `real_s` pass at the set pace, unless paused. The world stands still while nobody calls this.
  /// Throws whatever a tick or a job has thrown, after which the world is dead.
  void advance(double real_s);
  void set_paused(bool paused) { paused_ = paused; }

  /// What the city's clocks say.
  [[nodiscard]] platform::CivilTime civil_time() const;

  /// Gives the weather that "live" stands for; nothing if none is known.
  void report_weather(const std::optional<geo::Weather>& report);
  [[nodiscard]] const geo::Weather& weather() const { return weather_; }
  [[nodiscard]] bool has_live_weather() const { return settings_.weather == config::WeatherChoice::live && report_; }

  /// These reach the world as commands, stamped with the first tick that has not begun.
  void submit(messages::Command command);
  void configure(const config::Settings& settings);
  /// `population` must be a later edition that can replace the one in force.
  void repopulate(std::shared_ptr<const Population> population);
  void move_puppets(messages::PuppetInput puppet_input);

  /// Queues a job. Jobs run in order, and before the world goes any further.
  void post(Job job);

  /// The simulated time that a viewer should show now, in seconds since the world began.
  [[nodiscard]] double simulated_s() const { return pacer_.target_s(); }
  [[nodiscard]] bool is_overloaded() const { return pacer_.is_overloaded(); }
  [[nodiscard]] bool is_paused() const { return paused_; }
  [[nodiscard]] Status status() const;
  [[nodiscard]] const city::City& city() const { return city_; }
  /// The latest edition, which the world has once its snapshots say so.
  [[nodiscard]] const std::shared_ptr<const Population>& population() const { return population_; }

 private:
  void follow_weather();
  void run(const config::Settings& settings, std::shared_ptr<const Population> population,
           const geo::Weather& first_weather, std::promise<void> built);
  void serve(Simulation& simulation);
  void publish(const Simulation& simulation);

  const city::City city_;

  // Only the calling thread uses these.
  std::shared_ptr<const Population> population_;
  config::Settings settings_;
  Pacer pacer_;
  double until_clock_reading_s_ = 0;
  double hour_set_s_ = 0;  ///< The simulated time at which the `hour` setting last took effect.
  std::optional<geo::Weather> report_;
  geo::Weather weather_;
  bool paused_ = false;
  std::shared_future<void> built_;

  double next_count_s_ = 0;  ///< The uptime at which the engine's thread next counts those outdoors.

  mutable std::mutex mutex_;  // Guards the members from here to `thread_`.
  std::condition_variable work_waiting_;
  std::vector<Job> jobs_;
  double target_s_ = 0;
  double reached_s_ = 0;
  Status status_;
  std::exception_ptr failure_;
  bool stopping_ = false;

  std::thread thread_;
};

/// The time nearest to `simulated_s` at which the world can be observed: within its last tick.
sim::TimeMs observable_time(const Simulation& simulation, double simulated_s);

}  // namespace parisians::engine
