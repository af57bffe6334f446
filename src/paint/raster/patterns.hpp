#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "parisians/geo/noise.hpp"

namespace parisians::paint {

/// A repeating greyscale texture, anchored to the sheet so that it continues from tile to tile.
class Pattern {
 public:
  /// `tone(x, y)` is from 0 to 1.
  Pattern(int period_px, const std::function<float(int, int)>& tone);

  /// A canvas-wide row of the pattern, starting at pixel (x, y) of the sheet.
  [[nodiscard]] const uint8_t* row(int x, int y) const { return &values_[wrapped(y) * stride_ + wrapped(x)]; }

 private:
  [[nodiscard]] size_t wrapped(int at) const { return static_cast<size_t>((at % period_ + period_) % period_); }

  int period_;
  size_t stride_;
  std::vector<uint8_t> values_;
};

/// The shared paper and engraving patterns. The periods of the random ones are coprime, so two overlaid do not repeat
/// on any screen.
struct Patterns {
  static const Patterns& shared();

  Pattern grain;
  Pattern fibres;
  Pattern wash;  ///< The unevenness of a watercolour.
  Pattern hatch;
  Pattern rules;
  Pattern stipple;
  Pattern tufts;
  Pattern crosses;
  Pattern setts;
  Pattern furrows;
  Pattern reeds;  ///< The conventional sign for a marsh: a tuft that stands in a dash of water.
};

}  // namespace parisians::paint
