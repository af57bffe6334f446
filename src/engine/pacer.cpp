#include "parisians/engine/pacer.hpp"

#include <algorithm>
#include <cmath>

namespace parisians::engine {

void Pacer::advance(double real_s, double pace, double reached_s) {
  // The real time by which the world may trail and still catch up. It covers one slow tick, such as the traffic's.
  constexpr double kSlackS = 0.25;
  constexpr double kSpeedMemoryS = 2;
  const double wanted_s = real_s * pace;
  if (wanted_s <= 0) return;
  const double granted_s = std::clamp(reached_s + kSlackS * pace + wanted_s - target_s_, 0.0, wanted_s);
  target_s_ += granted_s;
  speed_ = std::lerp(granted_s / wanted_s, speed_, std::exp(-real_s / kSpeedMemoryS));
}

}  // namespace parisians::engine
