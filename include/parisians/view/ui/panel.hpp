#pragma once

#include <optional>
#include <vector>

#include "parisians/paint/sprites/symbols.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Finds the panels of one frame their places, so that none covers another. Those that ask first choose first.
class PanelLayout {
 public:
  /// `wander_px` is how far the panels are from their usual places.
  PanelLayout(const Viewport& viewport, geo::Vec2 wander_px);

  /// The free place on the screen that is nearest to `wanted` and as large, if there is one.
  [[nodiscard]] std::optional<geo::Box> nearest_free(const geo::Box& wanted) const;
  void take(const geo::Box& box) { taken_.push_back(box); }
  [[nodiscard]] const std::vector<geo::Box>& taken() const { return taken_; }

  /// The usual size of text.
  [[nodiscard]] float text_px() const { return text_px_; }
  /// The screen without its margins. Panels are anchored to its edges.
  [[nodiscard]] const geo::Box& safe() const { return safe_; }
  /// Whether two tall panels have room side by side.
  [[nodiscard]] bool is_wide() const { return screen_px_.x >= 1.3F * screen_px_.y; }

 private:
  geo::Vec2 screen_px_;
  float text_px_;
  geo::Box safe_;
  std::vector<geo::Box> taken_;
};

/// A card of text that is lettered again only when its text, theme or size changes.
class Panel {
 public:
  struct Placement {
    float text_px = 0;  ///< The text is made smaller if the card would not fit.
    geo::Vec2 at;
    geo::Vec2 anchor;  ///< The point of the card, from 0 to 1 across and down, that should land on `at`.
  };

  /// Draws it whole on the screen, over whatever is there.
  geo::Box draw(Canvas& canvas, const std::vector<paint::PanelLine>& lines, const ThemeHandle& theme,
                Placement placement);
  /// Draws it in the nearest free place, and takes that place. With no room even for small text, it draws nothing.
  std::optional<geo::Box> draw_if_room(Canvas& canvas, PanelLayout& layout, const std::vector<paint::PanelLine>& lines,
                                       const ThemeHandle& theme, Placement placement);
  /// The same for a panel that the viewer is working, which with no room is drawn over the others.
  geo::Box draw_dialog(Canvas& canvas, PanelLayout& layout, const std::vector<paint::PanelLine>& lines,
                       const ThemeHandle& theme, Placement placement);

  /// The size of the text that was last drawn.
  [[nodiscard]] float text_px() const { return text_px_; }

 private:
  /// Takes up the text, and returns the largest text size up to `text_px` at which it fits on the canvas.
  float fit(const Canvas& canvas, const std::vector<paint::PanelLine>& lines, const ThemeHandle& theme, float text_px);
  [[nodiscard]] geo::Box box_on(const Canvas& canvas, const Placement& placement) const;
  void draw_at(Canvas& canvas, const geo::Box& box, float text_px);

  std::vector<paint::PanelLine> lines_;
  ThemeHandle theme_;
  geo::Vec2 size_ems_;
  float text_px_ = 0;
  Texture picture_;
};

}  // namespace parisians::view
