#pragma once

#include "parisians/engine/population.hpp"
#include "parisians/engine/puppets.hpp"
#include "parisians/sim/world.hpp"

namespace parisians::engine {

/// A world and its puppets, stepped by the caller's own thread. `simulate`, `snapshot` and `record` use it directly,
/// because they must wait for every tick. A window leaves it to an Engine.
class Simulation {
 public:
  /// `city` must outlast it.
  Simulation(const city::City& city, const config::Settings& settings, const Population& population,
             const geo::Weather& weather = {});

  /// Takes up the live settings. The world gets its part as a command.
  void configure(const config::Settings& settings);
  /// Moves the puppets, and tells the world where they are. `time` is the world's time that is about to be shown.
  void move_puppets(const messages::PuppetInput& puppet_input, sim::TimeMs time);
  /// Answers for the world and the puppets together. `query.time_ms` must lie within the last tick.
  void observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const;

  /// The world's time, `simulated_s` after it began.
  [[nodiscard]] sim::TimeMs time_at(double simulated_s) const {
    return world.began() + static_cast<sim::TimeMs>(simulated_s * 1000);
  }
  [[nodiscard]] const Puppets& puppets() const { return puppets_; }

  sim::World world;

 private:
  Puppets puppets_;
};

}  // namespace parisians::engine
