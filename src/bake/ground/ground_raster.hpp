#pragma once

#include <functional>

#include "lanes/sweeps.hpp"
#include "streets/street_shapes.hpp"

namespace parisians::bake {

/// Gives every cell its ground class, from the same shapes that are painted. Footway that vehicles sweep (`driven`)
/// becomes carriageway. `done` receives the fraction finished.
city::Section rasterise_ground(std::span<const city::Shape> shapes, const GroundMarks& marks,
                               std::span<const std::vector<Slab>> driven, const city::Extent& extent,
                               city::SectionWriter file, const std::function<void(double)>& done);

}  // namespace parisians::bake
