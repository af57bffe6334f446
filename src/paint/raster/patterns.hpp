#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace parisians::paint {

/// A repeating tone, fixed to the sheet so that it runs on from tile to tile.
class Pattern {
 public:
  /// `tone(x, y)` is from 0 to 1.
  Pattern(int period_px, const std::function<float(int, int)>& tone);

  /// A tile's width of it, from pixel (x, y) of the sheet.
  [[nodiscard]] const uint8_t* row(int x, int y) const { return &values_[wrapped(y) * stride_ + wrapped(x)]; }

 private:
  [[nodiscard]] size_t wrapped(int at) const { return static_cast<size_t>((at % period_ + period_) % period_); }

  int period_;
  size_t stride_;
  std::vector<uint8_t> values_;
};

/// The engraver's stock of tones. Their periods share no factor, so two laid together do not repeat on any screen.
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
};

/// From 0 to 1, the same for the same arguments.
float speckle(int x, int y, uint32_t salt);
/// Smooth, from 0 to 1, with features about 1 across. It repeats every `period`, if that is not 0.
float cloud(float x, float y, uint32_t salt, int period = 0);

}  // namespace parisians::paint
