#include "parisians/messages/snapshot.hpp"

namespace parisians::messages {

std::string_view name_of(WalkerState state) {
  switch (state) {
    case WalkerState::waiting:
      return "waiting";
    case WalkerState::indoors:
      return "indoors";
    case WalkerState::away:
      return "away";
    default:
      return "walking";
  }
}

}  // namespace parisians::messages
