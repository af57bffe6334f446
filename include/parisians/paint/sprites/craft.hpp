#pragma once

#include "parisians/city/transit.hpp"
#include "parisians/paint/theme.hpp"

/// Boats and carriages from above, facing right, each in the middle of a sprite that is `craft_sprite_m` long.
namespace parisians::paint {

enum class CraftPart : uint8_t {
  body,    ///< A boat, or a carriage from the middle of a train.
  cab,     ///< The first carriage. Turned round, it is the last.
  shadow,  ///< This and the next are white, to be tinted.
  glow,    ///< Its lights on the water, or on the ground.
};

/// The colours of a theme that craft are drawn in, so that a change in any other redraws no sprite.
struct CraftPalette {
  Colour pale, cool, warm, timber, green, glass, ink, windows, seats, snow;

  static CraftPalette of(const Theme& theme);
  friend bool operator==(const CraftPalette&, const CraftPalette&) = default;
};

float craft_sprite_m(city::Craft craft, CraftPart part);
/// `livery` is the line's colour; if it is transparent, the craft has its usual one.
Image draw_craft(city::Craft craft, CraftPart part, const CraftPalette& palette, Colour livery, float px_per_m);

/// One wave of a wake, in white.
Image draw_wake_wave(float length_px);
/// The striped boom of a level crossing.
Image draw_boom(const CraftPalette& palette, float length_px);

}  // namespace parisians::paint
