#include "parisians/sim/errands/congestion.hpp"

#include <algorithm>
#include <utility>

#include "parisians/sim/leg.hpp"

namespace parisians::sim {

void Congestion::shun_all_but(city::GroundSet allowed) {
  constexpr uint32_t kDetourCm = 6000;
  if (std::exchange(allowed_, allowed) == allowed) return;
  least_.assign(delays_.size(), 0);
  for (const city::WalkNode& node : ways_.nodes) {
    for (uint32_t number = node.first_link; number < node.first_link + node.link_count; ++number) {
      const city::WalkLink& link = ways_.links[number];
      const city::Ground ground = ground_.at(link.level, Leg{node.at, ways_.nodes[link.to].at}.middle().cell());
      if (!allowed.has(ground))
        least_[number] = std::min<uint32_t>((kDetourCm + 3 * link.length_cm) / Toll::kDelayCm, UINT8_MAX);
    }
  }
  delays_ = least_;
  delayed_.clear();
}

void Congestion::note(city::Point at, city::Level level, uint32_t metres) {
  const auto entry = ways_.entry_near(ground_, at, level);
  if (!entry) return;
  for (const auto& [from, to] : {std::pair(entry->from, entry->to), {entry->to, entry->from}}) {
    const auto link = static_cast<uint32_t>(ways_.link_between(from, to) - ways_.links.data());
    if (delays_[link] == UINT8_MAX) continue;
    if (delays_[link] == least_of(link)) delayed_.push_back(link);
    delays_[link] = static_cast<uint8_t>(std::min<uint32_t>(delays_[link] + 100 * metres / Toll::kDelayCm, UINT8_MAX));
  }
}

void Congestion::fade() {
  constexpr uint32_t kEveryTicks = 32000 / kTickMs;
  if (++ticks_ % kEveryTicks != 0) return;
  std::erase_if(delayed_, [&](uint32_t link) {
    delays_[link] = static_cast<uint8_t>(least_of(link) + (delays_[link] - least_of(link)) * 7 / 8);
    return delays_[link] == least_of(link);
  });
}

}  // namespace parisians::sim
