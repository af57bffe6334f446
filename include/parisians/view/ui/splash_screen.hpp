#pragma once

#include <string_view>

#include "parisians/view/ui/panel.hpp"

namespace parisians::view {

/// The loading screen, shown while a city is prepared: a title card, and a trail of footprints as a progress bar.
class SplashScreen {
 public:
  explicit SplashScreen(ThemeHandle theme) : theme_(std::move(theme)) {}

  /// `doing` is the caption, and `done` the progress from 0 to 1. With `sketching`, the card explains that the built-in
  /// city is approximate.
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
