#pragma once

#include "parisians/sim/errands/route.hpp"
#include "parisians/sim/scheduler.hpp"

namespace parisians::sim {

/// Whole seconds of the world's clock. They wrap after 136 years, so only differences count.
struct WholeSeconds {
  uint32_t count = 0;

  static WholeSeconds of(TimeMs time) { return {static_cast<uint32_t>((time + (TimeMs{1000} << 32U)) / 1000)}; }
  [[nodiscard]] int32_t since(WholeSeconds earlier) const { return static_cast<int32_t>(count - earlier.count); }
};

/// What a parisian is about, apart from the walker because a flâneur's looks never read it.
struct Errand {
  enum class Phase : uint8_t {
    none,
    asking,  ///< For a route, and wandering meanwhile.
    routed,
    closing,   ///< On a target that is near and in sight.
    entering,  ///< An exit has taken them, and they make for its door.
    inside,
  };
  static constexpr uint32_t kOwnJourney = UINT32_MAX;

  Route route;
  uint32_t venue = kOwnJourney;
  WholeSeconds began;      ///< The walk, or once they have arrived, the wait.
  uint16_t planned_s = 0;  ///< Of the same; 0 until a route is found.
  Phase phase = Phase::none;
  uint8_t door : 1 = 0;
  uint8_t arrived : 1 = 0;
  uint8_t strays : 3 = 0;    ///< Looks in a row with the way out of sight.
  uint8_t setbacks : 3 = 0;  ///< Routes lost.
};

}  // namespace parisians::sim
