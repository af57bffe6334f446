#include "parisians/paint/sprites/vehicles.hpp"

#include <array>

#include "raster/pen.hpp"

namespace parisians::paint {
namespace {

using geo::Vec2;

constexpr Colour kHighlight{255, 255, 255, 255};
constexpr std::array<Vec2, 4> kHalfSizesM{{{0.82F, 1.85F}, {0.87F, 2.15F}, {1.2F, 5.25F}, {0.3F, 0.9F}}};

/// Traces a box whose front and back bow outward, in metres, with the front up.
void trace_bowed(const Pen& pen, float front, float back, float front_half, float back_half, float front_bow,
                 float back_bow) {
  pen.move({-front_half, front + front_bow});
  pen.curve({-front_half * 0.9F, front - front_bow / 3}, {front_half * 0.9F, front - front_bow / 3},
            {front_half, front + front_bow});
  pen.line({back_half, back - back_bow});
  pen.curve({back_half * 0.9F, back + back_bow / 3}, {-back_half * 0.9F, back + back_bow / 3},
            {-back_half, back - back_bow});
  cairo_close_path(pen.context());
}

void draw_car(const Pen& pen, VehiclePart layer, Vec2 half, bool has_boot, float line_m) {
  const float roof_front = -0.16F * half.y;
  const float roof_back = (has_boot ? 0.42F : 0.62F) * half.y;
  const auto trace_roof = [&] { trace_bowed(pen, roof_front, roof_back, half.x * 0.68F, half.x * 0.66F, 0.1F, 0.08F); };
  if (layer == VehiclePart::glass) {
    trace_bowed(pen, roof_front - 0.62F, roof_back + 0.42F, half.x * 0.86F, half.x * 0.8F, 0.22F, 0.15F);
    trace_roof();
    cairo_set_fill_rule(pen.context(), CAIRO_FILL_RULE_EVEN_ODD);
    return pen.fill(kHighlight);
  }
  trace_bowed(pen, -half.y, half.y, half.x * 0.97F, half.x, 0.62F, 0.42F);
  if (layer == VehiclePart::body) return pen.fill(kHighlight);
  pen.stroke(kHighlight, line_m);
  for (const float side : {-1.0F, 1.0F}) {
    pen.move({side * half.x * 0.5F, roof_front - 0.66F});  // The bonnet's creases.
    pen.line({side * half.x * 0.36F, 0.2F - half.y});
  }
  pen.stroke(kHighlight.faded(0.5F), line_m * 0.7F);
  for (const float side : {-1.0F, 1.0F}) pen.disc({side * (half.x + 0.04F), roof_front - 0.36F}, 0.09F);
  pen.fill(kHighlight);
}

void draw_bus(const Pen& pen, VehiclePart layer, Vec2 half, float line_m) {
  if (layer == VehiclePart::glass) {
    trace_bowed(pen, 0.12F - half.y, 0.72F - half.y, half.x * 0.86F, half.x * 0.86F, 0.25F, -0.08F);
    for (int pane = 0; pane < 7; ++pane) {
      const float y = 1.1F - half.y + 1.3F * static_cast<float>(pane);
      for (const float side : {-1.0F, 1.0F})
        pen.rectangle(geo::Box::around({side * (half.x - 0.2F), y + 0.5F}, {0.12F, 0.5F}));
    }
    return pen.fill(kHighlight);
  }
  trace_bowed(pen, -half.y, half.y, half.x, half.x, 0.4F, 0.3F);
  if (layer == VehiclePart::body) return pen.fill(kHighlight);
  pen.stroke(kHighlight, line_m);
  for (const float y : {-2.6F, 0.2F, 3.2F}) pen.rectangle(geo::Box::around({0, y}, {0.45F, y > 3 ? 0.9F : 0.4F}));
  pen.stroke(kHighlight.faded(0.55F), line_m * 0.7F);
}

void draw_bicycle(const Pen& pen, VehiclePart layer, Vec2 half, float line_m) {
  if (layer == VehiclePart::glass) {
    pen.disc({0, -0.08F}, 0.15F);
    return pen.fill(kHighlight);
  }
  if (layer == VehiclePart::ink) {
    for (const float end : {-1.0F, 1.0F}) {
      pen.move({0, end * half.y});
      pen.line({0, end * 0.28F});
      pen.move({0, -0.52F});
      pen.line({end * half.x, -0.46F});
      pen.line({end * half.x, 0});
    }
    pen.stroke(kHighlight, std::max(line_m, 0.1F));
  }
  trace_bowed(pen, -0.14F, 0.34F, half.x + 0.04F, half.x * 0.75F, 0.14F, 0.22F);
  layer == VehiclePart::body ? pen.fill(kHighlight) : pen.stroke(kHighlight, line_m * 0.8F);
}

void place(const Pen& pen, Vec2 centre_px, float px_per_m, float radians) {
  cairo_identity_matrix(pen.context());
  cairo_translate(pen.context(), centre_px.x, centre_px.y);
  cairo_rotate(pen.context(), radians);
  cairo_scale(pen.context(), px_per_m, px_per_m);
}

/// Fills the path with white that fades out from a point.
void fill_with_glow(const Pen& pen, Vec2 from, float radius) {
  cairo_pattern_t* glow = cairo_pattern_create_radial(from.x, from.y, 0, from.x, from.y, radius);
  for (const double out : {0.0, 0.25, 0.5, 0.75, 1.0})
    cairo_pattern_add_color_stop_rgba(glow, out, 1, 1, 1, (1 - out) * (1 - out));
  cairo_set_source(pen.context(), glow);
  cairo_fill(pen.context());
  cairo_pattern_destroy(glow);
}

}  // namespace

Image draw_vehicle(Coachwork coachwork, float px_per_m, float radians) {
  constexpr int kLayers = static_cast<int>(VehiclePart::count);
  const Vec2 half = kHalfSizesM[static_cast<size_t>(coachwork)];
  const int side = 2 * geo::ceil_int((length(half) + 0.3F) * px_per_m + 1);
  const float line_m = std::clamp(px_per_m * 0.11F, 0.6F, 1.4F) / px_per_m;
  const Pen pen(side * kLayers, side);
  for (int number = 0; number < kLayers; ++number) {
    const auto layer = static_cast<VehiclePart>(number);
    place(pen, Vec2{static_cast<float>(number) + 0.5F, 0.5F} * static_cast<float>(side), px_per_m, radians);
    if (layer == VehiclePart::brake_lights) {
      const bool has_two = coachwork != Coachwork::bicycle;
      for (const float x : {-0.68F, 0.68F}) pen.disc({has_two ? x * half.x : 0, half.y - 0.14F}, has_two ? 0.2F : 0.1F);
      pen.fill(kHighlight);
    } else if (coachwork == Coachwork::bus) {
      draw_bus(pen, layer, half, line_m);
    } else if (coachwork == Coachwork::bicycle) {
      draw_bicycle(pen, layer, half, line_m);
    } else {
      draw_car(pen, layer, half, coachwork == Coachwork::saloon, line_m);
    }
  }
  return pen.image();
}

Image draw_beams(float px_per_m, float radians) {
  constexpr float kThrowM = 8;
  const int side = 2 * geo::ceil_int(kThrowM * 0.6F * px_per_m);
  const Pen pen(side, side);
  place(pen, Vec2{0.5F, 0.5F} * static_cast<float>(side), px_per_m, radians);
  for (const float x : {-0.55F, 0.55F}) {
    // Nested wedges soften the beam's edge.
    for (const float spread_m : {0.8F, 1.7F}) {
      pen.ring(std::array{Vec2{x - 0.12F, kThrowM / 2}, Vec2{x - spread_m, -kThrowM / 2},
                          Vec2{x + spread_m, -kThrowM / 2}, Vec2{x + 0.12F, kThrowM / 2}});
      fill_with_glow(pen, {x, kThrowM / 2}, kThrowM);
    }
  }
  return pen.image();
}

Image draw_lamp(float radius_px) {
  const int side = 2 * geo::ceil_int(4 * radius_px);
  const Pen pen(3 * side, side);
  const auto centre = [&](float cell) { return Vec2{cell + 0.5F, 0.5F} * static_cast<float>(side); };
  pen.disc(centre(0), 4 * radius_px);
  fill_with_glow(pen, centre(0), 4 * radius_px);
  pen.disc(centre(1), radius_px + 0.9F);
  pen.disc(centre(2), radius_px);
  pen.fill(kHighlight);
  return pen.image();
}

}  // namespace parisians::paint
