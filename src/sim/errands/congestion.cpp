#include "parisians/sim/errands/congestion.hpp"

#include <algorithm>
#include <utility>

#include "parisians/sim/leg.hpp"

namespace parisians::sim {

void Congestion::set_least(std::vector<uint8_t> least) {
  if (least == least_) return;
  delays_ = least_ = std::move(least);
  delays_.resize(ways_.links.size());
  delayed_.clear();
}

void Congestion::note(city::Point at, city::Level level, uint32_t metres) {
  const auto entry = ways_.entry_near(ground_, at, level);
  if (!entry) return;
  for (const auto& [from, to] : {std::pair(entry->from, entry->to), {entry->to, entry->from}}) {
    const auto link = ways_.link_number(from, to);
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
