#pragma once

#include "parisians/sim/walkers/proximity_grid.hpp"

namespace parisians::sim {

/// Density is judged by the strangers in a disc of this radius.
inline constexpr float kSensedM = 1.4F;
/// With this many in the disc, 2.5 to the square metre, nobody presses in.
inline constexpr int kPacked = 15;
/// With this many, not even someone who has long been held up.
inline constexpr int kCrushed = 19;

/// With fewer than this in the disc, there is no crush beside it either.
inline constexpr int kSparse = 8;

/// Whether the viewer may end a leg at `end`: fewer than `most` are bound for the disc about it, and it is not on the
/// edge of a crush. Those who join a crush at its edge each find room, and together overfill its middle. `end_m` is
/// `end` in metres from the start of the viewer's leg.
bool may_join(const ProximityGrid& proximity, const ProximityGrid::Viewer& viewer, Point end, geo::Vec2 end_m,
              int most);

}  // namespace parisians::sim
