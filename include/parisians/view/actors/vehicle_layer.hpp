#pragma once

#include <map>

#include "parisians/view/actors/actor_layer.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

/// Draws vehicles, their headlamp beams, and traffic lights.
class VehicleLayer : public ActorLayer {
 public:
  void draw(const Frame& frame) override;

 private:
  [[nodiscard]] float opacity_of(const messages::VehicleView& vehicle, const Frame& frame) const;
  void draw_beams(Canvas& canvas, const Viewport& viewport, const messages::VehicleView& vehicle, paint::Colour light);
  void draw_vehicle(Canvas& canvas, const Viewport& viewport, const messages::VehicleView& vehicle,
                    const paint::Theme& theme, float opacity);
  void draw_light(Canvas& canvas, const Viewport& viewport, const messages::LightView& light, const paint::Theme& theme,
                  float opacity);

  SpriteCache sprites_;
  std::map<uint32_t, float> dimmed_;  ///< The opacity of each vehicle that was dimmed in the last frame, by id.
};

}  // namespace parisians::view
