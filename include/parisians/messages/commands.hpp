#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "parisians/geo/vec.hpp"
#include "parisians/messages/puppets.hpp"

/// What the outside may do to the world. A command takes effect at the start of the next tick.
namespace parisians::messages {

/// Someone has picked this parisian, who stops for a moment.
struct PauseWalker {
  uint32_t walker = 0;
};

/// The clock on the wall has been read. The world's own hour runs on from it.
struct SetHour {
  double hour = 0;         ///< From 0 up to 24.
  double hours_per_s = 0;  ///< How fast it runs, in hours to a simulated second.
};

/// A tap, which puts up the birds near it.
struct Startle {
  geo::Vec2 at;
  float within_m = 0;
};

struct ScatterCrumbs {
  geo::Vec2 at;
};

struct AddBirds {
  geo::Vec2 at;
  uint32_t count = 0;
};

/// Shows a flock that has only the rules up to `step`.
struct Lesson {
  enum class Step : uint8_t { none, alone, wiggle, many, alignment, separation, cohesion, target, dangers };

  Step step = Step::none;
  geo::Box room;
};

/// Where all the puppets now are, for traffic to stop for and birds to flee.
struct PlacePuppets {
  std::vector<PuppetView> puppets;
};

using Command = std::variant<PauseWalker, SetHour, Startle, ScatterCrumbs, AddBirds, Lesson, PlacePuppets>;

}  // namespace parisians::messages
