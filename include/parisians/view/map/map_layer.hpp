#pragma once

#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// The worst part of a frame's map.
enum class MapCoverage : uint8_t {
  whole,
  coarse,  ///< Part was drawn from the base, enlarged until its streets are a blur.
  holed,   ///< Part had no tile at all.
};

/// Draws the map from whatever tiles are ready. It keeps to one sheet until the next has all that the screen needs, and
/// then fades over, so that the map is never a patchwork for long. Under every sheet lies the base: a coarse picture of
/// the whole city, which is never dropped.
class MapLayer {
 public:
  explicit MapLayer(TileStreamer& tiles) : tiles_(tiles) {}

  /// Asks for the tiles that the camera needs now and will need soon.
  void plan(const Camera& camera, const ThemeHandle& theme, double dt_s);
  MapCoverage draw(Canvas& canvas, const Viewport& viewport);
  /// For pictures and films: waits for the very tiles, holding only a few rows of them at once.
  void draw_blocking(Canvas& canvas, const Viewport& viewport, const Camera& camera, const ThemeHandle& theme);

  /// The theme that is most to be seen, which what is drawn over the map should match.
  [[nodiscard]] const ThemeHandle& theme() const { return (fade_ > 0.5F ? next_ : shown_).theme; }
  /// Whether `draw` would leave no hole. Once the first view and the base are painted, that is always so.
  [[nodiscard]] bool has_map() const { return has_map_; }
  /// The share of its usual speed at which the camera would not outrun the painters.
  [[nodiscard]] double camera_rate() const { return camera_rate_; }
  [[nodiscard]] bool rests_at(double zoom) const { return shown_.zoom == zoom && !next_.theme; }

  /// Points of the screen along the labels that were last drawn.
  [[nodiscard]] std::span<const geo::Vec2> lettering() const { return lettering_; }

  /// Whether fades are worth their cost.
  bool fades = true;

 private:
  void draw_tile(Canvas& canvas, const Viewport& viewport, const TileKey& key, Texture& tile, float opacity);
  void request_tiles(const Camera& camera, const Sheet& wanted);
  MapCoverage draw_sheet(Canvas& canvas, const Viewport& viewport, const Sheet& sheet, float opacity);
  MapCoverage stand_in(Canvas& canvas, const Viewport& viewport, const ThemeHandle& theme, const geo::Box& hole);
  [[nodiscard]] std::vector<TileKey> backdrop(const ThemeHandle& theme, const Viewport& viewport,
                                              float margin_px) const;
  /// Whether some tiles that are kept would do for a view.
  [[nodiscard]] bool can_show(const ThemeHandle& theme, const Viewport& viewport) const;
  [[nodiscard]] bool has_all(const std::vector<TileKey>& keys) const;

  TileStreamer& tiles_;
  city::Extent extent_;
  Sheet shown_;
  Sheet next_;
  std::vector<geo::Vec2> lettering_;
  float fade_ = 0;  ///< How far `next_` has come in over `shown_`.
  double camera_rate_ = 1;
  bool has_map_ = false;
  bool has_begun_ = false;  ///< Whether `has_map_` has ever been true.
};

}  // namespace parisians::view
