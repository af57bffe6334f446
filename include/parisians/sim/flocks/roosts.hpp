#pragma once

#include "parisians/city/city.hpp"
#include "parisians/sim/flocks/flock.hpp"

namespace parisians::sim {

/// Finds places for flocks to live: squares and parks for pigeons, and water for gulls.
class Roosts {
 public:
  explicit Roosts(const city::City& city);

  /// A random place within `box` with room for a flock of `birds`, if `tries` attempts find one.
  [[nodiscard]] std::optional<geo::Vec2> find(Flock::Species species, const geo::Box& box, size_t birds, int tries,
                                              base::Random& random) const;
  /// The tall landmark that a flock from `roost` circles, if the nearest is 30 to 130 m away.
  [[nodiscard]] std::optional<Obstacle> landmark_near(geo::Vec2 roost) const;

 private:
  const city::City& city_;
  std::vector<Obstacle> landmarks_;
};

}  // namespace parisians::sim
