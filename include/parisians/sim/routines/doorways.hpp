#pragma once

#include <unordered_map>

#include "parisians/people/sites.hpp"
#include "parisians/sim/walkers/local_avoidance.hpp"

namespace parisians::sim {

/// Limits how fast people come out of each door, so that a train's riders or a school's parents do not land on one
/// step.
class Doorways {
 public:
  /// How long a door counts as having a queue after someone is kept back there.
  static constexpr TimeMs kQueueMs = 12000;

  /// `avoidance` must outlive this.
  explicit Doorways(const LocalAvoidance& avoidance) : avoidance_(avoidance) {}

  /// Counts a party as coming out onto `step`. Returns false, and counts nobody, if the doorway or the step is full.
  bool let_out(people::SiteId site, Point step, int party_size, TimeMs now);
  /// Whether someone has just been kept back at `site`, so that a queue is still coming out there.
  [[nodiscard]] bool has_queue(people::SiteId site, TimeMs now) const;
  /// Drops the doors that nobody has used lately, which changes no answer.
  void forget_idle(TimeMs now);

 private:
  struct Use {
    TimeMs clear_at = 0;     ///< When the last person who was let out is through.
    TimeMs queue_until = 0;  ///< See `has_queue`.
  };

  const LocalAvoidance& avoidance_;
  std::unordered_map<people::SiteId, Use> uses_;
};

}  // namespace parisians::sim
