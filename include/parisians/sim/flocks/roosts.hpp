#pragma once

#include "parisians/city/city.hpp"
#include "parisians/sim/flocks/flock.hpp"

namespace parisians::sim {

/// Where birds live: pigeons in squares and parks, and gulls on the water.
class Roosts {
 public:
  explicit Roosts(const city::City& city);

  /// Somewhere within a box that has room for a flock, if a few tries find any.
  [[nodiscard]] std::optional<geo::Vec2> find(Flock::Species species, const geo::Box& box, float spread_m, int tries,
                                              base::Random& random) const;
  /// The tall landmark that a flock from there would wheel about.
  [[nodiscard]] std::optional<Obstacle> landmark_near(geo::Vec2 roost) const;

 private:
  const city::City& city_;
  std::vector<Obstacle> landmarks_;
};

}  // namespace parisians::sim
