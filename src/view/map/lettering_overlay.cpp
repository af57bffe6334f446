#include "parisians/view/map/lettering_overlay.hpp"

#include <array>
#include <utility>

#include "parisians/paint/tiles.hpp"

namespace parisians::view {

using geo::Vec2;

void LetteringOverlay::clear() { last_tiles_ = std::exchange(tiles_, {}); }

void LetteringOverlay::add(const geo::Box& box, const paint::Image& tile, float opacity) {
  if (!tile.cutouts) return;
  Tile& added = tiles_[tile.cutouts] = {box, opacity, std::move(last_tiles_[tile.cutouts].sprites)};
  added.sprites.resize(tile.cutouts->size());
}

void LetteringOverlay::draw_within(Canvas& canvas, const geo::Box& box) {
  for (auto& [cutouts, tile] : tiles_) {
    if (!tile.box.touches(box)) continue;
    const float scale = tile.box.size().x / paint::kTilePx;
    for (size_t i = 0; i < cutouts->size(); ++i) {
      const paint::Cutout& cutout = (*cutouts)[i];
      const geo::Box square{tile.box.min + cutout.box.min * scale, tile.box.min + cutout.box.max * scale};
      if (!square.touches(box)) continue;
      Texture& sprite = tile.sprites[i];
      if (sprite.image.width == 0) sprite.image = cutout.image;
      canvas.draw_turned(sprite, {square.centre(), {scale, 0}}, overlap(square, box).corners(),
                         kUntinted.faded(tile.opacity));
    }
  }
}

}  // namespace parisians::view
