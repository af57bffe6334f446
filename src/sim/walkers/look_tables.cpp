#include "parisians/base/random.hpp"
#include "parisians/sim/walkers/look.hpp"

namespace parisians::sim {

LookTables::LookTables(const LookWeights& look_weights, uint64_t seed)
    : weights(look_weights),
      stride((2 * static_cast<size_t>(weights.radius) / city::GroundMap::kStripWidth + 1) *
             city::GroundMap::kStripWidth),
      size(stride * (2 * static_cast<size_t>(weights.radius) + 3)),
      noise_levels(static_cast<uint8_t>(geo::floor_int(weights.noise * weights.scale()) + 1)),
      cones_(size * kHeadings),
      distances_(size, 255),
      noise_(2 * (kNoiseStarts + size)) {
  const auto radius = static_cast<float>(weights.radius);
  for (int step = 0; step < kHeadings; ++step) {
    const geo::Vec2 ahead = direction_of_step(step);
    for (int down = -weights.radius; down <= weights.radius; ++down) {
      for (int right = -weights.radius; right <= weights.radius; ++right) {
        const geo::Vec2 cell{static_cast<float>(right), static_cast<float>(down)};
        const float away = length(cell);
        if (away == 0 || away > radius) continue;
        const float cone = (dot(cell, ahead) * weights.forward + away * weights.distance) / radius;
        cones_[static_cast<size_t>(step) * size + index(right, down)] =
            static_cast<uint8_t>(std::floor((cone - weights.lowest()) * weights.scale() + 0.5F));
        distances_[index(right, down)] = static_cast<uint8_t>(geo::ceil_int(away) - 1);
      }
    }
  }
  base::Random random(seed, base::hash_text("noise"));
  for (uint8_t& value : noise_) value = static_cast<uint8_t>(random.below(noise_levels));
}

}  // namespace parisians::sim
