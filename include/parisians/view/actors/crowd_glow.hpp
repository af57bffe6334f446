#pragma once

#include "parisians/messages/snapshot.hpp"
#include "parisians/paint/theme.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/ground_cover.hpp"
#include "parisians/view/render/canvas.hpp"

namespace parisians::view {

/// Draws a crowd that is too large for individual specks as a density glow, when zoomed far out. The work is spread
/// over frames: `kParts` frames count walkers per pixel, then `kStrips` frames turn the counts into image strips. The
/// glow therefore refreshes a few times a second, and no frame bears the whole cost.
class CrowdGlow {
 public:
  /// What the glow keeps off: the map's labels, and the landmarks that stand over it.
  struct Obstructions {
    std::span<const geo::Vec2> lettering;
    const GroundCover& cover;
  };

  /// Adds to `query` the next part of the crowd to count, if any. With `at_once`, for offscreen rendering, requests the
  /// whole crowd.
  void fill_query(messages::ViewQuery& query, bool at_once) const;
  /// Does one step of the work, and draws the glow. `is_wanted` should be true only when the camera is far out and not
  /// zooming.
  void draw(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot, const paint::Theme& theme,
            const Obstructions& obstructions, bool is_wanted, double dt_s);
  void draw_at_once(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                    const paint::Theme& theme, const Obstructions& obstructions);

  [[nodiscard]] float opacity() const { return opacity_; }

 private:
  static constexpr uint32_t kParts = 14;
  static constexpr uint32_t kStrips = 12;

  /// One horizontal band of the glow image, and the map position of its top left corner.
  struct Strip {
    Texture picture;
    geo::Vec2 corner_m;
  };

  void begin_round(const Viewport& viewport);
  void count(std::span<const messages::CrowdPoint> crowd);
  void clear_labels(std::span<const geo::Vec2> lettering, const Viewport& viewport);
  void build_strip(uint32_t number, const paint::Theme& theme, const Viewport& viewport, const GroundCover& cover);
  void show(Canvas& canvas, const Viewport& viewport);

  Viewport counted_;  ///< The viewport in which `counts_` is accumulated.
  int width_ = 0;     ///< Of a row of `counts_`, including one pixel of padding on each side.
  std::vector<uint8_t> counts_;
  int leftmost_ = 0;
  int rightmost_ = 0;
  uint64_t people_ = 0;
  uint64_t pixels_ = 0;           ///< The number of pixels with at least one walker.
  std::optional<uint32_t> step_;  ///< Below `kParts`, the part to count next; from there on, `kParts` + the next strip.
  std::vector<Strip> strips_;
  float opacity_ = 0;
};

}  // namespace parisians::view
