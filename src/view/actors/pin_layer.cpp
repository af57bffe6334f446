#include "parisians/view/actors/pin_layer.hpp"

#include "parisians/paint/sprites/pins.hpp"

namespace parisians::view {

void PinLayer::draw(const Frame& frame) {
  constexpr double kLeastZoomForNames = 0.45;
  const bool has_names = frame.viewport.zoom >= kLeastZoomForNames;
  // No camera leads the eye to a pin on a poster, so it is larger there.
  const float scale = frame.viewport.ui_scale() * (frame.viewport.paper_scale > 0 ? 1.7F : 1);
  const float text_px = std::round((has_names ? 15.0F : 11.0F) * scale);
  if (const Style style{frame.theme.portrait, frame.theme.accent, frame.theme.font, text_px, has_names};
      style != style_) {
    style_ = style;
    pictures_.assign(pins_.size(), {});
  }
  for (size_t i = 0; i < pins_.size(); ++i) {
    const geo::Vec2 at = frame.viewport.to_screen(pins_[i].at);
    if (!frame.viewport.screen().grown(20 * text_px).contains(at)) continue;
    Texture& picture = pictures_[i];
    if (picture.image.width == 0)
      picture = {paint::draw_pin(frame.theme, pins_[i].mark, has_names ? pins_[i].name : "", text_px), {}};
    frame.canvas.draw(picture, at - geo::Vec2{picture.size().x / 2, picture.size().y});
  }
}

}  // namespace parisians::view
