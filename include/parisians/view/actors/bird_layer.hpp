#pragma once

#include "parisians/view/actors/actor_layer.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

/// Draws the birds, their shadows, and the SkyMarks that they react to, such as crumbs and targets.
class BirdLayer : public ActorLayer {
 public:
  /// Wings beat in real time, because at a high pace they would be a blur.
  void draw(const Frame& frame) override;

 private:
  void draw_bird(const Frame& frame, const messages::BirdView& bird);
  Texture& picture_of(const messages::BirdView& bird, const Viewport& viewport);

  SpriteCache sprites_;
  int64_t last_time_ms_ = 0;
  double clock_s_ = 0;
};

/// Draws a dotted circle of radius `radius_m` round the map position `at`.
void draw_ring(Canvas& canvas, const Viewport& viewport, geo::Vec2 at, float radius_m, paint::Colour colour);

}  // namespace parisians::view
