#pragma once

#include "parisians/city/venues.hpp"
#include "parisians/sim/errands/route.hpp"
#include "parisians/sim/scheduler.hpp"
#include "parisians/sim/walkers/walker.hpp"

namespace parisians::sim {

/// Whole seconds of the world's clock. They wrap after 136 years, so only differences count.
struct WholeSeconds {
  uint32_t count = 0;

  static WholeSeconds of(TimeMs time) { return {static_cast<uint32_t>((time + (TimeMs{1000} << 32U)) / 1000)}; }
  [[nodiscard]] int32_t since(WholeSeconds earlier) const { return static_cast<int32_t>(count - earlier.count); }
};

/// Where a party that follows a plan is going, and what it does there. It stays until it is given another Goal.
struct Goal {
  enum class Stay : uint8_t {
    go_in,
    go_down,  ///< Into the Métro.
    linger,   ///< Wanders within `roam_m`.
    stand,
    stand_by,  ///< Stands a step short, to face someone who stands there.
  };

  city::Door door;
  WholeSeconds due;  ///< When a party that has lost its way next tries to find it.
  uint16_t roam_m = 0;
  Stay stay = Stay::go_in;  ///< For a party that wants a venue's slots, what it does if they are full.
  uint8_t failures = 0;
  bool is_adrift : 1 = false;  ///< It has no route, and wanders for now.
  bool is_reached : 1 = false;
  bool shuns_opening_view : 1 = false;  ///< Its route goes round that, where it can.
};

/// One leader's errand: its destination, route and progress. Kept apart from Walker because the looks of a flâneur (a
/// walker who never runs errands) do not read it.
struct Errand {
  enum class Phase : uint8_t {
    none,
    asking,  ///< Waiting for a route from the PathQueue, and wandering meanwhile.
    routed,
    closing,   ///< Walking to a target that is near and in sight, or waiting there.
    entering,  ///< The exit stage is complete, and the walker heads through the door.
    inside,
  };
  /// The value of `venue` on a user-defined journey, and before the first errand.
  static constexpr uint32_t kOwnJourney = UINT32_MAX;
  /// The value of `venue` for a walk to a Goal that has no slots to wait in, and so needs no stages.
  static constexpr uint32_t kDirect = UINT32_MAX - 1;

  Route route;
  uint32_t venue = kOwnJourney;
  WholeSeconds began;      ///< When the walk began or, once `arrived`, when the wait began.
  Home circled;            ///< For a flâneur with no errand: the place that they have kept near since `began`.
  uint16_t planned_s = 0;  ///< The expected length of that walk or wait; 0 until a route is found.
  Phase phase = Phase::none;
  uint8_t is_way_out : 1 = 0;  ///< It only leads a flâneur away from where they have been circling.
  uint8_t door : 1 = 0;
  uint8_t arrived : 1 = 0;
  uint8_t strays : 2 = 0;    ///< Consecutive decisions with the route or target out of sight.
  uint8_t setbacks : 3 = 0;  ///< How many times the route has been lost.
};

}  // namespace parisians::sim
