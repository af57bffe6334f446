#pragma once

#include "mask.hpp"
#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

/// The squares of a finished tile that `mask` touches, each as opaque as the mask.
std::vector<Cutout> cutouts_of(const Image& tile, const Mask& mask);

}  // namespace parisians::paint
