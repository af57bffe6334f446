#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "parisians/geo/weather.hpp"
#include "parisians/messages/puppets.hpp"

/// The commands that change the World from outside. A command takes effect at the start of the next tick.
namespace parisians::messages {

/// Makes a parisian stop for a moment, because the user has picked them.
struct PauseWalker {
  uint32_t walker = 0;
};

/// Sets the date and the hour. The World extrapolates its clock from this reading.
struct SetHour {
  double hour = 0;         ///< From 0 up to 24.
  double hours_per_s = 0;  ///< The clock's rate, in hours per simulated second.
  std::optional<int> day;  ///< Since 1970-01-01. Without it, the date stays as it is.
};

/// Sets the weather, which lasts until it is set again.
struct SetWeather {
  geo::Weather weather;
};

/// Makes the flocks within `within_m` of a tap take off.
struct Startle {
  geo::Vec2 at;
  float within_m = 0;
};

/// Drops crumbs, which attract the nearest flock of pigeons.
struct ScatterCrumbs {
  geo::Vec2 at;
};

/// Adds a flock of `count` pigeons, which takes off from `at`.
struct AddBirds {
  geo::Vec2 at;
  uint32_t count = 0;
};

/// The boids tutorial: shows a separate flock that obeys only the rules up to `step`. Step::none ends it.
struct Lesson {
  enum class Step : uint8_t { none, alone, wiggle, many, alignment, separation, cohesion, target, dangers };

  Step step = Step::none;
  geo::Box room;  ///< The area that the flock is confined to.
};

/// The current positions of all the puppets, for traffic to stop for and birds to flee.
struct PlacePuppets {
  std::vector<PuppetView> puppets;
};

using Command = std::variant<PauseWalker, SetHour, SetWeather, Startle, ScatterCrumbs, AddBirds, Lesson, PlacePuppets>;

}  // namespace parisians::messages
