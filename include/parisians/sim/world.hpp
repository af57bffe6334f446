#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "parisians/sim/actor_system.hpp"
#include "parisians/sim/command_queue.hpp"
#include "parisians/sim/decision_pass.hpp"
#include "parisians/sim/errands/errands.hpp"
#include "parisians/sim/flocks/flocks.hpp"
#include "parisians/sim/routines/routines.hpp"
#include "parisians/sim/transit/timetable.hpp"
#include "parisians/sim/transit/trams.hpp"

namespace parisians::sim {

/// The wall-clock time spent in one pass of the tick, summed over all ticks so far.
struct PassTime {
  std::string_view name;
  double total_s = 0;
};

/// The whole simulation, advanced in fixed ticks. The same seed and the same tick-stamped commands give the same
/// states, whatever the threads, the frame rate, the camera or the processor. Use it from one thread at a time.
class World {
 public:
  /// Reads a steady clock, in seconds.
  using Clock = double (*)();

  /// The world starts with its population already moving. `city` must outlive the World.
  World(const city::City& city, const config::WorldSettings& settings, uint64_t seed, const Residents& residents = {},
        const geo::Weather& weather = {});

  /// Runs the passes of one tick, or those that `decide_ahead` has left.
  void tick();
  /// Begins the next tick and runs up to `batches` of its decisions for each thread, so that a long tick can be taken
  /// in slices. The world can be observed between slices. Returns whether any decisions are left.
  bool decide_ahead(size_t batches);
  /// Ticks until `time` has been reached.
  void run_until(TimeMs time);

  /// Stamps a command with the first tick that has not begun, and returns that tick.
  TimeMs submit(WorldCommand command);
  /// Queues a command for a later tick, as a replay does.
  void submit_at(TimeMs tick, WorldCommand command);

  /// `query.time_ms` must lie within the last tick.
  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;

  /// Nothing if nobody has that id.
  [[nodiscard]] std::optional<messages::WalkerView> view_of(uint32_t id, TimeMs time, float spread_m = 0) const;
  /// Visits everyone, in order of id.
  void for_everyone(TimeMs time, const std::function<void(const messages::WalkerView&)>& visit) const;

  /// Starts to time the passes with `stopwatch`. The World has no wall clock of its own.
  void time_passes_with(Clock stopwatch) { clock_ = stopwatch; }
  /// In the order in which the passes run.
  [[nodiscard]] std::vector<PassTime> pass_times() const;

  /// Replaces the threads that help to step the world. The new ones take on the caller's priority.
  void restart_threads();

  [[nodiscard]] TimeMs began() const { return began_; }
  [[nodiscard]] TimeMs now() const { return now_; }
  [[nodiscard]] const Walkers& walkers() const { return walkers_; }
  [[nodiscard]] const Errands& errands() const { return errands_; }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  [[nodiscard]] const Flocks& flocks() const { return flocks_; }
  /// Every boat, tram and train.
  [[nodiscard]] std::vector<messages::TransitView> transit_at(TimeMs time) const;
  [[nodiscard]] const Dispatcher& dispatcher() const { return dispatcher_; }
  [[nodiscard]] std::span<const std::unique_ptr<ActorSystem>> systems() const { return systems_; }
  [[nodiscard]] uint64_t looks() const { return decisions_.looks(); }
  /// The hour of the day, from 0 up to 24.
  [[nodiscard]] double hour() const;
  [[nodiscard]] geo::ClockS clock() const;
  [[nodiscard]] uint64_t state_hash() const;

 private:
  /// One step of the tick, with its accumulated time.
  struct Pass {
    PassTime time;
    std::function<void()> run;
  };

  /// Creates a system and appends its `step` to `actor_passes_`, as a pass called `name`.
  template <class System>
  System& add(std::string_view name, const config::WorldSettings& settings);
  /// The same for a system that reads the walkers and the traffic, and so goes in `serial_passes_`.
  template <class System, class... Arguments>
  System& add_serial(std::string_view name, Arguments&... arguments);
  [[nodiscard]] TickContext tick_context() const;
  template <class Work>
  void timed(PassTime& time, Work&& work);
  void obey(const messages::Command& command);
  void obey(const config::WorldSettings& settings);
  void obey(const Residents& residents);
  void set_weather(const geo::Weather& weather);
  void set_clock(const messages::SetHour& reading);
  /// Since the midnight before `hour_` was set.
  [[nodiscard]] double hours_gone() const;
  [[nodiscard]] std::optional<uint32_t> leader_of(uint32_t id) const;
  void scout(uint32_t round, TimeMs time, messages::Snapshot& snapshot) const;
  [[nodiscard]] TimeMs first_open_tick() const { return has_begun_tick_ ? now_ + kTickMs : now_; }
  [[nodiscard]] std::optional<geo::Vec2> moving_near(geo::Vec2 at, float within_m) const;

  const city::City& city_;
  std::shared_ptr<const people::Names> names_;
  uint32_t edition_;  ///< Residents::edition
  uint64_t seed_;
  TimeMs began_;
  TimeMs now_;
  messages::SetHour hour_;
  TimeMs hour_set_;  ///< The tick at which `hour_` was set. The hour is extrapolated from there.
  config::WorldSettings settings_;
  WeatherResponse weather_response_;
  std::vector<messages::PuppetView> puppets_;
  CommandQueue commands_;
  bool has_begun_tick_ = false;

  Clock clock_ = [] { return 0.0; };
  PassTime commands_time_{"commands"};
  PassTime decisions_time_{"decisions"};
  PassTime routes_time_{"routes"};
  /// These two lists run after the decisions. Safe in parallel: `walker_passes_` write only walkers, errands and
  /// routines, and `actor_passes_` only the proximity grid and the actor systems.
  std::vector<Pass> walker_passes_;
  std::vector<Pass> actor_passes_;
  std::vector<Pass> serial_passes_;  ///< These run after both, every kDriveMs.

  std::unique_ptr<base::ThreadPool> pool_;
  std::vector<std::unique_ptr<ActorSystem>> systems_;
  /// Constructed before `walkers_`, which needs every core: these need one, and a viewer's first tiles take the rest.
  Traffic& traffic_;
  Flocks& flocks_;
  Walkers walkers_;
  Errands errands_;
  Dispatcher dispatcher_;
  RightOfWay right_of_way_;
  Timetable& timetable_;
  Trams& trams_;
  DecisionPass decisions_;
  std::optional<Routines> routines_;  ///< Only with a census.
};

}  // namespace parisians::sim
