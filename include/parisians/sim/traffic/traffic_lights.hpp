#pragma once

#include "parisians/config/groups.hpp"
#include "parisians/sim/traffic/road_state.hpp"

namespace parisians::sim {

/// The state of every traffic signal. Each cycles through its phases, with amber and all-red between, and adds a
/// pedestrian phase if a walker is waiting to cross.
class TrafficLights {
 public:
  using Colour = messages::LightView::Colour;

  TrafficLights(const city::Lanes& map, TimeMs now);

  void step(TimeMs now, const config::TrafficSettings& settings);
  [[nodiscard]] Colour colour_of(const city::Turn& turn) const {
    const Light& light = lights_[turn.signal];
    return light.phase == turn.phase ? light.colour : Colour::red;
  }
  /// The least time until a turn that has green or amber gets red.
  [[nodiscard]] TimeMs least_until_red_ms(const city::Turn& turn, TimeMs now) const;

  /// Records that a vehicle is approaching or waiting. `flows` is true if it would use a slightly longer green.
  void notice_vehicle(const city::Turn& turn, bool flows, TimeMs now) {
    lights_[turn.signal].asked[turn.phase] = now;
    if (flows && turn.phase == lights_[turn.signal].phase) lights_[turn.signal].flowed = now;
  }
  /// Records that someone on foot waits, and will not look up again before `until`.
  void notice_walker(uint32_t signal, TimeMs until) {
    TimeMs& asked = lights_[signal].asked[lights_[signal].walk_phase];
    asked = std::max(asked, until - kRememberedMs / 2);
  }

  /// Records that someone who had to queue has stepped out. A pedestrian phase lasts while they keep coming.
  void notice_crossing(uint32_t signal, TimeMs now) {
    if (lights_[signal].phase == lights_[signal].walk_phase) lights_[signal].flowed = now;
  }
  [[nodiscard]] uint64_t hash() const;

 private:
  /// How long a request for a phase holds.
  static constexpr TimeMs kRememberedMs = 2400;

  /// The state of one signal. `asked` holds when each phase was last requested.
  struct Light {
    std::array<TimeMs, city::Signal::kMostPhases + 1> asked{};
    TimeMs flowed = kLongAgo;
    TimeMs since = 0;
    uint8_t phase = 0;
    uint8_t walk_phase = 0;  ///< The index of the pedestrian phase, which comes last.
    Colour colour = Colour::green;
  };

  static uint8_t next_phase(const Light& light, TimeMs now, bool adaptive);
  static bool green_is_over(const Light& light, TimeMs now, bool adaptive, TimeMs green_ms);

  std::vector<Light> lights_;
};

}  // namespace parisians::sim
