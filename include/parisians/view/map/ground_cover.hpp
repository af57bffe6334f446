#pragma once

#include <array>
#include <memory>
#include <vector>

#include "parisians/paint/tiles.hpp"

namespace parisians::view {

/// Where on the screen a roof, a tree or a landmark stands in front of the ground, by the tiles last drawn.
class GroundCover {
 public:
  /// A viaduct hides what is on the ground, but not what is on itself.
  enum class Level : uint8_t { ground, viaduct };

  void clear() { tiles_.clear(); }
  /// Adds a tile that was drawn over `box`.
  void add(const geo::Box& box, const paint::Image& tile) {
    if (tile.cover) tiles_.push_back({box, {tile.cover, tile.cover_of_viaducts ? tile.cover_of_viaducts : tile.cover}});
  }

  /// How much of the ground at `px` is in sight, from 0 to 1.
  [[nodiscard]] float clear_at(geo::Vec2 px, Level level = Level::ground) const {
    constexpr int kSide = paint::kTilePx / paint::Image::kCoverPx;
    for (const Tile& tile : tiles_) {
      if (!tile.box.contains(px)) continue;
      const geo::Vec2 cell = (px - tile.box.min) * (kSide / tile.box.size().x);
      const size_t index = std::min<size_t>(static_cast<size_t>(cell.y), kSide - 1) * kSide +
                           std::min<size_t>(static_cast<size_t>(cell.x), kSide - 1);
      return 1 - static_cast<float>((*tile.shares[static_cast<size_t>(level)])[index]) / 255;
    }
    return 1;
  }

  /// The same for something that reaches `half_px` to either side of `px`.
  [[nodiscard]] float clear_along(geo::Vec2 px, geo::Vec2 half_px, Level level = Level::ground) const {
    float sum = 0;
    for (const float share : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) sum += clear_at(px + half_px * share, level);
    return sum / 5;
  }

 private:
  struct Tile {
    geo::Box box;
    std::array<std::shared_ptr<const std::vector<uint8_t>>, 2> shares;  ///< By Level.
  };

  std::vector<Tile> tiles_;
};

}  // namespace parisians::view
