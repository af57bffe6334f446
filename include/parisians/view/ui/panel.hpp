#pragma once

#include <optional>
#include <vector>

#include "parisians/paint/sprites/symbols.hpp"
#include "parisians/view/camera/camera.hpp"
#include "parisians/view/map/tile_streamer.hpp"

namespace parisians::view {

/// Breaks `text` into lines of at most about `line_bytes`, and of about the same length, so that none has just one
/// word.
std::vector<paint::PanelLine> even_lines(std::string_view text, size_t line_bytes, paint::Face face, float size);

/// Assigns screen space to one frame's panels so that none overlap. Earlier requests take priority.
class PanelLayout {
 public:
  /// `wander_px` is the panels' current offset against screen burn-in.
  PanelLayout(const Viewport& viewport, geo::Vec2 wander_px);

  /// The free rectangle of the same size as `wanted` that is nearest to it, if any.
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

/// A card of text, cached as a texture that is rendered again only when the text, theme or size changes.
class Panel {
 public:
  /// The requested position and text size of a panel.
  struct Placement {
    float text_px = 0;  ///< The text is made smaller if the card would not fit.
    geo::Vec2 at;
    geo::Vec2 anchor;  ///< The point of the card, from 0 to 1 across and down, that should land on `at`.
  };

  /// Draws the panel fully on screen, ignoring other panels. Returns its rectangle.
  geo::Box draw(Canvas& canvas, const std::vector<paint::PanelLine>& lines, const ThemeHandle& theme,
                Placement placement);
  /// Draws the panel in the nearest free space, and reserves that space in `layout`. Draws nothing if there is no room
  /// even with the text shrunk to 60%.
  std::optional<geo::Box> draw_if_room(Canvas& canvas, PanelLayout& layout, const std::vector<paint::PanelLine>& lines,
                                       const ThemeHandle& theme, Placement placement);
  /// Like `draw_if_room`, but draws over other panels if there is no room. For a panel that the user is interacting
  /// with.
  geo::Box draw_dialog(Canvas& canvas, PanelLayout& layout, const std::vector<paint::PanelLine>& lines,
                       const ThemeHandle& theme, Placement placement);

  /// The size of the text that was last drawn.
  [[nodiscard]] float text_px() const { return text_px_; }

 private:
  /// Stores `lines` and `theme`, and returns the largest text size up to `text_px` at which the panel fits the canvas.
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
