#pragma once

#include "parisians/city/ground.hpp"
#include "parisians/view/actors/actor_layer.hpp"

namespace parisians::view {

/// Draws what moves on open water: wavelets that come and go, and the rings of the rain.
class WaterLayer : public ActorLayer {
 public:
  explicit WaterLayer(const city::GroundMap& ground) : ground_(ground) {}

  void draw_on_ground(const Frame& frame) override;

 private:
  /// Calls `draw(at_px, gone)` for each mark on the water. The map is cut into squares, `share` of which have a mark
  /// that lasts `life_s` and then starts again elsewhere in its square. `gone` is the share of that life that is past.
  template <class Draw>
  void for_marks(const Frame& frame, float square_m, float share, double life_s, Draw&& draw) const;

  const city::GroundMap& ground_;
  float square_m_ = 0;  ///< Follows the zoom in steps, between which the marks fade out and in.
  float opacity_ = 0;
  float sprite_px_ = 0;
  Texture wavelets_;
  Texture rings_;
};

}  // namespace parisians::view
