#pragma once

#include <map>
#include <memory>
#include <vector>

#include "parisians/view/render/canvas.hpp"

namespace parisians::view {

/// The lettering of the tiles last drawn. It is drawn again over a vehicle, so that traffic passes under a street's
/// name.
class LetteringOverlay {
 public:
  void clear();
  /// Adds a tile that was drawn over `box`, and has a share of `opacity` in the picture.
  void add(const geo::Box& box, const paint::Image& tile, float opacity);
  void draw_within(Canvas& canvas, const geo::Box& box);

 private:
  using Cutouts = std::shared_ptr<const std::vector<paint::Cutout>>;

  struct Tile {
    geo::Box box;
    float opacity = 1;
    std::vector<Texture> sprites;  ///< By cutout. Each is made when it is first drawn.
  };

  std::map<Cutouts, Tile> tiles_;
  std::map<Cutouts, Tile> last_tiles_;  ///< Those of the frame before, whose sprites may serve again.
};

}  // namespace parisians::view
