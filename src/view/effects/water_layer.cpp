#include "parisians/view/effects/water_layer.hpp"

#include "parisians/geo/noise.hpp"
#include "parisians/paint/sprites/weather.hpp"
#include "parisians/view/render/sprite_cache.hpp"

namespace parisians::view {

using geo::Vec2;

template <class Draw>
void WaterLayer::for_marks(const Frame& frame, float square_m, float share, double life_s, Draw&& draw) const {
  const Viewport& viewport = frame.viewport;
  const geo::Box box = viewport.box_m(sprite_px_);
  const float half_m = sprite_px_ / 2 / static_cast<float>(viewport.px_per_m());
  // In relief, the wall of a quay and the side of a bridge hang down the sheet over the water.
  const Vec2 wall_m{0, -viewport.mirror.y * (half_m / 2 + (frame.theme.relief.show ? 6 : 0))};
  const auto salt = static_cast<uint32_t>(life_s * 10);
  for (int row = geo::floor_int(box.min.y / square_m); row <= geo::floor_int(box.max.y / square_m); ++row) {
    for (int column = geo::floor_int(box.min.x / square_m); column <= geo::floor_int(box.max.x / square_m); ++column) {
      const double lives = frame.atmosphere.time_s / life_s + geo::speckle(column, row, salt);
      const auto life = static_cast<uint32_t>(lives) * 4 + salt;
      if (geo::speckle(column, row, life + 1) >= share) continue;
      const Vec2 at = Vec2{static_cast<float>(column) + geo::speckle(column, row, life + 2),
                           static_cast<float>(row) + geo::speckle(column, row, life + 3)} *
                      square_m;
      const auto is_wet = [&](Vec2 off) { return ground_.at(at + off) == city::Ground::water; };
      if (!std::ranges::all_of(std::array{Vec2(), Vec2{-half_m, 0}, Vec2{half_m, 0}, wall_m, wall_m * -0.3F}, is_wet))
        continue;
      const Vec2 px = viewport.to_screen(at);
      if (frame.cover.clear_along(px, {sprite_px_ / 2, 0}) > 0.9F)
        draw(px, static_cast<float>(lives - std::floor(lives)));
    }
  }
}

void WaterLayer::draw_on_ground(const Frame& frame) {
  constexpr float kFadeS = 0.6F;
  constexpr double kLeastZoom = 0.7;
  const Atmosphere& air = frame.atmosphere;
  const Viewport& viewport = frame.viewport;
  const auto length_px =
      static_cast<float>(17 * viewport.ui_scale() * std::pow(viewport.zoom / viewport.ui_scale(), 0.4));
  const auto wanted_m = static_cast<float>(2.6 * length_px / viewport.px_per_m());
  const bool fits = viewport.zoom >= kLeastZoom && std::abs(wanted_m / square_m_ - 1) < 0.2F;
  const float step = air.time_s == 0 ? 1 : static_cast<float>(frame.dt_s) / kFadeS;
  opacity_ = geo::clamp01(opacity_ + (fits ? step : -3 * step));
  if (viewport.zoom < kLeastZoom || (air.wavelets == 0 && air.rain == 0)) return;
  if (!fits && (opacity_ == 0 || wanted_m > 2 * square_m_)) {
    square_m_ = wanted_m;
    sprite_px_ = length_px;
    opacity_ = air.time_s == 0 ? 1 : 0;
    wavelets_ = rings_ = {};
  }
  if (opacity_ == 0) return;
  if (wavelets_.image.width == 0) {
    wavelets_ = {paint::draw_wavelets(sprite_px_), {}};
    rings_ = {paint::draw_rain_rings(0.36F * sprite_px_), {}};
  }
  const paint::Colour ink = frame.theme.ripple.faded(opacity_);
  for_marks(frame, square_m_, air.wavelets > 0 ? 0.7F - 0.7F * air.rain : 0, 9, [&](Vec2 px, float gone) {
    const float swell = std::sin(geo::kPi * gone);
    stamp(frame.canvas, wavelets_, static_cast<int>(gone * 2 * paint::kWaveletPhases) % paint::kWaveletPhases, px,
          ink.faded(0.75F * air.wavelets * swell * swell));
  });
  if (air.rain == 0) return;
  for_marks(frame, square_m_ / 2, 0.15F + 0.6F * air.rain, 2.2, [&](Vec2 px, float gone) {
    stamp(frame.canvas, rings_, std::min(static_cast<int>(gone * paint::kRingPhases), paint::kRingPhases - 1), px,
          ink.faded(geo::clamp01(5 * air.rain) * geo::clamp01(8 * gone) * (1 - gone)));
  });
}

}  // namespace parisians::view
