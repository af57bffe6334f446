#include "parisians/sim/routines/doorways.hpp"

namespace parisians::sim {

bool Doorways::let_out(people::SiteId site, Point step, int party_size, TimeMs now) {
  constexpr TimeMs kPersonMs = 700;
  // Households try only on the second, so a doorway takes a second's worth of people at once.
  constexpr TimeMs kAtOnceMs = 1000;
  Use& use = uses_.try_emplace(site, Use{now, now}).first->second;
  if (use.clear_at > now + kAtOnceMs || avoidance_.is_crowded(step, {LocalAvoidance::Decider::kNewcomer, now})) {
    use.queue_until = now + kQueueMs;
    return false;
  }
  use.clear_at = std::max(use.clear_at, now) + kPersonMs * party_size;
  return true;
}

bool Doorways::has_queue(people::SiteId site, TimeMs now) const {
  const auto use = uses_.find(site);
  return use != uses_.end() && now < use->second.queue_until;
}

void Doorways::forget_idle(TimeMs now) {
  std::erase_if(uses_, [&](const auto& use) { return std::max(use.second.clear_at, use.second.queue_until) <= now; });
}

}  // namespace parisians::sim
