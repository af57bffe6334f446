#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parisians/messages/snapshot.hpp"
#include "parisians/view/ui/menu.hpp"

namespace parisians::view {

enum class InputDevice : uint8_t { mouse_and_keys, finger };

/// Everything written over the map.
class Overlays {
 public:
  Overlays(std::string credit, const config::Settings& settings)
      : menu(settings), settings_(settings), credit_(std::move(credit)) {}

  void update(double dt_s);
  void draw(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme,
            const messages::Snapshot& snapshot);

  /// Shows a message at the top of the screen for a while; an empty one takes it down.
  void notify(const std::string& message, double seconds);
  /// Shows a message there whenever there is no other, until it is taken down with an empty one.
  void warn(const std::string& message);
  /// Spreads a ring from where a tap landed.
  void mark_touch(geo::Vec2 at_px);
  /// Notes that someone is using the glass. If nobody has for a good while, it shows a hint of the gestures.
  void greet(InputDevice device);
  /// Whether the menu or the help is open, either of which takes the next tap.
  [[nodiscard]] bool has_dialog() const { return menu.is_open() || help; }

  Menu menu;
  std::optional<InputDevice> help;      ///< The device that the open help card is about.
  geo::Vec2 wander_px;                  ///< How far the panels are from their usual places.
  std::vector<paint::PanelLine> stats;  ///< The frame-rate overlay; empty for none.
  std::vector<paint::PanelLine> card;   ///< About the parisian being followed; empty for none.

 private:
  void draw_touch(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme) const;
  void draw_credit(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme);

  const config::Settings& settings_;
  std::string credit_;
  Texture credit_picture_;
  std::pair<ThemeHandle, float> credit_style_;
  std::vector<paint::PanelLine> notice_;
  double notice_left_s_ = 0;
  std::string warning_text_;
  std::vector<paint::PanelLine> warning_;
  geo::Vec2 touch_px_;
  double touch_left_s_ = 0;
  double help_shown_s_ = 0;
  InputDevice hint_device_ = InputDevice::finger;
  double hint_left_s_ = 0;
  std::optional<double> last_used_s_;
  double age_s_ = 0;
  Panel help_panel_, hint_panel_, stats_panel_, card_panel_, notice_panel_, vision_panel_;
};

/// Draws the four terms of a look side by side within `box`.
void draw_vision_terms(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme,
                       const messages::Vision& vision, const geo::Box& box);
/// Draws the look's scores and its choice where the walker stands.
void draw_vision_on_map(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme,
                        const messages::Vision& vision);

}  // namespace parisians::view
