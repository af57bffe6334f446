#pragma once

#include <optional>
#include <string>

#include "parisians/messages/commands.hpp"
#include "parisians/messages/view_commands.hpp"

namespace parisians::messages {

/// One input to the engine, from the viewer, `ctl` or a changed file. src/engine/actions.cpp has the table of names.
struct Action {
  std::string name;
  std::string argument;
  std::optional<Command> command;           ///< For the action "command".
  std::optional<ViewCommand> view_command;  ///< For the action "steer".
};

}  // namespace parisians::messages
