#include "parisians/view/effects/precipitation_layer.hpp"

#include <utility>

#include "parisians/geo/noise.hpp"
#include "parisians/paint/raster/blending.hpp"
#include "parisians/paint/sprites/weather.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

using geo::Vec2;

namespace {

Vec2 wrapped_into(Vec2 at, Vec2 size) {
  return {at.x - size.x * std::floor(at.x / size.x), at.y - size.y * std::floor(at.y / size.y)};
}

}  // namespace

template <class Draw>
void PrecipitationLayer::for_drops(const Frame& frame, float per_screen, double life_s, Vec2 fall_px,
                                   Draw&& draw) const {
  const Viewport& viewport = frame.viewport;
  const float scale = viewport.ui_scale();
  const float drops = per_screen * viewport.size.x * viewport.size.y / (1920 * 1080 * scale * scale);
  for (int drop = 0; drop < geo::ceil_int(drops); ++drop) {
    const double lives = frame.atmosphere.time_s / life_s + geo::speckle(drop, 0, 1);
    const int life = geo::floor_int(lives);
    const auto gone = static_cast<float>(lives - life);
    const Vec2 start{geo::speckle(drop, life, 2) * viewport.size.x, geo::speckle(drop, life, 3) * viewport.size.y};
    const Vec2 at = wrapped_into(start + panned_px_ + fall_px * (gone * (0.75F + 0.25F * static_cast<float>(drop % 3))),
                                 viewport.size);
    if (extent_.contains(viewport.to_map(at)))
      draw(drop, at, geo::clamp01(6 * gone * (1 - gone)) * geo::clamp01((drops - static_cast<float>(drop)) / 8));
  }
}

void PrecipitationLayer::draw(const Frame& frame) {
  const Atmosphere& air = frame.atmosphere;
  const Viewport& viewport = frame.viewport;
  const paint::Theme& theme = frame.theme;
  const Vec2 last_m = std::exchange(last_centre_m_, viewport.centre()).value_or(viewport.centre());
  panned_px_ = wrapped_into(panned_px_ + viewport.to_screen(last_m) - viewport.size / 2, viewport.size);
  const float scale = viewport.ui_scale();
  const float slant = std::clamp(viewport.turn_to_screen(air.wind_m_s).x / 14, -0.5F, 0.5F);
  if (air.rain > 0) {
    const Vec2 stroke_px = unit(Vec2{std::round(slant * 16) / 16, 1}) * (34 * scale);
    if (std::exchange(stroke_px_, stroke_px) != stroke_px) stroke_ = {paint::draw_rain_stroke(stroke_px), {}};
    for_drops(frame, 900 * air.rain, 0.9, stroke_px * 4.5F, [&](int drop, Vec2 at, float opacity) {
      stamp(frame.canvas, stroke_, 0, at, theme.rain.faded(opacity * (0.55F + 0.2F * static_cast<float>(drop % 3))));
    });
  }
  if (air.snowfall == 0) return;
  for (size_t size = 0; size < flakes_.size() && flake_scale_ != scale; ++size)
    flakes_[size] = {paint::draw_snowflake(scale * (1.1F + 0.55F * static_cast<float>(size))), {}};
  flake_scale_ = scale;
  const paint::Colour white = theme.invert ? theme.snow : paint::mixed_colour(theme.snow, kUntinted, 0.6F);
  for_drops(frame, 1000 * air.snowfall, 7, Vec2{1.6F * slant, 1} * (190 * scale),
            [&](int drop, Vec2 at, float opacity) {
              at.x += 7 * scale * static_cast<float>(std::sin(air.time_s * 0.9 + drop));
              Texture& flake = flakes_[static_cast<size_t>(drop) % flakes_.size()];
              stamp(frame.canvas, flake, 0, at, theme.weather_shade.faded(0.5F * opacity));
              stamp(frame.canvas, flake, 1, at, white.faded(0.9F * opacity));
            });
}

}  // namespace parisians::view
