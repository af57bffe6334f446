#pragma once

#include <variant>
#include <vector>

#include "parisians/config/groups.hpp"
#include "parisians/messages/commands.hpp"
#include "parisians/sim/scheduler.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

/// All that can change a World from outside: a command, new values for the live settings, or new Residents for a world
/// that has a census. Those must have the same journeys, with the same people on them.
using WorldCommand = std::variant<messages::Command, config::WorldSettings, Residents>;

/// Holds each WorldCommand until the tick that it is stamped with.
class CommandQueue {
 public:
  /// A paused world runs no commands, so the queue needs a bound. Further messages::Commands are dropped.
  static constexpr size_t kMostWaiting = 4096;

  /// Settings, Residents, SetHour and PlacePuppets each replace a waiting command of the same type for the same tick.
  void push(TimeMs tick, WorldCommand command);
  /// Removes and returns the commands for `tick`, in the order in which they were pushed.
  std::vector<WorldCommand> take(TimeMs tick);

 private:
  /// A command and the start time of the tick in which it runs.
  struct Stamped {
    TimeMs tick = 0;
    WorldCommand command;
  };

  std::vector<Stamped> waiting_;
};

}  // namespace parisians::sim
