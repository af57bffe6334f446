#pragma once

#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

enum class Plumage : uint8_t { pigeon, gull, kestrel };
/// Poses 0 and 1 are on the ground. The rest run from wings spread to wings raised.
inline constexpr int kBirdPoses = 6;

/// A bird from above, turned `radians` clockwise from north, in white to be tinted: two square cells, the fill and then
/// the outline.
Image draw_bird(Plumage plumage, int pose, float span_px, float radians);

}  // namespace parisians::paint
