#pragma once

#include "parisians/city/extent.hpp"
#include "parisians/view/actors/actor_layer.hpp"

namespace parisians::view {

/// Draws falling rain and snow. A drop has no state: its place follows from its number and the time.
class PrecipitationLayer : public ActorLayer {
 public:
  explicit PrecipitationLayer(const city::Extent& extent) : extent_(extent) {}

  void draw(const Frame& frame) override;

 private:
  /// Calls `draw(number, at_px, opacity)` for each of `per_screen` drops, which last `life_s` and fall by `fall_px`.
  template <class Draw>
  void for_drops(const Frame& frame, float per_screen, double life_s, geo::Vec2 fall_px, Draw&& draw) const;

  city::Extent extent_;
  std::optional<geo::Vec2> last_centre_m_;
  geo::Vec2 panned_px_;  ///< The drops move with the map, so that they do not seem to be on the screen.
  geo::Vec2 stroke_px_;
  Texture stroke_;
  float flake_scale_ = 0;
  std::array<Texture, 3> flakes_;
};

}  // namespace parisians::view
