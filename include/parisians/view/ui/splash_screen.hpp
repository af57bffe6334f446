#pragma once

#include <string_view>

#include "parisians/view/ui/panel.hpp"

namespace parisians::view {

/// What shows while a city is being got ready: a card, and a trail of prints that crosses the sheet as the work is
/// done.
class SplashScreen {
 public:
  explicit SplashScreen(ThemeHandle theme) : theme_(std::move(theme)) {}

  /// `done` runs from 0 to 1. While `sketching`, the card says what the built-in city is and is not.
  void draw(Canvas& canvas, std::string_view doing, double done, bool sketching, double dt_s);

 private:
  void draw_trail(Canvas& canvas, float y_px, float scale);

  ThemeHandle theme_;
  Panel card_;
  Texture shoes_;
  float shoe_px_ = 0;
  Texture caption_;
  std::string caption_text_;
  float walked_ = 0;
};

}  // namespace parisians::view
