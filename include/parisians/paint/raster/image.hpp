#pragma once

#include <cstdint>
#include <memory>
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
  static constexpr Colour of_argb(uint32_t argb) {
    return {static_cast<uint8_t>(argb >> 16U), static_cast<uint8_t>(argb >> 8U), static_cast<uint8_t>(argb),
            static_cast<uint8_t>(argb >> 24U)};
  }
  [[nodiscard]] constexpr Colour faded(float opacity) const {
    return {r, g, b, static_cast<uint8_t>(static_cast<float>(a) * opacity)};
  }
};

struct Cutout;

/// A bitmap for a tile or a sprite: rows of 0xAARRGGBB, not premultiplied.
struct Image {
  static constexpr int kCoverPx = 2;

  int width = 0;
  int height = 0;
  std::vector<uint32_t> pixels;
  std::vector<geo::Vec2> lettering;  ///< For a tile: sample points along its labels, which portraits avoid covering.
  /// For a tile in relief: how much of each kCoverPx square shows a roof, a tree or a landmark in place of the ground.
  std::shared_ptr<const std::vector<uint8_t>> cover{};
  /// The same for what runs on the tile's viaducts, if it has any.
  std::shared_ptr<const std::vector<uint8_t>> cover_of_viaducts{};
  /// For a tile of streets: the squares that have lettering, which is drawn again over the traffic.
  std::shared_ptr<const std::vector<Cutout>> cutouts{};
};

/// A square of a tile, transparent but for its lettering.
struct Cutout {
  /// `image` reaches this far past `box` on each side, so that squares which are stretched join with no seam.
  static constexpr int kBorderPx = 1;

  geo::Box box;  ///< In pixels of the tile.
  Image image;
};

}  // namespace parisians::paint
