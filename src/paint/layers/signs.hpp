#pragma once

#include "parisians/city/places.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::paint {

/// The theme's inks for street furniture. They are its lettering and halo colours, the pair that every theme keeps
/// legible on a pavement.
struct FixtureInks {
  explicit FixtureInks(const Theme& theme);

  Colour line;
  Colour ground;
  Colour light;  ///< The lighter of `line` and `ground`.
  Colour dark;
};

/// The colour of the awning and sign for a kind of place.
Colour livery(const Theme& theme, city::PlaceKind kind);

/// A roundel with a croissant, a cup, a mask, a pediment or an M.
Image draw_sign(const Theme& theme, city::PlaceKind kind, float radius_px, float opacity);

}  // namespace parisians::paint
