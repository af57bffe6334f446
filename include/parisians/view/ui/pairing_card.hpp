#pragma once

#include <string>

#include "parisians/view/ui/panel.hpp"

namespace parisians::view {

/// The card with the QR code that pairs a phone.
class PairingCard {
 public:
  /// Shows the code of `url`, or with an empty one hides the card. `is_reachable` is false if no phone could reach it.
  void show(const std::string& url, bool is_reachable);
  [[nodiscard]] bool is_shown() const { return !url_.empty(); }
  void draw(Canvas& canvas, PanelLayout& layout, const ThemeHandle& theme);

 private:
  std::string url_;
  bool is_reachable_ = true;
  Panel panel_;
  Texture code_;
  float code_room_px_ = 0;  ///< What `code_` was drawn to fit; 0 if it must be drawn again.
};

}  // namespace parisians::view
