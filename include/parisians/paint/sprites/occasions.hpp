#pragma once

#include "parisians/config/occasion_file.hpp"
#include "parisians/paint/theme.hpp"

namespace parisians::paint {

/// The props and players of an occasion in the street, upright and in the theme's colours: one stall of a market, or
/// the whole of another show. It stands on the middle of the image's lower edge. `height_px` is that of a person.
/// `variety` picks a stall's wares, or the pose of a player.
Image draw_tableau(const Theme& theme, config::Show show, int variety, float height_px);
inline constexpr int kTableauVarieties = 4;

/// A soft point of light, in white.
Image draw_spark(float radius_px);

}  // namespace parisians::paint
