#pragma once

#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

enum class Coachwork : uint8_t { small_car, saloon, bus, bicycle, count };
/// In the order in which they are laid down.
enum class VehiclePart : uint8_t { body, glass, ink, brake_lights, count };

/// A vehicle from above, turned `radians` clockwise from north, in white to be tinted: a square for each layer, in a
/// row.
Image draw_vehicle(Coachwork coachwork, float px_per_m, float radians);

/// The light of two headlamps, in a square whose middle is 4 m ahead of them.
Image draw_beams(float px_per_m, float radians);

/// A disc with a soft glow about it, in white: first the glow, then a ring, then the disc.
Image draw_lamp(float radius_px);

}  // namespace parisians::paint
