#pragma once

#include "parisians/messages/snapshot.hpp"
#include "parisians/paint/theme.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

/// The birds, their shadows, and what they are after.
class BirdLayer {
 public:
  /// Wings beat by real time, as at any pace they would otherwise be a blur.
  void draw(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot, const paint::Theme& theme,
            double dt_s);
  /// Those in flight, who pass over the portraits. It comes after `draw`.
  void draw_aloft(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                  const paint::Theme& theme);

 private:
  void draw_bird(Canvas& canvas, const Viewport& viewport, const messages::BirdView& bird, const paint::Theme& theme);
  Texture& picture_of(const messages::BirdView& bird, const Viewport& viewport);

  SpriteCache sprites_;
  int64_t last_time_ms_ = 0;
  double clock_s_ = 0;
};

/// A ring of dots, `radius_m` about a point of the map.
void draw_ring(Canvas& canvas, const Viewport& viewport, geo::Vec2 at, float radius_m, paint::Colour colour);

}  // namespace parisians::view
