#pragma once

#include "parisians/paint/theme.hpp"

/// Suits a theme to the date and the weather. The new colours take their tone from the theme's own, so that they also
/// suit a dark theme that sets none of their keys.
namespace parisians::paint {

/// `day` counts from 1970-01-01.
void suit_to_season(Theme& theme, double latitude, int day);
/// Call it last, once the theme has its light.
void suit_to_weather(Theme& theme, const geo::Weather& weather);

/// `hue`, made `lighter` times as light as `tone`, and with the opacity of `tone`.
Colour in_tone_of(Colour hue, Colour tone, float lighter = 1);

}  // namespace parisians::paint
