#include "parisians/paint/raster/blending.hpp"

#include "mask.hpp"

namespace parisians::paint {
namespace {

uint8_t channel_of(float value) { return static_cast<uint8_t>(nearest_whole(std::min(value, 255.0F))); }

}  // namespace

Colour mixed_colour(Colour from, Colour to, float share) {
  const auto mix = [share](float a, float b) { return channel_of(a + (b - a) * share); };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), from.a};
}

Colour brightened(Colour colour, float factor) {
  const auto scale = [factor](float value) { return channel_of(value * factor); };
  return {scale(colour.r), scale(colour.g), scale(colour.b), colour.a};
}

Colour multiplied(Colour a, Colour b) {
  const auto product = [](uint8_t x, uint8_t y) { return static_cast<uint8_t>((x * y + 127) / 255); };
  return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), a.a};
}

float luma_of(Colour colour) {
  return 0.299F * static_cast<float>(colour.r) + 0.587F * static_cast<float>(colour.g) +
         0.114F * static_cast<float>(colour.b);
}

}  // namespace parisians::paint
