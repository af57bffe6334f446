#pragma once

#include <vector>

#include "masonry.hpp"

namespace parisians::paint {

/// What is seen of the bridges that stand over water: the faces that are not turned away from the viewer.
struct BridgeSides {
  std::vector<Hanging> spans;
  std::vector<Hanging> piers;   ///< The faces of those that stand out, under a bastion or as a cutwater.
  std::vector<geo::Line> caps;  ///< The tops of the cutwaters.

  static BridgeSides of(TileContext& context);
};

void paint_bridge_sides(Oblique& oblique, const BridgeSides& sides);

}  // namespace parisians::paint
