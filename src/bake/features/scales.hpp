#pragma once

#include "parisians/city/extent.hpp"
#include "parisians/city/features.hpp"

namespace parisians::bake {

/// Writes the shapes at each scale, simplified and thinned to suit it, and then the names.
void write_features(std::span<const city::Shape> shapes, std::span<const city::Shape> names, const city::Extent& extent,
                    city::SectionWriter& file);

}  // namespace parisians::bake
