#pragma once

#include <optional>

#include "parisians/base/random.hpp"
#include "parisians/config/groups.hpp"
#include "parisians/geo/heading.hpp"
#include "parisians/sim/flocks/neighbour_grid.hpp"

namespace parisians::sim {

/// The simulated state of one boid.
struct Bird {
  geo::Vec2 at;
  geo::Vec2 was;  ///< The position at the start of the step, for interpolation.
  geo::Vec2 velocity;
  geo::Vec2 perch;
  float height_m = 0;
  float was_height_m = 0;
  uint32_t id = 0;
  geo::Heading wiggle_heading = 0;  ///< The direction of the wiggle force, which drifts at random.
};

/// The tuning of the boids' steering rules. Each intensity is roughly the acceleration that its rule gives, in m/s².
struct FlockRules {
  /// The range and strength of one steering rule.
  struct Rule {
    float radius_m = 0;
    float intensity = 0;
  };

  float wiggle_degrees = 0;
  float wiggle = 0;
  float top_speed_m_s = 0;
  Rule alignment;
  Rule separation;
  Rule cohesion;
  Rule fear;
  float target = 0;

  static FlockRules of(const config::WorldSettings& settings);
};

/// A circle that birds steer around and cannot enter.
struct Obstacle {
  geo::Vec2 at;
  float radius_m = 0;
};

/// What a flock steers by besides its own birds: a target, obstacles, predators and bounding walls.
struct FlockEnvironment {
  std::optional<geo::Vec2> target;
  std::vector<Obstacle> obstacles;
  std::vector<geo::Vec2> predators;
  std::optional<geo::Box> walls;
};

/// Steps a flock by Reynolds's boids rules. It keeps only working memory, so one instance serves any number of flocks.
class Boids {
 public:
  void step(std::span<Bird> birds, const FlockRules& rules, const FlockEnvironment& sky, float dt_s,
            base::Random& random);

 private:
  [[nodiscard]] geo::Vec2 pull_of_neighbours(const Bird& bird, const FlockRules& rules) const;

  NeighbourGrid neighbours_;
  std::vector<geo::Vec2> places_;
  std::vector<float> x_, y_, east_, south_;  ///< Positions and velocities, in the grid's order.
};

}  // namespace parisians::sim
