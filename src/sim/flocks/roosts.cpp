#include "parisians/sim/flocks/roosts.hpp"

namespace parisians::sim {

using city::Ground;
using geo::Vec2;

Roosts::Roosts(const city::City& city) : city_(city) {
  for (const city::Feature& name : city.features.names.all()) {
    const Vec2 at = name.box.centre();
    if (name.kind != city::FeatureKind::landmark_name || name.size_m < 30 || city.ground.at(at) != Ground::building)
      continue;
    landmarks_.push_back({at, std::min(name.size_m / 5, 22.0F)});
  }
}

std::optional<Vec2> Roosts::find(Flock::Species species, const geo::Box& box, size_t birds, int tries,
                                 base::Random& random) const {
  const bool is_gull = species == Flock::Species::gull;
  const city::GroundSet middle =
      is_gull ? city::GroundSet{Ground::water} : city::GroundSet{Ground::square, Ground::park, Ground::path};
  const city::GroundSet around =
      is_gull ? middle : city::GroundSet{Ground::square, Ground::park, Ground::path, Ground::pavement};
  for (; tries > 0; --tries) {
    const Vec2 at{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
    const Ground ground = city_.ground.at(at);
    // Most park samples are rejected: parks are so large that they would get all the pigeons, and the squares none.
    bool has_room = middle.has(ground) && (ground != Ground::park || random.chance(0.06));
    for (int step = 0; step < 12 && has_room; ++step) {
      const Vec2 out = geo::direction(static_cast<geo::Heading>(step * geo::kFullTurn / 12));
      has_room = around.has(city_.ground.at(at + out * Flock::reach_m(species, birds)));
    }
    if (has_room) return at;
  }
  return std::nullopt;
}

std::optional<Obstacle> Roosts::landmark_near(Vec2 roost) const {
  const auto nearest =
      std::ranges::min_element(landmarks_, {}, [&](const Obstacle& landmark) { return distance(landmark.at, roost); });
  if (nearest == landmarks_.end()) return std::nullopt;
  const float away_m = distance(nearest->at, roost) - nearest->radius_m;
  return away_m > 30 && away_m < 130 ? std::optional(*nearest) : std::nullopt;
}

}  // namespace parisians::sim
