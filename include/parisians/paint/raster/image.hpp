#pragma once

#include <cstdint>
#include <vector>

#include "parisians/geo/vec.hpp"

namespace parisians::paint {

/// An 8-bit RGBA colour, not premultiplied.
struct Colour {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 0;

  friend constexpr bool operator==(Colour, Colour) = default;
  [[nodiscard]] constexpr Colour faded(float opacity) const {
    return {r, g, b, static_cast<uint8_t>(static_cast<float>(a) * opacity)};
  }
};

/// A bitmap for a tile or a sprite: rows of 0xAARRGGBB, not premultiplied.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<uint32_t> pixels;
  std::vector<geo::Vec2> lettering;  ///< For a tile: sample points along its labels, which portraits avoid covering.
};

}  // namespace parisians::paint
