#pragma once

#include "parisians/people/occasions.hpp"
#include "parisians/view/actors/actor_layer.hpp"
#include "parisians/view/effects/night_sky.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

/// Draws the occasions that are on, fading each in and out, and offers them to the tour.
class OccasionLayer : public ActorLayer {
 public:
  /// `city`, `settings` and `weather` must outlive it.
  OccasionLayer(const city::City& city, const config::Settings& settings, const geo::Weather& weather);

  /// Those that it had already are not faded in again.
  void set_occasions(const std::vector<people::Occasion>& occasions);

  void draw(const Frame& frame) override;
  void draw_aloft(const Frame& frame) override;
  /// Adds a Happening for each occasion that will still be on when the camera gets there.
  void offer(const paint::Theme& theme, messages::Snapshot& snapshot) const;

 private:
  struct Staged {
    people::Occasion occasion;
    float shown = 0;
    Texture name;  ///< Drawn for the owner's own.
  };

  [[nodiscard]] bool is_on(const people::Occasion& occasion, const paint::Theme& theme, geo::ClockS time) const;
  void draw_tableau(const Frame& frame, config::Show show, geo::Vec2 at, int variety, float opacity);

  const config::Settings& settings_;
  const geo::Weather& weather_;
  std::vector<Staged> staged_;
  NightSky sky_;
  SpriteCache sprites_;
  std::tuple<paint::Colour, paint::Colour, paint::Colour, float> style_;  ///< What the sprites were drawn for.
};

}  // namespace parisians::view
