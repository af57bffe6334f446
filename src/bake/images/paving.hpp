#pragma once

#include "parisians/bake/images.hpp"

namespace parisians::bake::images {

/// The ground raster that `pave` makes from the masks, with the figures used to check it and to choose the opening
/// view.
struct Paving {
  city::Section ground;
  size_t doors = 0;
  double pavement_share = 0;
  geo::Vec2 central_pavement_m;
};

/// Gives every cell its ground class from the two masks, then walls the buildings and opens their doors. `done`
/// receives the fraction finished.
Paving pave(const ImageSet& images, const ImagePlan& plan, city::SectionWriter file,
            const std::function<void(double)>& done);

}  // namespace parisians::bake::images
