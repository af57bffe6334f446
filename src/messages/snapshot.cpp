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

void Snapshot::leave_out(uint32_t id) {
  const auto is_same = [id](const WalkerView& walker) { return walker.id == id; };
  std::erase_if(walkers, is_same);
  std::erase_if(featured, is_same);
  if (!chosen || !is_same(*chosen)) return;
  chosen.reset();
  errand.reset();
  chosen_clock_s.reset();
  vision.reset();
}

void Snapshot::clear() {
  walkers_in_box = 0;
  chosen.reset();
  errand.reset();
  chosen_clock_s.reset();
  chosen_shelters = false;
  ridden.reset();
  vision.reset();
  crowd_part.reset();
  [](auto&... lists) { (lists.clear(), ...); }(walkers, specks, striders, crowd, featured, puppets, stages, routes,
                                               happenings);
  clear_lists();
}

}  // namespace parisians::messages
