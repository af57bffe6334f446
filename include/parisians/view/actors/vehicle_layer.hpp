#pragma once

#include "parisians/view/actors/actor_layer.hpp"
#include "parisians/view/map/lettering_overlay.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

/// Draws vehicles, their headlamp beams, and traffic lights.
class VehicleLayer : public ActorLayer {
 public:
  explicit VehicleLayer(LetteringOverlay& lettering) : lettering_(lettering) {}

  void draw(const Frame& frame) override;

 private:
  void draw_beams(Canvas& canvas, const Viewport& viewport, const messages::VehicleView& vehicle, paint::Colour light);
  void draw_vehicle(Canvas& canvas, const Viewport& viewport, const messages::VehicleView& vehicle,
                    const paint::Theme& theme, float opacity);
  void draw_light(Canvas& canvas, const Viewport& viewport, const messages::LightView& light, const paint::Theme& theme,
                  float opacity);

  LetteringOverlay& lettering_;
  SpriteCache sprites_;
};

}  // namespace parisians::view
