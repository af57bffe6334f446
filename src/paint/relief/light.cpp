#include "parisians/paint/light.hpp"

#include <array>

namespace parisians::paint {
namespace {

float share_awake(double hour) {
  constexpr std::array<float, 25> kByHour{0.24F, 0.12F, 0.06F, 0.03F, 0.03F, 0.05F, 0.16F, 0.34F, 0.4F,
                                          0.4F,  0.4F,  0.4F,  0.4F,  0.4F,  0.4F,  0.4F,  0.4F,  0.46F,
                                          0.52F, 0.56F, 0.56F, 0.54F, 0.48F, 0.37F, 0.24F};
  const size_t before = std::min<size_t>(static_cast<size_t>(hour), 23);
  const float share =
      std::lerp(kByHour[before], kByHour[before + 1], static_cast<float>(hour) - static_cast<float>(before));
  // Every change repaints the map, so a few windows go out together.
  return std::round(share * 40) / 40;
}

}  // namespace

Light Light::of(geo::Sun sun, double hour) {
  const auto height_deg = static_cast<float>(sun.height_deg);
  Light light{.warmth = geo::smoothstep(18, 3, height_deg) * geo::smoothstep(-7, -2.5F, height_deg),
              .awake = share_awake(hour)};
  constexpr float kSetDeg = -1.5F;
  if (height_deg < kSetDeg) {
    light.strength = geo::smoothstep(kSetDeg, -7, height_deg);
    return light;
  }
  constexpr float kDegree = geo::kPi / 180;
  const float height = std::max(height_deg, 3.0F) * kDegree;
  light.toward = {geo::polar((static_cast<float>(sun.azimuth_deg) - 90) * kDegree) * std::cos(height),
                  std::sin(height)};
  light.strength = geo::smoothstep(kSetDeg, 4, height_deg);
  return light;
}

}  // namespace parisians::paint
