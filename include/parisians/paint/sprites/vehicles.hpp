#pragma once

#include "parisians/paint/raster/image.hpp"

namespace parisians::paint {

enum class Coachwork : uint8_t { small_car, saloon, bus, bicycle, count };
/// The layers of a vehicle sprite, in drawing order.
enum class VehiclePart : uint8_t { body, glass, ink, brake_lights, count };

/// A vehicle from above, turned `radians` clockwise from north, in white to be tinted: a row of square cells, one for
/// each `VehiclePart`.
Image draw_vehicle(Coachwork coachwork, float px_per_m, float radians);

/// The light of two headlamps, in a square whose middle is 4 m ahead of them.
Image draw_beams(float px_per_m, float radians);

/// A lamp in white, as a row of three square cells: a soft glow, a slightly larger disc for the rim, and the disc.
Image draw_lamp(float radius_px);

}  // namespace parisians::paint
