#include "parisians/view/effects/night_sky.hpp"

#include <utility>

#include "parisians/geo/noise.hpp"
#include "parisians/paint/landmark_points.hpp"
#include "parisians/paint/raster/blending.hpp"
#include "parisians/paint/sprites/occasions.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

using geo::Vec2;

void NightSky::spark(const ActorLayer::Frame& frame, Vec2 px, float radius_px, paint::Colour colour) {
  const int quarters = std::clamp(geo::round_int(4 * radius_px), 2, 24);
  Texture& sprite = sparks_[quarters];
  if (sprite.image.width == 0) sprite = {paint::draw_spark(static_cast<float>(quarters) / 4), {}};
  stamp(frame.canvas, sprite, 0, px, colour);
}

void NightSky::draw_sparkle(const ActorLayer::Frame& frame, Vec2 at, float opacity) {
  constexpr size_t kLamps = 900;
  constexpr double kTwinkleS = 2.6;
  const Viewport& viewport = frame.viewport;
  // From afar a landmark is enlarged, by an amount that goes with the sheet on which it is drawn.
  const double zoom = std::exp2(std::round(2 * std::log2(std::min(viewport.zoom, 1.0))) / 2);
  if (const std::tuple sheet{zoom, frame.theme.relief.show, viewport.mirror}; std::exchange(sheet_, sheet) != sheet)
    lamps_.clear();
  geo::Line& lamps = lamps_[{at.x, at.y}];
  if (lamps.empty())
    lamps = paint::points_on_landmark(city_, frame.theme, static_cast<float>(zoom / geo::kMapPixelM), at, kLamps);
  const auto nearness = static_cast<float>(std::min(viewport.zoom, 2.0) / 2);
  const paint::Colour white = paint::mixed_colour(frame.theme.prints, frame.theme.gull, 0.7F);
  for (int lamp = 0; lamp < geo::round_int(kLamps * std::max(nearness, 0.2F) * (frame.theme.relief.show ? 1 : 0.2F));
       ++lamp) {
    const double turns =
        frame.atmosphere.time_s / kTwinkleS * (0.8 + 0.4 * geo::speckle(lamp, 0, 1)) + geo::speckle(lamp, 0, 2);
    const float light = std::max(0.0F, std::sin(2 * geo::kPi * static_cast<float>(turns - std::floor(turns))));
    spark(frame, viewport.to_screen(lamps[static_cast<size_t>(lamp)]), viewport.ui_scale() * (1.3F + 1.1F * nearness),
          white.faded(opacity * light * light));
  }
}

void NightSky::draw_shell(const ActorLayer::Frame& frame, Vec2 foot_px, int number, float age_s, float opacity) {
  constexpr float kClimbS = 1.5F;
  constexpr float kBloomS = 4.2F;
  constexpr int kTrail = 12;
  const paint::Theme& theme = frame.theme;
  const auto luck = [&](uint32_t which) { return geo::speckle(number, 0, which); };
  // From afar they are drawn larger than life, as the landmarks are.
  const auto px_per_m = static_cast<float>(std::clamp(frame.viewport.px_per_m(), 0.3 * frame.viewport.ui_scale(), 4.0));
  const float dot_px = frame.viewport.ui_scale() * (1 + 0.9F * std::sqrt(px_per_m));
  const Vec2 start = foot_px + Vec2{(luck(1) - 0.5F) * 160, 0} * px_per_m;
  const Vec2 top = foot_px + Vec2{(luck(1) - 0.5F) * 360, -120 - 130 * luck(2)} * px_per_m;
  const bool is_dark = theme.lamps.a > 127;
  const std::array hues{theme.amber_light, theme.red_light, theme.hotel, is_dark ? theme.gull : theme.theatre,
                        theme.amber_light};
  const paint::Colour hue =
      paint::mixed_colour(hues[static_cast<size_t>(luck(3) * hues.size())], theme.gull, is_dark ? 0.35F : 0);
  if (age_s < kClimbS) {
    for (int back = 0; back < kTrail; ++back) {
      const float left = 1 - geo::clamp01((age_s - 0.04F * static_cast<float>(back)) / kClimbS);
      spark(frame, lerp(top, start, left * left), 0.7F * dot_px,
            theme.amber_light.faded(opacity * 0.6F * geo::clamp01(4 * left * (1 - left)) *
                                    (1 - static_cast<float>(back) / kTrail)));
    }
    return;
  }
  const float gone_s = age_s - kClimbS;
  const float radius_px = (48 + 46 * luck(4)) * px_per_m;
  const float light = opacity * geo::smoothstep(0, 0.45F, gone_s) * geo::smoothstep(kBloomS, 2.2F, gone_s);
  const int rays = px_per_m < 0.8F ? 18 : 44;
  for (int ray = 0; ray < rays && light > 0; ++ray) {
    const Vec2 out = geo::polar(2 * geo::kPi * (static_cast<float>(ray) + 0.5F * geo::speckle(number, ray, 5)) /
                                static_cast<float>(rays)) *
                     (radius_px * (ray % 3 == 0 ? 0.55F : 0.86F + 0.14F * geo::speckle(number, ray, 6)));
    for (int back = 0; back < kTrail; ++back) {
      const float then_s = gone_s * (1 - 0.05F * static_cast<float>(back));
      const Vec2 at = top + out * (1 - std::exp(-1.15F * then_s)) + Vec2{0, 1.1F * then_s * then_s * px_per_m};
      spark(frame, at, dot_px * (back == 0 ? 1 : 0.7F), hue.faded(light * (1 - static_cast<float>(back) / kTrail)));
    }
  }
}

void NightSky::draw_fireworks(const ActorLayer::Frame& frame, Vec2 at, float opacity) {
  constexpr double kEveryS = 1.1;
  constexpr int kAloft = 7;
  const int last = geo::floor_int(frame.atmosphere.time_s / kEveryS);
  for (int number = last - kAloft + 1; number <= last; ++number) {
    const auto age_s = static_cast<float>(frame.atmosphere.time_s - kEveryS * (number + geo::speckle(number, 0, 7)));
    if (age_s > 0) draw_shell(frame, frame.viewport.to_screen(at), number, age_s, opacity);
  }
}

}  // namespace parisians::view
