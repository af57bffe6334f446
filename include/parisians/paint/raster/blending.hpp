#pragma once

#include "parisians/paint/raster/image.hpp"

/// Arithmetic on colours. Each result keeps the opacity of the first argument.
namespace parisians::paint {

/// `from`, moved `share` of the way to `to`.
Colour mixed_colour(Colour from, Colour to, float share);
/// `colour` with its red, green and blue multiplied by `factor`.
Colour brightened(Colour colour, float factor);
Colour multiplied(Colour a, Colour b);
/// How light a colour looks, from 0 to 255.
float luma_of(Colour colour);

}  // namespace parisians::paint
