#pragma once

#include "parisians/paint/raster/image.hpp"

/// The small things that the weather moves. Each is a row of square cells, in white, with its subject in the middle.
namespace parisians::paint {

/// One stroke of rain, which falls along `fall_px`.
Image draw_rain_stroke(geo::Vec2 fall_px);

/// A flake's rim, and then the flake.
Image draw_snowflake(float radius_px);

/// A ring on the water, in kRingPhases steps as it widens.
Image draw_rain_rings(float radius_px);
inline constexpr int kRingPhases = 20;

/// A few short waves, in kWaveletPhases steps that lead round to the first.
Image draw_wavelets(float length_px);
inline constexpr int kWaveletPhases = 24;

/// An open umbrella from the side: its cloth, and then its ink. The end of its handle is in the middle of the cell.
Image draw_umbrella(float width_px);

}  // namespace parisians::paint
