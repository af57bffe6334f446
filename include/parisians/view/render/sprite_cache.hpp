#pragma once

#include <map>

#include "parisians/view/render/canvas.hpp"

namespace parisians::view {

/// Caches sprites, rasterising each on first use and again when the zoom changes. At most `kRedrawsPerFrame` slightly
/// stale sprites are redrawn per frame; the rest stay a little too large or small, which is not noticeable while
/// zooming.
class SpriteCache {
 public:
  void begin_frame(float px_per_m) {
    scale_step_ = geo::round_int(std::log2(px_per_m) * kStepsPerDoubling);
    redraws_left_ = kRedrawsPerFrame;
  }
  [[nodiscard]] float px_per_m() const { return std::exp2(static_cast<float>(scale_step_) / kStepsPerDoubling); }

  template <class Draw>
  Texture& get(int key, Draw&& draw) {
    Sprite& sprite = sprites_[key];
    const int off = std::abs(sprite.scale_step - scale_step_);
    if (off > kStepsPerDoubling / 3 || (off > 0 && redraws_left_-- > 0)) sprite = {scale_step_, {draw(), {}}};
    return sprite.picture;
  }

 private:
  static constexpr int kStepsPerDoubling = 16;
  static constexpr int kRedrawsPerFrame = 12;

  /// A cached sprite, and the quantised scale at which it was rasterised.
  struct Sprite {
    int scale_step = -1000;
    Texture picture;
  };

  std::map<int, Sprite> sprites_;
  int scale_step_ = 0;
  int redraws_left_ = 0;
};

/// Draws cell number `square` of `row`, a horizontal strip of square sprites, centred on `centre_px`.
inline void stamp(Canvas& canvas, Texture& row, int square, geo::Vec2 centre_px, paint::Colour tint) {
  const int side = row.image.height;
  if (tint.a > 0)
    canvas.draw_sprite(row, {square * side, 0, side, side},
                       centre_px - geo::Vec2{1, 1} * (static_cast<float>(side) / 2), tint);
}

}  // namespace parisians::view
