#pragma once

#include "parisians/sim/world.hpp"

namespace parisians::sim {

/// Measures how well parties keep together and strangers keep apart, by sampling positions every two ticks.
struct CompanyStats {
  int close_passes = 0;  ///< Times that two strangers came within 0.4 m.
  /// The share of companions' time outdoors spent within 3 m of their leader or, in a tour group, of the one ahead.
  double share_together = 0;

  /// Advances `world` by `seconds`, and measures the walkers within `box`.
  static CompanyStats take(World& world, const geo::Box& box, int seconds);
};

}  // namespace parisians::sim
