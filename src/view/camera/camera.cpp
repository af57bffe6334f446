#include "parisians/view/camera/camera.hpp"

namespace parisians::view {
namespace {

double eased(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

double between_zooms(double from, double to, double share) {
  return share >= 1 ? to : from * std::pow(to / from, share);
}

}  // namespace

Viewport Viewport::snapped() const {
  Viewport moved = *this;
  moved.centre_x_m += (std::round(left_px()) - left_px()) * mirror.x / px_per_m();
  moved.centre_y_m += (std::round(top_px()) - top_px()) * mirror.y / px_per_m();
  return moved;
}

Camera::Camera(const city::Extent& extent, geo::Vec2 centre, double zoom, geo::Vec2 size)
    : extent_(extent), viewport_{centre.x, centre.y, zoom, size}, zooming_{.from = zoom, .to = zoom} {}

void Camera::reshape(geo::Vec2 size, geo::Vec2 mirror) {
  viewport_.size = size;
  viewport_.mirror = mirror;
}

void Camera::frame_for_paper(geo::Vec2 centre, double zoom, float paper_scale) {
  *this = Camera(extent_, centre, zoom, viewport_.size);
  viewport_.paper_scale = paper_scale;
}

double Camera::whole_city_zoom() const {
  const float rim_m = 0.075F * std::min(extent_.half_m.x, extent_.half_m.y);
  return geo::kMapPixelM / 2 *
         std::min(viewport_.size.x / (extent_.half_m.x + rim_m), viewport_.size.y / (extent_.half_m.y + rim_m));
}

double Camera::allowed(double zoom) const {
  return std::min(std::max(zoom, std::min(whole_city_zoom(), 1.0)), kGreatestZoom);
}

void Camera::update(double dt_s) {
  const double response_s = flight_ ? 0.5 : 0.16;
  velocity_ = lerp(wanted_velocity_, velocity_, static_cast<float>(std::exp(-dt_s / response_s)));
  if (length(wanted_velocity_) == 0 && length(velocity_) < 1) velocity_ = {};
  if (flight_) return fly(dt_s);
  move_px(velocity_.x * dt_s, velocity_.y * dt_s);
  if (viewport_.zoom == zooming_.to) return;
  zooming_.gone_s += dt_s;
  const double share = std::min(zooming_.gone_s / zooming_.duration_s, 1.0);
  set_zoom(between_zooms(zooming_.from, zooming_.to, zooming_.eases_in ? eased(share) : 1 - std::pow(1 - share, 3)),
           zooming_.about);
}

void Camera::move_px(double right, double down) {
  viewport_.centre_x_m += right * viewport_.mirror.x / viewport_.px_per_m();
  viewport_.centre_y_m += down * viewport_.mirror.y / viewport_.px_per_m();
  if (extent_.contains(viewport_.centre())) return;
  const geo::Vec2 inside = extent_.clamp(viewport_.centre());
  viewport_.centre_x_m = inside.x;
  viewport_.centre_y_m = inside.y;
}

void Camera::set_zoom(double zoom, geo::Vec2 about) {
  const double growth = zoom / viewport_.zoom - 1;
  viewport_.zoom = zoom;
  move_px(about.x * growth, about.y * growth);
}

void Camera::drag(geo::Vec2 by_px) {
  steady();
  velocity_ = {};
  move_px(-by_px.x, -by_px.y);
}

void Camera::steady() {
  wanted_velocity_ = {};
  if (flight_) zoom_steps(0, viewport_.size / 2);
}

void Camera::zoom_steps(int steps, geo::Vec2 about_px) {
  const double from = flight_ || pinching_ ? viewport_.zoom : zooming_.to;
  flight_.reset();
  pinching_ = false;
  const double to = allowed(std::exp2((std::round(2 * std::log2(from)) + steps) / 2));
  zooming_ = {viewport_.zoom, to, 0.35, 0, false, about_px - viewport_.size / 2};
}

void Camera::zoom_by(double factor, geo::Vec2 about_px) {
  flight_.reset();
  pinching_ = true;
  set_zoom(allowed(viewport_.zoom * factor), about_px - viewport_.size / 2);
  zooming_.to = viewport_.zoom;
}

void Camera::zoom_to(double zoom, double seconds) {
  flight_.reset();
  zooming_ = {viewport_.zoom, allowed(zoom), seconds, 0, true, {}};
}

void Camera::fly_to(geo::Vec2 centre, double zoom, double haste) {
  Flight flight{viewport_.centre(), centre, viewport_.zoom, zoom};
  const double way_m = std::max(1.0F, distance(flight.from, flight.to));
  flight.top_zoom =
      std::min({viewport_.zoom, zoom, allowed(std::min(viewport_.size.x, viewport_.size.y) * geo::kMapPixelM / way_m)});
  const double octaves = std::log2(flight.from_zoom / flight.top_zoom) + std::log2(flight.to_zoom / flight.top_zoom);
  flight.duration_s = (6 + 2.4 * octaves) / haste;
  flight_ = flight;
  wanted_velocity_ = {};
}

void Camera::fly(double dt_s) {
  Flight& flight = *flight_;
  flight.gone_s += dt_s;
  // Let any leftover glide velocity decay during the flight, because stopping it at once would jolt.
  flight.from += viewport_.turn_to_screen(velocity_) * static_cast<float>(dt_s / viewport_.px_per_m());
  const double share = flight.gone_s / flight.duration_s;
  const double up = std::log2(flight.from_zoom / flight.top_zoom);
  const double down = std::log2(flight.to_zoom / flight.top_zoom);
  const double summit = up + down > 0 ? up / (up + down) : 0.5;
  const auto zoom_at = [&](double when) {
    return when < summit
               ? between_zooms(flight.from_zoom, flight.top_zoom, eased(when / summit))
               : between_zooms(flight.top_zoom, flight.to_zoom, summit < 1 ? eased((when - summit) / (1 - summit)) : 1);
  };
  // Ground speed is proportional to 1 / zoom, so that the map never rushes across the screen.
  constexpr int kSamples = 200;
  double covered = 0;
  double total = 0;
  for (int i = 0; i < kSamples; ++i) {
    const double when = (i + 0.5) / kSamples;
    const double speed = when * (1 - when) / zoom_at(when);
    covered += speed * std::clamp(share * kSamples - i, 0.0, 1.0);
    total += speed;
  }
  viewport_.centre_x_m = flight.from.x + (flight.to.x - flight.from.x) * covered / total;
  viewport_.centre_y_m = flight.from.y + (flight.to.y - flight.from.y) * covered / total;
  viewport_.zoom = zooming_.to = share < 1 ? zoom_at(share) : flight.to_zoom;
  if (share < 1) return;
  flight_.reset();
  velocity_ = {};
}

Viewport Camera::foresee(double seconds) const {
  Camera later = *this;
  later.update(seconds);
  return later.viewport_;
}

}  // namespace parisians::view
