#pragma once

#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/ground_cover.hpp"
#include "parisians/view/map/lettering_overlay.hpp"
#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// The quality of the worst-covered part of the map in a frame.
enum class MapCoverage : uint8_t {
  whole,
  coarse,  ///< Part was drawn from the base tiles, which blurred its streets or left its margin bare.
  holed,   ///< Part had no tile at all.
};

/// Draws the map from whichever tiles are ready. Shows one Sheet until the next covers the whole screen, then
/// cross-fades, so that the map is never a patchwork for long. The last fallback is the base: four coarse tiles of the
/// whole city, which are never evicted.
class MapLayer {
 public:
  explicit MapLayer(TileStreamer& tiles) : tiles_(tiles) {}

  /// Asks for the tiles that the camera needs now and will need soon.
  void plan(const Camera& camera, const ThemeHandle& theme, double dt_s);
  MapCoverage draw(Canvas& canvas, const Viewport& viewport);
  /// For offscreen rendering: waits for the exact tiles, requesting them in small batches to bound memory.
  /// Before each batch it calls `on_progress`, if there is one, with the share that is done.
  void draw_blocking(Canvas& canvas, const Viewport& viewport, const Camera& camera, const ThemeHandle& theme,
                     const std::function<void(double)>& on_progress = {});

  /// The dominant theme on screen, even during a cross-fade. Anything drawn over the map should use this theme.
  [[nodiscard]] const ThemeHandle& theme() const { return (next_opacity() > 0.5F ? next_ : shown_).theme; }
  /// Whether `draw` would leave no hole. Always true once the first view and the base tiles are painted.
  [[nodiscard]] bool has_map() const { return has_map_; }
  /// The factor (0 to 1) on the camera's speed that keeps the camera from outrunning tile painting.
  [[nodiscard]] double camera_rate() const { return camera_rate_; }
  [[nodiscard]] bool rests_at(double zoom) const { return shown_.zoom == zoom && !next_.theme; }

  /// Screen points along the map labels in the tiles last drawn.
  [[nodiscard]] std::span<const geo::Vec2> lettering() const { return lettering_; }
  [[nodiscard]] LetteringOverlay& overlay() { return overlay_; }
  [[nodiscard]] const GroundCover& cover() const { return cover_; }

  /// Whether to cross-fade between sheets. Turn off to save time on a slow machine.
  bool fades = true;

 private:
  /// A new theme eases only out, since whoever chose it has already waited for its tiles.
  [[nodiscard]] float next_opacity() const {
    return next_.theme == shown_.theme ? geo::smoothstep(0, 1, fade_) : fade_ * (2 - fade_);
  }
  void forget_frame();
  void draw_tile(Canvas& canvas, const Viewport& viewport, const TileKey& key, Texture& tile, float opacity);
  void request_tiles(const Camera& camera, const Sheet& wanted, const std::vector<TileKey>& base);
  MapCoverage draw_sheet(Canvas& canvas, const Viewport& viewport, const Sheet& sheet, float opacity);
  MapCoverage stand_in(Canvas& canvas, const Viewport& viewport, const ThemeHandle& theme, const geo::Box& hole);
  /// The fewest cached tiles that cover `viewport` without too much enlargement, or none.
  [[nodiscard]] std::vector<TileKey> cached_cover(const Viewport& viewport) const;
  [[nodiscard]] bool can_show(const Viewport& viewport) const { return !cached_cover(viewport).empty(); }
  [[nodiscard]] bool has_all(const std::vector<TileKey>& keys) const;

  TileStreamer& tiles_;
  city::Extent extent_;
  Sheet shown_;
  Sheet next_;
  std::vector<TileKey> shown_base_;  ///< The base tiles in the theme of `shown_`.
  std::vector<geo::Vec2> lettering_;
  LetteringOverlay overlay_;
  GroundCover cover_;
  float fade_ = 0;  ///< Progress of the cross-fade from `shown_` to `next_`, from 0 to 1.
  double camera_rate_ = 1;
  bool has_map_ = false;
  bool has_begun_ = false;  ///< Whether `has_map_` has ever been true.
};

}  // namespace parisians::view
