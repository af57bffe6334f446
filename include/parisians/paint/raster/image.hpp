#pragma once

#include <cstdint>
#include <vector>

#include "parisians/geo/vec.hpp"

namespace parisians::paint {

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

/// Rows of 0xAARRGGBB, not premultiplied.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<uint32_t> pixels;
  std::vector<geo::Vec2> lettering;  ///< Of a tile: points strung along its labels, for portraits to keep off.
};

}  // namespace parisians::paint
