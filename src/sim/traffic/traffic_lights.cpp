#include "parisians/sim/traffic/traffic_lights.hpp"

namespace parisians::sim {
namespace {

constexpr TimeMs kAmberMs = 3200;
constexpr TimeMs kAllRedMs = 1600;
constexpr TimeMs kWalkMs = 6000;
/// A pedestrian phase goes on while people step out of a queue at most kWalkGapMs apart.
constexpr TimeMs kLongestWalkMs = 25000;
constexpr TimeMs kWalkGapMs = 2000;
constexpr TimeMs kLeastGreenMs = 6000;
/// With only people on foot waiting, a green lasts at least this long.
constexpr TimeMs kGreenBeforeWalkMs = 12000;

}  // namespace

TrafficLights::TrafficLights(const city::Lanes& map, TimeMs now) : lights_(map.signals.size()) {
  for (size_t i = 0; i < lights_.size(); ++i) {
    base::Random random(i);
    Light& light = lights_[i];
    light.asked.fill(kLongAgo);
    light.walk_phase = static_cast<uint8_t>(map.signals[i].phase_count);
    light.phase = static_cast<uint8_t>(random.below(light.walk_phase));
    light.since = now - random.below(25000);
  }
}

/// The next phase to get green: the present phase if no other is wanted.
uint8_t TrafficLights::next_phase(const Light& light, TimeMs now, bool adaptive) {
  for (int on = 1; on <= light.walk_phase; ++on) {
    const auto phase = static_cast<uint8_t>((light.phase + on) % (light.walk_phase + 1));
    if (now - light.asked[phase] <= kRememberedMs || (!adaptive && phase != light.walk_phase)) return phase;
  }
  return light.phase == light.walk_phase ? 0 : light.phase;
}

bool TrafficLights::green_is_over(const Light& light, TimeMs now, bool adaptive, TimeMs green_ms) {
  const TimeMs shown_ms = now - light.since;
  if (light.phase == light.walk_phase) return shown_ms >= (now - light.flowed > kWalkGapMs ? kWalkMs : kLongestWalkMs);
  if (shown_ms < (adaptive ? kLeastGreenMs : green_ms)) return false;
  const uint8_t next = next_phase(light, now, adaptive);
  if (next == light.phase || (adaptive && next == light.walk_phase && shown_ms < kGreenBeforeWalkMs)) return false;
  return !adaptive || now - light.flowed > 2 * kDriveMs ||
         shown_ms >= green_ms * 3 / std::max<int>(light.walk_phase, 2);
}

TimeMs TrafficLights::least_until_red_ms(const city::Turn& turn, TimeMs now) const {
  const Light& light = lights_[turn.signal];
  const TimeMs shown_ms = now - light.since;
  return light.colour == Colour::amber ? std::max<TimeMs>(kAmberMs - shown_ms, 0)
                                       : std::max<TimeMs>(kLeastGreenMs - shown_ms, 0) + kAmberMs - kDriveMs;
}

void TrafficLights::step(TimeMs now, const config::TrafficSettings& settings) {
  const bool adaptive = settings.lights == config::LightTiming::adaptive;
  const auto green_ms = static_cast<TimeMs>(settings.green_s * 1000);
  for (Light& light : lights_) {
    if (light.colour == Colour::green) {
      if (!green_is_over(light, now, adaptive, green_ms)) continue;
      light.colour = light.phase == light.walk_phase ? Colour::red : Colour::amber;
    } else if (now - light.since < (light.colour == Colour::amber ? kAmberMs : kAllRedMs)) {
      continue;
    } else if (light.colour == Colour::amber) {
      light.colour = Colour::red;
    } else {
      light.phase = next_phase(light, now, adaptive);
      light.colour = Colour::green;
    }
    light.since = now;
  }
}

uint64_t TrafficLights::hash() const {
  uint64_t hash = 0;
  for (const Light& light : lights_) hash = base::mix(hash, light.phase * 4U + static_cast<uint8_t>(light.colour));
  return hash;
}

}  // namespace parisians::sim
