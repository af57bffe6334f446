#pragma once

#include "parisians/city/city.hpp"
#include "parisians/view/actors/actor_layer.hpp"

namespace parisians::view {

/// Draws fireworks, and the sparkle of a landmark. Both are small points that swell and fade, so that the screen as a
/// whole never flashes.
class NightSky {
 public:
  explicit NightSky(const city::City& city) : city_(city) {}

  void draw_sparkle(const ActorLayer::Frame& frame, geo::Vec2 at, float opacity);
  void draw_fireworks(const ActorLayer::Frame& frame, geo::Vec2 at, float opacity);

 private:
  void draw_shell(const ActorLayer::Frame& frame, geo::Vec2 foot_px, int number, float age_s, float opacity);
  void spark(const ActorLayer::Frame& frame, geo::Vec2 px, float radius_px, paint::Colour colour);

  const city::City& city_;
  std::map<int, Texture> sparks_;  ///< By their radius in quarters of a pixel.
  /// The lamps of each landmark, by its place, and the sheet that they were placed for.
  std::map<std::pair<float, float>, geo::Line> lamps_;
  std::tuple<double, bool, geo::Vec2> sheet_;
};

}  // namespace parisians::view
