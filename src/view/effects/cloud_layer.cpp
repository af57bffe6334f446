#include "parisians/view/effects/cloud_layer.hpp"

#include "parisians/geo/noise.hpp"
#include "parisians/paint/raster/blending.hpp"

namespace parisians::view {

using geo::Vec2;

void CloudLayer::weave(const Frame& frame, float share, float softness, float opacity) {
  constexpr std::array<std::pair<double, float>, 4> kOctaves{
      {{1900.0, 0.16F}, {520.0, 0.34F}, {150.0, 0.36F}, {45.0, 0.14F}}};
  const Viewport& viewport = frame.viewport;
  const double cell_m = Veil::kCellPx / viewport.px_per_m();
  veil_.columns = geo::ceil_int(viewport.size.x / Veil::kCellPx) + 1;
  veil_.rows = geo::ceil_int(viewport.size.y / Veil::kCellPx) + 1;
  veil_.opacity.clear();
  const float edge = 0.7F - 0.29F * share;
  for (int row = 0; row < veil_.rows; ++row) {
    for (int column = 0; column < veil_.columns; ++column) {
      const Vec2 at = viewport.to_map(Vec2{static_cast<float>(column), static_cast<float>(row)} * Veil::kCellPx);
      const double x_m = at.x - frame.atmosphere.drift_x_m;
      const double y_m = at.y - frame.atmosphere.drift_y_m;
      float density = 0.5F;
      for (const auto& [size_m, weight] : kOctaves) {
        // Detail finer than the samples would flicker as it drifts.
        const float shown = weight * geo::smoothstep(1.5F, 3, static_cast<float>(size_m / cell_m));
        if (shown == 0) break;
        // The axes are turned, so that the lattice of the noise does not line up with the screen.
        density += shown * (geo::value_noise((0.8 * x_m + 0.6 * y_m) / size_m, (0.8 * y_m - 0.6 * x_m) / size_m,
                                             static_cast<uint32_t>(size_m)) -
                            0.5F);
      }
      const float within = geo::smoothstep(0, static_cast<float>(-2 * cell_m), extent_.beyond_m(at));
      veil_.opacity.push_back(
          static_cast<uint8_t>(255 * opacity * within * geo::smoothstep(edge - softness, edge + softness, density)));
    }
  }
}

void CloudLayer::draw_on_ground(const Frame& frame) {
  const Atmosphere& air = frame.atmosphere;
  const paint::Theme& theme = frame.theme;
  constexpr float kFaintest = 0.01F;
  // Clouds cast no shadows once they have closed over. By moonlight a shadow must be deeper to show on the dark ground.
  const float depth = std::lerp(0.17F, 0.3F, static_cast<float>(theme.lamps.a) / 255);
  const float shade = depth * air.shadows * geo::smoothstep(0.95F, 0.7F, air.cloud) * geo::smoothstep(0.2F, 0, air.fog);
  const float mist = 0.42F * geo::smoothstep(0.2F, 1, air.fog);
  if (mist > kFaintest && theme.fog.a > 0) {
    weave(frame, 0.6F, 0.2F, mist);
    frame.canvas.draw_veil(veil_, theme.fog);
  } else if (shade > kFaintest && theme.weather_shade.a > 0) {
    weave(frame, air.cloud, 0.045F, shade);
    frame.canvas.draw_veil(veil_, paint::multiplied(theme.weather_shade, {165, 180, 225}));
  }
}

}  // namespace parisians::view
