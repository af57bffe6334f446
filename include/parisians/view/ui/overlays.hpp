#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parisians/messages/snapshot.hpp"
#include "parisians/view/ui/menu.hpp"
#include "parisians/view/ui/pairing_card.hpp"

namespace parisians::view {

enum class InputDevice : uint8_t { mouse_and_keys, finger };

/// The HUD: the menu, help, hints, notices, messages, stats, cards, the vision legend and the map credit.
class Overlays {
 public:
  Overlays(std::string credit, const config::Settings& settings)
      : menu(settings), settings_(settings), credit_(std::move(credit)) {}

  void update(double dt_s);
  void draw(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme,
            const messages::Snapshot& snapshot);

  /// Shows `message` at the top of the screen for `seconds`. An empty message clears the notice.
  void notify(const std::string& message, double seconds);
  /// Sets a persistent warning, shown at the top whenever there is no notice. An empty message clears the warning.
  void warn(const std::string& message);
  /// Shows `credit` after the map's own, in place of any that was added before.
  void add_credit(std::string_view credit) { added_credit_ = credit; }
  [[nodiscard]] std::string credits() const {
    return credit_ + (credit_.empty() || added_credit_.empty() ? "" : " · ") + added_credit_;
  }
  /// Animates an expanding ring where a tap landed.
  void mark_touch(geo::Vec2 at_px);
  /// Records a press. On the first press, and after 30 minutes without any, shows a hint of the gestures.
  void note_press();
  /// Closes the help, or opens it in place of the menu.
  void toggle_help();
  /// Whether the menu, the help or the code for pairing is shown, any of which takes the next tap.
  [[nodiscard]] bool has_dialog() const { return menu.is_open() || help || pairing.is_shown(); }

  Menu menu;
  PairingCard pairing;
  InputDevice device = InputDevice::mouse_and_keys;  ///< The one last used, which the hint and the help describe.
  std::optional<InputDevice> help;                   ///< The device that the open help card is about.
  geo::Vec2 wander_px;                               ///< The panels' current offset against screen burn-in.
  std::vector<paint::PanelLine> stats;               ///< The frame-rate overlay; empty for none.
  std::vector<paint::PanelLine> card;                ///< About the parisian being followed; empty for none.

 private:
  void draw_touch(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme) const;
  void draw_credit(Canvas& canvas, PanelLayout& layout, const Viewport& viewport, const ThemeHandle& theme);

  const config::Settings& settings_;
  std::string credit_;
  std::string added_credit_;
  Texture credit_picture_;
  std::tuple<ThemeHandle, float, std::string> credit_style_;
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
  Panel help_panel_, hint_panel_, stats_panel_, card_panel_, notice_panel_, message_panel_, vision_panel_;
};

/// Draws the four terms of a look side by side within `box`.
void draw_vision_terms(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme,
                       const messages::Vision& vision, const geo::Box& box);
/// Draws the look's scores and its choice where the walker stands.
void draw_vision_on_map(Canvas& canvas, const Viewport& viewport, const paint::Theme& theme,
                        const messages::Vision& vision);

}  // namespace parisians::view
