#pragma once

#include "parisians/config/groups.hpp"
#include "parisians/sim/traffic/road_state.hpp"

namespace parisians::sim {

/// The traffic lights. Each shows its phases in turn, with amber and all-red between, and a phase for people alone if
/// anyone is still waiting to cross.
class TrafficLights {
 public:
  using Colour = messages::LightView::Colour;

  TrafficLights(const city::Lanes& map, TimeMs now);

  void step(TimeMs now, const config::TrafficSettings& settings);
  [[nodiscard]] Colour colour_of(const city::Turn& turn) const {
    const Light& light = lights_[turn.signal];
    return light.phase == turn.phase ? light.colour : Colour::red;
  }

  /// A vehicle is coming, or waiting. `flows` if it would use a green that lasted a little longer.
  void notice_vehicle(const city::Turn& turn, bool flows, TimeMs now) {
    lights_[turn.signal].asked[turn.phase] = now;
    if (flows && turn.phase == lights_[turn.signal].phase) lights_[turn.signal].flowed = now;
  }
  void notice_walker(uint32_t signal, TimeMs now) { lights_[signal].asked[lights_[signal].walk_phase] = now; }

  [[nodiscard]] uint64_t hash() const;

 private:
  struct Light {
    std::array<TimeMs, city::Signal::kMostPhases + 1> asked{};
    TimeMs flowed = kLongAgo;
    TimeMs since = 0;
    uint8_t phase = 0;
    uint8_t walk_phase = 0;  ///< The last.
    Colour colour = Colour::green;
  };

  static uint8_t next_phase(const Light& light, TimeMs now, bool adaptive);
  static bool green_is_over(const Light& light, TimeMs now, bool adaptive, TimeMs green_ms);

  std::vector<Light> lights_;
};

}  // namespace parisians::sim
