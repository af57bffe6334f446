#include "parisians/sim/command_queue.hpp"

#include <algorithm>

namespace parisians::sim {
namespace {

/// Whether `later` overwrites all the state that `earlier` sets.
bool supersedes(const WorldCommand& later, const WorldCommand& earlier) {
  if (later.index() != earlier.index()) return false;
  const auto* command = std::get_if<messages::Command>(&later);
  if (command == nullptr) return true;
  const bool sets_state =
      std::holds_alternative<messages::SetHour>(*command) || std::holds_alternative<messages::PlacePuppets>(*command);
  return sets_state && command->index() == std::get<messages::Command>(earlier).index();
}

}  // namespace

void CommandQueue::push(TimeMs tick, WorldCommand command) {
  std::erase_if(waiting_,
                [&](const Stamped& other) { return other.tick == tick && supersedes(command, other.command); });
  // Settings are never dropped, or the world would run on with values that `ctl get` no longer shows.
  if (waiting_.size() < kMostWaiting || !std::holds_alternative<messages::Command>(command))
    waiting_.push_back({tick, std::move(command)});
}

std::vector<WorldCommand> CommandQueue::take(TimeMs tick) {
  std::vector<WorldCommand> due;
  for (Stamped& stamped : waiting_) {
    if (stamped.tick == tick) due.push_back(std::move(stamped.command));
  }
  std::erase_if(waiting_, [&](const Stamped& stamped) { return stamped.tick == tick; });
  return due;
}

}  // namespace parisians::sim
