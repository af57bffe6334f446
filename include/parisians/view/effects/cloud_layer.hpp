#pragma once

#include "parisians/city/extent.hpp"
#include "parisians/view/actors/actor_layer.hpp"

namespace parisians::view {

/// Draws the shadows of clouds, or banks of fog, as they drift over the map. Never both, as each may fill the screen.
class CloudLayer : public ActorLayer {
 public:
  explicit CloudLayer(const city::Extent& extent) : extent_(extent) {}

  void draw_on_ground(const Frame& frame) override;

 private:
  /// Fills `veil_` with patches that cover about `share` of the city, and are `opacity` deep.
  void weave(const Frame& frame, float share, float softness, float opacity);

  city::Extent extent_;
  Veil veil_;
};

}  // namespace parisians::view
