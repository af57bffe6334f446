#pragma once

#include "parisians/messages/snapshot.hpp"
#include "parisians/paint/theme.hpp"
#include "parisians/view/actors/print_dimmer.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/effects/atmosphere.hpp"
#include "parisians/view/map/ground_cover.hpp"
#include "parisians/view/render/canvas.hpp"

namespace parisians::view {

/// Draws all the actors of one kind from their records in `snapshot.all<View>()`, or one effect of the weather. Scene
/// keeps the list of layers.
class ActorLayer {
 public:
  /// The inputs for drawing one frame.
  struct Frame {
    Canvas& canvas;
    const Viewport& viewport;
    const messages::Snapshot& snapshot;
    const paint::Theme& theme;
    const PrintDimmer& dimmer;  ///< Where an actor at rest would hide a label, or is under a tree.
    const GroundCover& cover;
    const Atmosphere& atmosphere;
    double dt_s = 0;  ///< Real seconds since the last frame.
  };

  ActorLayer() = default;
  virtual ~ActorLayer() = default;
  ActorLayer(const ActorLayer&) = delete;
  ActorLayer& operator=(const ActorLayer&) = delete;

  /// Draws over the map, and under the footprints. `frame.dimmer` is still that of the last frame.
  virtual void draw_on_ground(const Frame& /*frame*/) {}
  /// Draws over the footprints, and under the portraits.
  virtual void draw(const Frame& /*frame*/) {}
  /// Draws over the portraits, after every layer's `draw`.
  virtual void draw_aloft(const Frame& /*frame*/) {}
};

}  // namespace parisians::view
