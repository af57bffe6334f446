#include "parisians/sim/walkers/company_stats.hpp"

#include <set>

namespace parisians::sim {

using messages::WalkerView;

CompanyStats CompanyStats::take(World& world, const geo::Box& box, int seconds) {
  constexpr float kCloseM = 0.4F;
  constexpr float kTogetherM = 3;
  CompanyStats census;
  std::set<std::pair<uint32_t, uint32_t>> were_close;
  double companions = 0;
  for (const TimeMs end = world.now() + TimeMs{1000} * seconds; world.now() < end;) {
    world.run_until(world.now() + 2 * kTickMs);
    messages::Snapshot seen;
    world.walkers().observe({.box = box, .time_ms = world.now()}, seen);
    std::vector<const WalkerView*> outdoors;
    for (const WalkerView& walker : seen.walkers) {
      if (walker.state >= messages::WalkerState::indoors) continue;
      outdoors.push_back(&walker);
      if (walker.id == walker.leader) continue;
      const WalkerView& other = (&walker)[walker.party_size > Party::kMostFriends ? -1 : -walker.rank];
      ++companions;
      census.share_together += distance(walker.at, other.at) <= kTogetherM ? 1 : 0;
    }
    std::ranges::sort(outdoors, {}, [](const WalkerView* walker) { return walker->at.x; });
    std::set<std::pair<uint32_t, uint32_t>> close;
    for (auto one = outdoors.begin(); one != outdoors.end(); ++one) {
      for (auto other = one + 1; other != outdoors.end() && (*other)->at.x - (*one)->at.x < kCloseM; ++other) {
        if ((*one)->leader != (*other)->leader && distance((*one)->at, (*other)->at) < kCloseM)
          close.insert(std::minmax((*one)->id, (*other)->id));
      }
    }
    for (const auto& pair : close) census.close_passes += were_close.contains(pair) ? 0 : 1;
    were_close = std::move(close);
  }
  census.share_together /= std::max(companions, 1.0);
  return census;
}

}  // namespace parisians::sim
