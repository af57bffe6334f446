#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::sim {

using geo::Vec2;

/// Invents a plausible leg before `first`, so that walkers have trails from the first frame. It is done only for
/// observed walkers, since simulating the trails would delay the first frame by many seconds of the whole city.
std::optional<Leg> Walkers::invent_leg_before(const Leg& first, const Walker& walker) const {
  const geo::Heading back = geo::turned(
      first.from == first.to ? walker.heading : geo::heading_of(first.from.step_to(first.to)), geo::kHalfTurn);
  const int sway = static_cast<int>(base::mix(static_cast<uint32_t>(first.from.x), walker.id) % 2000) - 1000;
  for (const int degrees : {0, 9, -9, 22, -22, 45, -45, 70, -70, 100, -100, 135, -135}) {
    const Vec2 step = geo::direction(geo::turned(back, sway + degrees * geo::kFullTurn / 360)) * (11 * Point::kPerCell);
    const Point from{first.from.x + geo::round_int(step.x), first.from.y + geo::round_int(step.y)};
    if (!is_clear(ground_, first.level, first.from, from, kPaved)) continue;
    const double seconds = length(step) * ground_.frame().cell_m / Point::kPerCell / wander_.speed_of(walker);
    const auto duration_ms = static_cast<uint16_t>(std::clamp<double>(1000 * seconds, kTickMs, Leg::kLongestMs));
    return Leg{from, first.from, first.start - duration_ms, duration_ms};
  }
  return std::nullopt;
}

}  // namespace parisians::sim
