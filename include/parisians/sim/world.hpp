#pragma once

#include <vector>

#include "parisians/messages/commands.hpp"
#include "parisians/sim/decision_pass.hpp"
#include "parisians/sim/errands/errands.hpp"
#include "parisians/sim/flocks/flocks.hpp"
#include "parisians/sim/puppets/puppets.hpp"

namespace parisians::sim {

/// The living city. One seed and one list of commands give one life, whatever the threads, the frame rate, the camera
/// or the processor.
class World {
 public:
  /// It starts in full swing, with trails already laid. `city` must outlast it.
  World(const city::City& city, const config::Settings& settings, uint64_t seed, const Residents& residents = {});

  void tick();
  /// Takes that share of the turns that are left of the next tick, ahead of time, so that no one frame has to wait for
  /// all of it. The world can be observed meanwhile, and commands wait for the tick after.
  void decide_ahead(double share);
  /// Ticks until `time` has been reached.
  void run_until(TimeMs time);

  void submit(const messages::Command& command) { commands_.push_back(command); }
  /// Puppets move at once, and not at the next tick, which at a slow pace may be many frames off. `time` is the moment
  /// that is about to be observed.
  void direct(const messages::PuppetInput& puppet_input, TimeMs time) { puppets_.direct(puppet_input, time); }
  /// Takes up the settings that can change while it runs.
  void configure(const config::Settings& settings);

  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;

  [[nodiscard]] TimeMs began() const { return began_; }
  [[nodiscard]] TimeMs now() const { return now_; }
  [[nodiscard]] const Walkers& walkers() const { return walkers_; }
  [[nodiscard]] const Errands& errands() const { return errands_; }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  [[nodiscard]] const Flocks& flocks() const { return flocks_; }
  [[nodiscard]] const Puppets& puppets() const { return puppets_; }
  [[nodiscard]] uint64_t looks() const { return decisions_.looks(); }
  /// Of the day, from 0 up to 24.
  [[nodiscard]] double hour() const;
  [[nodiscard]] uint64_t state_hash() const;

 private:
  void begin_tick();
  void step_traffic_and_birds();
  void obey(const messages::PauseWalker& pause);
  void obey(const messages::SetHour& reading);
  void obey(const auto& order) { flocks_.obey(order, now_); }
  [[nodiscard]] std::optional<geo::Vec2> intruder(geo::Vec2 at, float within_m) const;

  const city::City& city_;
  TimeMs began_;
  TimeMs now_;
  messages::SetHour hour_;
  TimeMs hour_read_;
  base::ThreadPool pool_;
  Walkers walkers_;

  Errands errands_;
  Traffic traffic_;
  DecisionPass decisions_;
  Flocks flocks_;
  Puppets puppets_;
  std::vector<messages::Command> commands_;
  bool has_begun_tick_ = false;
};

}  // namespace parisians::sim
