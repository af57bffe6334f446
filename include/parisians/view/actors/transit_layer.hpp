#pragma once

#include "parisians/city/city.hpp"
#include "parisians/paint/sprites/craft.hpp"
#include "parisians/view/actors/actor_layer.hpp"
#include "parisians/view/map/lettering_overlay.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

/// Draws boats with their wakes, trams and trains carriage by carriage, and the booms of level crossings.
class TransitLayer : public ActorLayer {
 public:
  /// The arguments must outlive it.
  TransitLayer(const city::City& city, LetteringOverlay& lettering) : city_(city), lettering_(lettering) {}

  void draw_on_ground(const Frame& frame) override;
  void draw(const Frame& frame) override;

 private:
  void draw_wake(const Frame& frame, const messages::TransitView& boat);
  void draw_vehicle(const Frame& frame, const messages::TransitView& vehicle);
  void draw_car(const Frame& frame, const messages::TransitView& vehicle, int car, paint::CraftPart part);
  void draw_booms(const Frame& frame, const messages::ClosedCrossing& crossing);
  /// The bridges over a carriage or a boat, as convex polygons on the screen.
  [[nodiscard]] std::vector<geo::Line> bridges_over(const Frame& frame, const city::Service& service,
                                                    float along_m) const;

  const city::City& city_;
  LetteringOverlay& lettering_;
  paint::CraftPalette palette_;
  SpriteCache sprites_;
};

/// The boat, tram or train that is drawn at a point of the map, or within `within_m` of it.
std::optional<uint32_t> transit_at(const city::Transit& transit, const messages::Snapshot& snapshot, geo::Vec2 at,
                                   float within_m);

}  // namespace parisians::view
