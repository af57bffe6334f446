#include "parisians/view/actors/vehicle_layer.hpp"

#include "parisians/base/random.hpp"
#include "parisians/geo/heading.hpp"
#include "parisians/paint/sprites/vehicles.hpp"

namespace parisians::view {

using geo::Vec2;
using messages::VehicleView;
using paint::Coachwork;
using paint::VehiclePart;

namespace {

constexpr int kHeadings = 96;
constexpr int kBeamHeadings = 48;
constexpr int kBeamsKey = static_cast<int>(Coachwork::count) * kHeadings;
constexpr int kLampKey = -1;

float radians_of(int step, int steps) { return 2 * geo::kPi * static_cast<float>(step) / static_cast<float>(steps); }

Coachwork coachwork_of(const VehicleView& vehicle) {
  if (vehicle.kind == VehicleView::Kind::car)
    return vehicle.length_m < 4.25F ? Coachwork::small_car : Coachwork::saloon;
  return vehicle.kind == VehicleView::Kind::bus ? Coachwork::bus : Coachwork::bicycle;
}

}  // namespace

void VehicleLayer::draw(const Frame& frame) {
  const auto& [canvas, viewport, snapshot, theme, dimmer, cover, atmosphere, dt_s] = frame;
  // Fade vehicles as the camera zooms out, so that they do not pop out of view at the zoom where they are dropped.
  const float faintest = theme.relief.show ? 0.7F : 0.35F;
  const float opacity = faintest + (1 - faintest) * geo::smoothstep(0.9F, 1.9F, static_cast<float>(viewport.zoom));
  sprites_.begin_frame(static_cast<float>(viewport.px_per_m()));
  const geo::Box visible = viewport.box_m().grown(12);
  for (const VehicleView& vehicle : snapshot.all<VehicleView>()) {
    if (theme.headlamps.a > 0 && vehicle.kind != VehicleView::Kind::bicycle && visible.contains(vehicle.at))
      draw_beams(canvas, viewport, vehicle, theme.headlamps.faded(vehicle.shown * opacity));
  }
  for (const VehicleView& vehicle : snapshot.all<VehicleView>()) {
    if (!visible.contains(vehicle.at)) continue;
    const Vec2 half_px = viewport.turn_to_screen(vehicle.facing) * (sprites_.px_per_m() * vehicle.length_m / 2);
    const float in_sight = geo::smoothstep(-0.15F, 0.8F, cover.clear_along(viewport.to_screen(vehicle.at), half_px));
    draw_vehicle(canvas, viewport, vehicle, theme, opacity * vehicle.shown * in_sight);
  }
  for (const messages::LightView& light : snapshot.all<messages::LightView>())
    draw_light(canvas, viewport, light, theme, opacity * cover.clear_at(viewport.to_screen(light.at)));
}

void VehicleLayer::draw_beams(Canvas& canvas, const Viewport& viewport, const VehicleView& vehicle,
                              paint::Colour light) {
  const int heading = geo::nearest_step(geo::heading_of(viewport.turn_to_screen(vehicle.facing)), kBeamHeadings);
  Texture& beams = sprites_.get(
      kBeamsKey + heading, [&] { return paint::draw_beams(sprites_.px_per_m(), radians_of(heading, kBeamHeadings)); });
  stamp(canvas, beams, 0, viewport.to_screen(vehicle.at + vehicle.facing * (vehicle.length_m / 2 + 3.7F)), light);
}

void VehicleLayer::draw_vehicle(Canvas& canvas, const Viewport& viewport, const VehicleView& vehicle,
                                const paint::Theme& theme, float opacity) {
  const Coachwork coachwork = coachwork_of(vehicle);
  const int heading = geo::nearest_step(geo::heading_of(viewport.turn_to_screen(vehicle.facing)), kHeadings);
  Texture& layers = sprites_.get(static_cast<int>(coachwork) * kHeadings + heading, [&] {
    return paint::draw_vehicle(coachwork, sprites_.px_per_m(), radians_of(heading, kHeadings));
  });
  const Vec2 at = viewport.to_screen(vehicle.at);
  const auto lay = [&](VehiclePart layer, Vec2 centre, paint::Colour colour) {
    stamp(canvas, layers, static_cast<int>(layer), centre, colour.faded(opacity));
  };
  const std::array paints{theme.car, theme.car, theme.car_second, theme.car_third};
  const Vec2 shadow_m = theme.relief.show ? theme.mirrored(theme.light.toward.plan) * -0.5F : Vec2{0.22F, 0.3F};
  lay(VehiclePart::body, at + shadow_m * sprites_.px_per_m(), theme.shadow);
  const paint::Colour livery =
      coachwork == Coachwork::bus ? theme.bus : paints[base::mix(vehicle.id + 1) / 8 % paints.size()];
  lay(VehiclePart::body, at, vehicle.is_puppet ? theme.accent : livery);
  lay(VehiclePart::glass, at, theme.glass);
  lay(VehiclePart::ink, at, theme.vehicle_ink);
  const bool brakes = vehicle.state == VehicleView::State::braking || vehicle.state == VehicleView::State::stopped;
  lay(VehiclePart::brake_lights, at, theme.red_light.faded(brakes ? 1 : (theme.headlamps.a > 0 ? 0.35F : 0)));
  lettering_.draw_within(canvas, geo::Box::around(at, layers.size().y / 2));
}

void VehicleLayer::draw_light(Canvas& canvas, const Viewport& viewport, const messages::LightView& light,
                              const paint::Theme& theme, float opacity) {
  Texture& lamp = sprites_.get(kLampKey, [&] { return paint::draw_lamp(std::max(1.0F, 0.36F * sprites_.px_per_m())); });
  const paint::Colour colour =
      std::array{theme.green_light, theme.amber_light, theme.red_light}[static_cast<size_t>(light.colour)];
  const Vec2 at = viewport.to_screen(light.at);
  stamp(canvas, lamp, 0, at, colour.faded(opacity * (theme.headlamps.a > 0 ? 0.9F : 0.45F)));
  stamp(canvas, lamp, 1, at, theme.vehicle_ink.faded(opacity));
  stamp(canvas, lamp, 2, at, colour.faded(opacity));
}

}  // namespace parisians::view
