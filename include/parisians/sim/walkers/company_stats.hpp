#pragma once

#include "parisians/sim/world.hpp"

namespace parisians::sim {

/// How people keep together and apart, by sampling where they are.
struct CompanyStats {
  int close_passes = 0;  ///< Times that two strangers came within 0.4 m.
  double share_together =
      0;  ///< Of companions' time out of doors, within 3 m of all their party, or on a tour, of the next.

  /// Runs the world on for a while, and watches a part of it.
  static CompanyStats take(World& world, const geo::Box& box, int seconds);
};

}  // namespace parisians::sim
