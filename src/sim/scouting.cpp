// World: the sample of happenings that the tour chooses from.

#include "parisians/sim/world.hpp"

namespace parisians::sim {

using messages::Happening;

void World::scout(uint32_t round, TimeMs time, messages::Snapshot& snapshot) const {
  constexpr size_t kMostSampled = 1500;
  constexpr size_t kMostOfAKind = 24;
  constexpr size_t kLargePrime = 2654435761;
  constexpr float kUnplannedS = 300;
  const auto leaders = walkers_.leaders();
  std::array<size_t, Happening::kKinds> found{};
  for (size_t i = 0; i < std::min(leaders.size(), kMostSampled); ++i) {
    const auto leader =
        static_cast<uint32_t>((round * kMostSampled + i) % leaders.size() * kLargePrime % leaders.size());
    const Walker& walker = leaders[leader];
    if (!is_outdoors(walker.activity) || walker.leg.level == city::Level::under) continue;
    const geo::Vec2 at = to_map(city_.ground.frame(), walker.leg.at(time));
    const auto happening = routines_ && leader >= walkers_.fixed()
                               ? routines_->happening_of(leader, time, std::max(hour_.hours_per_s * geo::kHourS, 1e-3))
                               : Happening{Happening::Kind::passer_by, true, walker.id, at, at, 1, kUnplannedS};
    if (happening && happening->interest > 0 && ++found[static_cast<size_t>(happening->kind)] <= kMostOfAKind)
      snapshot.happenings.push_back(*happening);
  }
}

}  // namespace parisians::sim
