#pragma once

#include "parisians/city/places.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::paint {

/// The theme's inks for street furniture. The lettering's are the pair that every theme keeps legible on a pavement.
struct FixtureInks {
  explicit FixtureInks(const Theme& theme);

  Colour line;
  Colour ground;
  Colour light;  ///< Whichever of those two is the lighter.
  Colour dark;
};

/// The colour of a kind of place's awning and sign.
Colour livery(const Theme& theme, city::PlaceKind kind);

/// A roundel with a croissant, a cup, a mask, a pediment or an M.
Image draw_sign(const Theme& theme, city::PlaceKind kind, float radius_px, float opacity);

}  // namespace parisians::paint
