#pragma once

#include <optional>

#include "parisians/city/extent.hpp"

namespace parisians::view {

/// The transform between map metres and screen pixels for one frame.
struct Viewport {
  double centre_x_m = 0;  ///< Doubles, because a slow drift moves less in a frame than a float can hold.
  double centre_y_m = 0;
  double zoom = 4;
  geo::Vec2 size{1, 1};
  geo::Vec2 mirror{1, 1};  ///< -1 for an axis that the theme flips.
  float paper_scale = 0;   ///< On a poster, this is the `ui_scale`, as it follows the paper and not the pixels.

  [[nodiscard]] double px_per_m() const { return zoom / geo::kMapPixelM; }
  [[nodiscard]] geo::Vec2 centre() const { return {static_cast<float>(centre_x_m), static_cast<float>(centre_y_m)}; }
  [[nodiscard]] geo::Box screen() const { return {{}, size}; }
  /// The scale factor for symbols and panels: 1 when the screen's shorter side is 1080 pixels.
  [[nodiscard]] float ui_scale() const {
    return paper_scale > 0 ? paper_scale : std::clamp(std::min(size.x, size.y) / 1080, 0.85F, 2.5F);
  }
  /// The area, counted in screens of 1920x1080 whose symbols are the size of these.
  [[nodiscard]] float screens() const { return size.x / ui_scale() * (size.y / ui_scale()) / (1920 * 1080); }

  [[nodiscard]] geo::Vec2 to_screen(geo::Vec2 at) const {
    return {static_cast<float>((at.x - centre_x_m) * px_per_m()) * mirror.x + size.x / 2,
            static_cast<float>((at.y - centre_y_m) * px_per_m()) * mirror.y + size.y / 2};
  }
  [[nodiscard]] geo::Vec2 to_map(geo::Vec2 px) const {
    return {static_cast<float>(centre_x_m + (px.x - size.x / 2) * mirror.x / px_per_m()),
            static_cast<float>(centre_y_m + (px.y - size.y / 2) * mirror.y / px_per_m())};
  }
  [[nodiscard]] geo::Vec2 turn_to_screen(geo::Vec2 direction) const {
    return {direction.x * mirror.x, direction.y * mirror.y};
  }
  [[nodiscard]] geo::Box box_m(float margin_px = 0) const {
    return geo::Box::spanning(to_map(screen().grown(margin_px).min), to_map(screen().grown(margin_px).max));
  }

  /// Where the screen's top left corner is on the whole sheet, in pixels.
  [[nodiscard]] double left_px() const { return centre_x_m * mirror.x * px_per_m() - size.x / 2; }
  [[nodiscard]] double top_px() const { return centre_y_m * mirror.y * px_per_m() - size.y / 2; }
  /// A copy shifted by less than a pixel, so that tiles of this zoom land on whole pixels.
  [[nodiscard]] Viewport snapped() const;
};

/// The 2D camera: position, zoom, and their animation (glides, zooms and flights). Every animation is eased.
class Camera {
 public:
  static constexpr double kGreatestZoom = 32;

  Camera(const city::Extent& extent, geo::Vec2 centre, double zoom, geo::Vec2 size);

  void update(double dt_s);
  void reshape(geo::Vec2 size, geo::Vec2 mirror);
  /// Jumps to the view of a poster. See Viewport::paper_scale.
  void frame_for_paper(geo::Vec2 centre, double zoom, float paper_scale);

  /// Moves the map with the pointer.
  void drag(geo::Vec2 by_px);
  /// Shifts the camera without interrupting a glide or a zoom.
  void nudge(geo::Vec2 by_px) { move_px(by_px.x, by_px.y); }
  /// Keeps panning at this many pixels a second, until told otherwise.
  void glide(geo::Vec2 px_per_s) { wanted_velocity_ = px_per_s; }
  /// Ends a glide or a flight.
  void steady();

  /// Zooms by `steps` discrete levels, each a factor of √2, keeping the screen point `about_px` fixed.
  void zoom_steps(int steps, geo::Vec2 about_px);
  /// Zooms immediately, for a pinch. Call `zoom_steps(0, ...)` afterwards to settle on the nearest level.
  void zoom_by(double factor, geo::Vec2 about_px);
  void zoom_to(double zoom, double seconds);
  /// Flies to `centre` and `zoom`, zooming out on the way if the distance is long. `haste` multiplies the speed; the
  /// tour uses about 1.
  void fly_to(geo::Vec2 centre, double zoom, double haste);
  /// Moves the end of the flight, if there is one, after someone who is walking.
  void redirect(geo::Vec2 centre) {
    if (flight_) flight_->to = centre;
  }

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] const city::Extent& extent() const { return extent_; }
  /// The zoom at the end of the current zoom or flight.
  [[nodiscard]] double resting_zoom() const { return flight_ ? flight_->to_zoom : zooming_.to; }
  [[nodiscard]] bool is_zooming() const { return viewport_.zoom != resting_zoom() || flight_ || pinching_; }
  [[nodiscard]] bool is_flying() const { return flight_.has_value(); }
  [[nodiscard]] bool is_gliding() const { return length(velocity_) > 0 || length(wanted_velocity_) > 0; }
  /// The predicted viewport `seconds` from now, for prefetching tiles.
  [[nodiscard]] Viewport foresee(double seconds) const;
  /// The zoom at which the whole city fits, with its rim.
  [[nodiscard]] double whole_city_zoom() const;

 private:
  /// A zoom animation. `gone_s` is the elapsed time.
  struct Zooming {
    double from = 1;
    double to = 1;
    double duration_s = 1;
    double gone_s = 1;
    bool eases_in = false;
    geo::Vec2 about;  ///< From the middle of the screen, in pixels.
  };
  /// A `fly_to` animation. `top_zoom` is the zoom at the highest point, and `gone_s` is the elapsed time.
  struct Flight {
    geo::Vec2 from;
    geo::Vec2 to;
    double from_zoom = 1;
    double to_zoom = 1;
    double top_zoom = 1;
    double duration_s = 1;
    double gone_s = 0;
  };

  void set_zoom(double zoom, geo::Vec2 about);
  void move_px(double right, double down);
  void fly(double dt_s);
  [[nodiscard]] double allowed(double zoom) const;

  city::Extent extent_;
  Viewport viewport_;
  geo::Vec2 velocity_;
  geo::Vec2 wanted_velocity_;
  Zooming zooming_;
  bool pinching_ = false;
  std::optional<Flight> flight_;
};

}  // namespace parisians::view
