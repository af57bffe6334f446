#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parisians/messages/snapshot.hpp"
#include "parisians/paint/symbols.hpp"
#include "parisians/view/camera.hpp"
#include "parisians/view/tile_streamer.hpp"

namespace parisians::view {

/// A card of text that is lettered again only when its text, theme or size changes.
class Panel {
 public:
  /// `anchor` is the point of the card, from 0 to 1 across and down, that lands on `at`. It is kept on the screen.
  geo::Box draw(Canvas& canvas, const std::vector<paint::PanelLine>& lines, const ThemeHandle& theme, float text_px,
                geo::Vec2 at, geo::Vec2 anchor);

 private:
  std::vector<paint::PanelLine> lines_;
  ThemeHandle theme_;
  float text_px_ = 0;
  Picture picture_;
};

/// What the menu can do, from top to bottom.
enum class MenuItem : uint8_t {
  zoom_in,
  zoom_out,
  whole_city,
  home,
  theme,
  follow_someone,
  crumbs,
  more_birds,
  tuning,
  find_featured
};

/// Everything written over the map.
class Overlays {
 public:
  explicit Overlays(std::string credit) : credit_(std::move(credit)) {}

  void update(double dt_s);
  void draw(Canvas& canvas, const Viewport& viewport, const ThemeHandle& theme, const messages::Snapshot& snapshot);

  /// Shows a message at the top of the screen for a while; an empty one takes it down.
  void notify(const std::string& message, double seconds);
  /// Shows a message there whenever there is no other, until it is taken down with an empty one.
  void warn(const std::string& message);
  /// Spreads a ring from where a tap landed.
  void mark_touch(geo::Vec2 at_px);
  void open_menu(geo::Vec2 at_px);
  void close_menu() { menu_at_.reset(); }
  [[nodiscard]] bool menu_is_open() const { return menu_at_.has_value(); }
  [[nodiscard]] std::optional<MenuItem> menu_item_at(geo::Vec2 px) const;
  /// The parts of the screen that the last frame covered.
  [[nodiscard]] const std::vector<geo::Box>& covered() const { return covered_; }

  bool show_help = false;
  std::string next_featured;              ///< Whom the menu offers to find; empty for nobody.
  geo::Vec2 wander_px;                    ///< How far the panels are from their usual places.
  std::vector<paint::PanelLine> figures;  ///< The frame-rate overlay; empty for none.
  std::vector<paint::PanelLine> card;     ///< About the parisian being followed; empty for none.

 private:
  void draw_touch(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme) const;
  void draw_credit(Canvas& canvas, const Viewport& viewport, const ThemeHandle& theme);

  std::string credit_;
  Picture credit_picture_;
  std::pair<ThemeHandle, float> credit_style_;
  std::vector<paint::PanelLine> notice_;
  double notice_left_s_ = 0;
  std::vector<paint::PanelLine> warning_;
  geo::Vec2 touch_px_;
  double touch_left_s_ = 0;
  double help_shown_s_ = 0;
  std::optional<geo::Vec2> menu_at_;
  double menu_left_s_ = 0;
  geo::Box menu_rows_;
  float menu_row_count_ = 1;
  double age_s_ = 0;
  Panel help_panel_, figures_panel_, card_panel_, notice_panel_, menu_panel_, vision_panel_;
  std::vector<geo::Box> covered_;
};

/// Draws the four terms of a look side by side within `box`, and the window on the map.
void draw_vision(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme, const messages::Vision& vision,
                 const geo::Box& box);

}  // namespace parisians::view
