#pragma once

#include <array>

#include "mask.hpp"
#include "parisians/paint/raster/image.hpp"
#include "patterns.hpp"

namespace parisians::paint {

/// A pixel position on the whole sheet.
struct SheetPx {
  int x = 0;
  int y = 0;
};

/// A slowly varying field, sampled at every `spacing_px`th pixel of the sheet and read by bilinear interpolation.
class CoarseField {
 public:
  CoarseField(SheetPx corner, int spacing_px, float initial);

  /// Where a sample lies on the canvas.
  [[nodiscard]] geo::Vec2 place(int column, int row) const {
    return {static_cast<float>(column * spacing_ - skip_.x) + 0.5F,
            static_cast<float>(row * spacing_ - skip_.y) + 0.5F};
  }
  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] int index_near(float px) const { return std::clamp(geo::floor_int(px) / spacing_, 0, side_ - 1); }
  float& at(int column, int row) { return values_[static_cast<size_t>(row) * side_ + column]; }

  /// Interpolates pixels `from` to `to` of canvas row `y` into `out`.
  void read(int y, int from, int to, std::array<float, kSidePx>& out) const;

 private:
  int spacing_;
  SheetPx skip_;
  int side_;
  std::vector<float> values_;
};

/// A tile being painted, as a plane for each of red, green and blue, which the compiler can vectorise.
class Canvas {
 public:
  void begin(SheetPx corner, Colour colour);
  [[nodiscard]] SheetPx corner() const { return corner_; }

  /// The red (0), green (1) or blue (2) plane, as `kSidePx` rows of `kSidePx`.
  uint8_t* plane(size_t number) { return planes_[number].data(); }

  void fill(const Mask& mask, Colour colour);
  void fill(const Mask& mask, Colour colour, const Pattern& pattern);
  /// Blends pixels `from` to `to` of a row toward a colour, each by its own entry in `opacity`.
  void blend(int y, int from, int to, const uint8_t* opacity, Colour colour);
  void stamp(const Image& sprite, geo::Vec2 centre);
  /// Lays `count` pixels of a sprite on row `y`, from column `from`.
  void stamp_row(const uint32_t* pixels, int from, int y, int count);
  /// Multiplies every pixel by `colour`, as strongly as that is opaque.
  void glaze(Colour colour);
  void blur(float radius_px);

  /// The tile, less its margin, with the paper's grain showing through.
  [[nodiscard]] Image finish(float grain) const;

 private:
  static size_t at(int x, int y) { return static_cast<size_t>(y) * kSidePx + x; }

  SheetPx corner_;
  std::array<std::vector<uint8_t>, 3> planes_;
};

}  // namespace parisians::paint
