#pragma once

#include <variant>
#include <vector>

#include "parisians/config/groups.hpp"
#include "parisians/messages/commands.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// All that can change a World from outside: a command, or new values for the live settings.
using WorldCommand = std::variant<messages::Command, config::WorldSettings>;

/// The commands that wait for their tick.
class CommandQueue {
 public:
  /// A paused world takes no commands, so the queue needs a bound. Commands past it are dropped.
  static constexpr size_t kMostWaiting = 4096;

  /// Settings, the hour and the puppets' places replace any that are already waiting for the same tick.
  void push(TimeMs tick, WorldCommand command);
  /// Removes and returns the commands for `tick`, in the order in which they were pushed.
  std::vector<WorldCommand> take(TimeMs tick);

 private:
  struct Stamped {
    TimeMs tick = 0;
    WorldCommand command;
  };

  std::vector<Stamped> waiting_;
};

}  // namespace parisians::sim
