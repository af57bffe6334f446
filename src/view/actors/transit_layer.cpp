#include "parisians/view/actors/transit_layer.hpp"

#include <utility>

#include "parisians/geo/convex.hpp"
#include "parisians/geo/noise.hpp"

namespace parisians::view {

using city::PathStep;
using geo::Line;
using geo::Vec2;
using messages::TransitView;
using paint::CraftPart;

namespace {

constexpr int kWaveKey = -1;
constexpr int kBoomKey = -2;
/// From further out, a boat would be a smudge.
constexpr float kLeastTransitZoom = 0.1F;

Line corners_of(const Texture& sprite, const Placement& placement) {
  const Vec2 along = placement.axis * (sprite.size().x / 2);
  const Vec2 across = right_of(placement.axis) * (sprite.size().y / 2);
  const Vec2 middle = placement.centre;
  return {middle - along - across, middle + along - across, middle + along + across, middle - along + across};
}

/// Draws a whole sprite from one point of the screen to another.
void lay_between(Canvas& canvas, Texture& sprite, Vec2 from_px, Vec2 to_px, paint::Colour tint) {
  const Placement placement{lerp(from_px, to_px, 0.5F), (to_px - from_px) / sprite.size().x};
  if (tint.a > 0 && from_px != to_px) canvas.draw_turned(sprite, placement, corners_of(sprite, placement), tint);
}

float middle_of_car(const city::Service& service, float along_m, int car) {
  return along_m + service.length_m() / 2 - city::spec_of(service.craft).car_m * (static_cast<float>(car) + 0.5F);
}

/// The longest part of the path between two distances that is neither in a tunnel nor under a roof.
std::pair<float, float> open_part(const city::TransitPath& path, float from_m, float to_m) {
  std::pair best{from_m, from_m};
  float start_m = from_m;
  for (size_t step = path.index_at(from_m); step <= path.index_at(to_m); ++step) {
    const float end_m = step == path.index_at(to_m) ? to_m : PathStep::kStepM * static_cast<float>(step + 1);
    if (path.steps[step].is(PathStep::kHidden | PathStep::kRoofed)) start_m = end_m;
    if (end_m - start_m > best.second - best.first) best = {start_m, end_m};
  }
  return best;
}

}  // namespace

std::vector<Line> TransitLayer::bridges_over(const Frame& frame, const city::Service& service, float along_m) const {
  // In relief the side of a bridge hangs down over the water, and a boat comes out from under its arch.
  constexpr float kArchDropM = 2.4F;
  const city::TransitPath path = city_.transit.path_of(service);
  const float half_m = city::spec_of(service.craft).car_m / 2 + 3;
  const auto steps = path.steps.subspan(path.index_at(along_m - half_m),
                                        path.index_at(along_m + half_m) - path.index_at(along_m - half_m) + 1);
  const auto under = std::ranges::find_if(steps, [](const PathStep& step) { return step.is(PathStep::kUnderBridge); });
  std::vector<Line> bridges;
  if (under == steps.end() || frame.viewport.zoom < 0.3) return bridges;
  const Vec2 drop_px{0, is_boat(service.craft) && frame.theme.relief.show
                            ? kArchDropM * static_cast<float>(frame.viewport.px_per_m())
                            : 0};
  const city::FeatureSet& features = city_.features.scales[0];
  const geo::Box near = geo::Box::around(path.point_at(along_m), half_m + 12);
  for (const city::Feature* bridge : features.find(near)) {
    if ((bridge->kind != city::FeatureKind::deck && bridge->kind != city::FeatureKind::railway) ||
        bridge->layer <= under->layer)
      continue;
    const geo::LineView line = features.ring(*bridge);
    for (size_t i = 1; i < line.size(); ++i) {
      if (!geo::Box::spanning(line[i - 1], line[i]).grown(bridge->size_m).touches(near)) continue;
      const Vec2 ahead = unit(line[i] - line[i - 1]);
      const Vec2 aside = right_of(ahead) * (bridge->size_m / 2 + 0.5F);
      Line corners;
      for (const Vec2 corner :
           {line[i - 1] - ahead - aside, line[i - 1] - ahead + aside, line[i] + ahead - aside, line[i] + ahead + aside})
        corners.insert(corners.end(), {frame.viewport.to_screen(corner), frame.viewport.to_screen(corner) + drop_px});
      bridges.push_back(geo::convex_hull(std::move(corners)));
    }
  }
  return bridges;
}

void TransitLayer::draw_car(const Frame& frame, const TransitView& vehicle, int car, CraftPart part) {
  const Viewport& viewport = frame.viewport;
  const paint::Theme& theme = frame.theme;
  const uint32_t number = messages::service_of(vehicle.id);
  const city::Service& service = city_.transit.services[number];
  const city::TransitPath path = city_.transit.path_of(service);
  const auto px_per_m = static_cast<float>(viewport.px_per_m());
  const float along_m = middle_of_car(service, vehicle.along_m, car);
  const float sprite_m = paint::craft_sprite_m(service.craft, part);
  const geo::Pose pose = path.body_at(along_m, city::spec_of(service.craft).car_m);
  const auto [from_m, to_m] = open_part(path, along_m - sprite_m / 2, along_m + sprite_m / 2);
  if (from_m == to_m || !viewport.box_m().grown(sprite_m).contains(pose.at)) return;

  const bool is_last = car > 0 && car + 1 == service.cars;
  const CraftPart drawn =
      part == CraftPart::body && !is_boat(service.craft) && (car == 0 || is_last) ? CraftPart::cab : part;
  // Services that look alike share their sprites.
  const uint32_t argb = drawn < CraftPart::shadow ? service.argb : 0;
  Texture& sprite = sprites_.get(
      static_cast<int>((argb & 0xFFFFFFU) << 5U | static_cast<uint32_t>(service.craft) << 2U |
                       static_cast<uint32_t>(drawn)),
      [&] {
        return paint::draw_craft(service.craft, drawn, palette_, theme.filtered(paint::Colour::of_argb(argb)),
                                 std::min(sprites_.px_per_m(), drawn == CraftPart::glow ? 4.0F : 24.0F));
      });
  const Vec2 middle = viewport.to_screen(pose.at);
  const Vec2 forward = viewport.turn_to_screen(pose.forward);
  const Vec2 shadow_m = theme.relief.show ? theme.mirrored(theme.light.toward.plan) * -1.0F : Vec2{0.45F, 0.6F};
  const Placement placement{middle + (part == CraftPart::shadow ? shadow_m * px_per_m : Vec2()),
                            forward * ((is_last ? -sprite_m : sprite_m) * px_per_m / sprite.size().x)};
  Line outline = corners_of(sprite, placement);
  outline = geo::right_part(outline, placement.centre + forward * ((from_m - along_m) * px_per_m), -right_of(forward));
  outline = geo::right_part(outline, placement.centre + forward * ((to_m - along_m) * px_per_m), right_of(forward));
  std::vector<Line> pieces{std::move(outline)};
  for (const Line& bridge : bridges_over(frame, service, along_m)) pieces = geo::outside_of(std::move(pieces), bridge);

  const Vec2 seen_px = middle + forward * (((from_m + to_m) / 2 - along_m) * px_per_m);
  // What passes under a viaduct has been cut by it above.
  const float in_sight = geo::smoothstep(
      -0.3F, 0.6F,
      frame.cover.clear_along(seen_px, forward * (0.4F * (to_m - from_m) * px_per_m), GroundCover::Level::viaduct));
  const float opacity = vehicle.shown * in_sight *
                        geo::smoothstep(kLeastTransitZoom, 2 * kLeastTransitZoom, static_cast<float>(viewport.zoom));
  const paint::Colour tint =
      part == CraftPart::shadow ? theme.shadow : (part == CraftPart::glow ? theme.windows : kUntinted);
  for (const Line& piece : pieces) {
    if (piece.size() > 2) frame.canvas.draw_turned(sprite, placement, piece, tint.faded(opacity));
    if (part == CraftPart::body && !is_boat(service.craft)) lettering_.draw_within(frame.canvas, geo::bounds(piece));
  }
}

void TransitLayer::draw_vehicle(const Frame& frame, const TransitView& vehicle) {
  const city::Service& service = city_.transit.services[messages::service_of(vehicle.id)];
  const bool is_lit = frame.theme.windows.a > 0 && is_boat(service.craft) && service.craft != city::Craft::rowboat;
  for (const CraftPart part : {CraftPart::glow, CraftPart::shadow, CraftPart::body}) {
    if ((part == CraftPart::glow && !is_lit) || (part == CraftPart::shadow && frame.viewport.zoom < 0.7)) continue;
    for (int car = 0; car < service.cars; ++car) draw_car(frame, vehicle, car, part);
  }
}

/// Each wave keeps its place along the path, and spreads sideways as the boat draws away from it.
void TransitLayer::draw_wake(const Frame& frame, const TransitView& boat) {
  const city::Service& service = city_.transit.services[messages::service_of(boat.id)];
  const city::CraftSpec spec = city::spec_of(service.craft);
  const city::TransitPath path = city_.transit.path_of(service);
  const float wave_m = 2 + 0.9F * spec.width_m;
  const float apart_m = 0.3F * wave_m;
  const float bow_m = boat.along_m + 0.42F * spec.car_m;
  const float strength = boat.speed_m_s / spec.speed_m_s;
  const float long_m = 0.9F * spec.car_m + std::min(2.7F * spec.width_m * boat.speed_m_s,
                                                    boat.speed_m_s * boat.speed_m_s / (2 * spec.accel_m_s2));
  const float opacity = boat.shown * strength * frame.atmosphere.wakes *
                        geo::smoothstep(0.35F, 0.9F, static_cast<float>(frame.viewport.zoom));
  if (opacity == 0) return;
  Texture& wave =
      sprites_.get(kWaveKey, [&] { return paint::draw_wake_wave(7 * std::min(sprites_.px_per_m(), 24.0F)); });
  for (int mark = geo::floor_int(bow_m / apart_m); mark > 0 && bow_m - static_cast<float>(mark) * apart_m < long_m;
       --mark) {
    const float behind_m = bow_m - static_cast<float>(mark) * apart_m;
    const auto [at, forward] = path.body_at(static_cast<float>(mark) * apart_m, spec.car_m);
    const float fresh = geo::clamp01(behind_m / apart_m) * (1 - behind_m / long_m);
    const auto lay = [&, at = at, forward = forward](float right_m, float slant, paint::Colour ink) {
      const Vec2 from = at + right_of(forward) * right_m;
      const Vec2 to = from + unit(right_of(forward) * slant - forward) *
                                 (wave_m * (0.65F + 0.5F * geo::speckle(mark, right_m > 0 ? 1 : 0, 7)));
      if (city_.ground.at(from) == city::Ground::water && city_.ground.at(to) == city::Ground::water)
        lay_between(frame.canvas, wave, frame.viewport.to_screen(from), frame.viewport.to_screen(to),
                    ink.faded(opacity * fresh));
    };
    for (const float side : {-1.0F, 1.0F}) {
      lay(side * (0.3F * spec.width_m + 0.17F * behind_m), side * 0.5F, frame.theme.ripple);
      if (behind_m > 0.85F * spec.car_m)
        lay(side * spec.width_m * 0.45F * geo::speckle(mark, static_cast<int>(side), 5), side * 0.06F,
            frame.theme.gull);
    }
  }
}

void TransitLayer::draw_on_ground(const Frame& frame) {
  if (frame.viewport.zoom < kLeastTransitZoom) return;
  if (const auto palette = paint::CraftPalette::of(frame.theme); std::exchange(palette_, palette) != palette)
    sprites_ = {};
  // A turned sprite is scaled as it is drawn, so it need be redrawn only for a large change of zoom.
  sprites_.begin_frame(std::exp2(std::ceil(2 * static_cast<float>(std::log2(frame.viewport.zoom)) - 0.05F) / 2) /
                       static_cast<float>(geo::kMapPixelM));
  for (const TransitView& boat : frame.snapshot.all<TransitView>()) {
    if (!is_boat(city_.transit.services[messages::service_of(boat.id)].craft)) continue;
    draw_wake(frame, boat);
    draw_vehicle(frame, boat);
  }
}

void TransitLayer::draw_booms(const Frame& frame, const messages::ClosedCrossing& crossing) {
  constexpr float kFromRailsM = 2.5F;
  const city::FeatureSet& features = city_.features.scales[0];
  Texture& boom =
      sprites_.get(kBoomKey, [&] { return paint::draw_boom(palette_, 7 * std::min(sprites_.px_per_m(), 24.0F)); });
  for (const city::Feature* way : features.find(geo::Box::around(crossing.at, 4))) {
    if (way->kind != city::FeatureKind::grade_crossing ||
        way->rank == static_cast<uint8_t>(city::GradeCrossingPart::pavement))
      continue;
    const geo::LineView line = features.ring(*way);
    for (const auto& [near, far] : {std::pair(line.front(), line.back()), std::pair(line.back(), line.front())}) {
      const Vec2 end = near + unit(near - far) * kFromRailsM;
      // Where the way is in two pieces, each has a boom only at its outer end.
      if (distance(near, crossing.at) < distance(far, crossing.at) - 1.5F &&
          distance(near, crossing.at) < 1.8F + way->size_m / 4)
        continue;
      const Vec2 across = right_of(unit(far - near)) * (way->size_m + 0.6F);
      const Vec2 post = end + across / 2;
      lay_between(frame.canvas, boom, frame.viewport.to_screen(post),
                  frame.viewport.to_screen(post - across * std::sin(crossing.lowered * geo::kPi / 2)), kUntinted);
    }
  }
}

void TransitLayer::draw(const Frame& frame) {
  if (frame.viewport.zoom < kLeastTransitZoom) return;
  for (const messages::ClosedCrossing& crossing : frame.snapshot.all<messages::ClosedCrossing>())
    draw_booms(frame, crossing);
  for (const TransitView& vehicle : frame.snapshot.all<TransitView>()) {
    if (!is_boat(city_.transit.services[messages::service_of(vehicle.id)].craft)) draw_vehicle(frame, vehicle);
  }
}

std::optional<uint32_t> transit_at(const city::Transit& transit, const messages::Snapshot& snapshot, Vec2 at,
                                   float within_m) {
  for (const TransitView& vehicle : snapshot.all<TransitView>()) {
    const city::Service& service = transit.services[messages::service_of(vehicle.id)];
    const city::CraftSpec spec = city::spec_of(service.craft);
    const city::TransitPath path = transit.path_of(service);
    for (int car = 0; car < service.cars; ++car) {
      const float along_m = middle_of_car(service, vehicle.along_m, car);
      const geo::Pose pose = path.body_at(along_m, spec.car_m);
      const Vec2 half = pose.forward * (spec.car_m / 2);
      if (!path.step_at(along_m).is(PathStep::kHidden | PathStep::kRoofed | PathStep::kUnderBridge) &&
          distance(geo::nearest_on_segment(pose.at - half, pose.at + half, at), at) < spec.width_m / 2 + within_m)
        return vehicle.id;
    }
  }
  return std::nullopt;
}

}  // namespace parisians::view
