#pragma once

#include "parisians/messages/snapshot.hpp"
#include "parisians/paint/theme.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/render/canvas.hpp"

namespace parisians::view {

/// From far out, a crowd too large for specks: the streets glow with it. A few frames count everyone by pixel, and a
/// few more turn the counts into strips of picture, so it is fresh a few times a second and no frame pays for all of
/// it.
class CrowdGlow {
 public:
  /// Asks for the part of the crowd that is next, if any is. With `at_once`, for a picture, that is all of it.
  void ask(messages::ViewQuery& query, bool at_once) const;
  /// `is_wanted` is whether the camera is far out and its zoom at rest.
  void draw(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot, const paint::Theme& theme,
            std::span<const geo::Vec2> lettering, bool is_wanted, double dt_s);
  void draw_at_once(Canvas& canvas, const Viewport& viewport, const messages::Snapshot& snapshot,
                    const paint::Theme& theme, std::span<const geo::Vec2> lettering);

  [[nodiscard]] float opacity() const { return opacity_; }

 private:
  static constexpr uint32_t kParts = 14;
  static constexpr uint32_t kStrips = 12;

  struct Strip {
    Texture picture;
    geo::Vec2 corner_m;
  };

  void begin_round(const Viewport& viewport);
  void count(std::span<const messages::CrowdPoint> crowd);
  void clear_round(std::span<const geo::Vec2> lettering, const Viewport& viewport);
  void develop(uint32_t number, const paint::Theme& theme);
  void show(Canvas& canvas, const Viewport& viewport);

  Viewport counted_;
  int width_ = 0;  ///< With a blank pixel on each side.
  std::vector<uint8_t> counts_;
  int leftmost_ = 0;
  int rightmost_ = 0;
  uint64_t people_ = 0;
  uint64_t pixels_ = 0;  ///< That have anyone.
  std::optional<uint32_t> step_;
  std::vector<Strip> strips_;
  float opacity_ = 0;
};

}  // namespace parisians::view
