#pragma once

#include <optional>
#include <span>
#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/geo/crew.hpp"
#include "parisians/geo/large_vector.hpp"
#include "parisians/settings/settings.hpp"
#include "parisians/sim/walkers/walker.hpp"

namespace parisians::sim {

/// The lookers for so many parisians, of whom the first `alone` have no company.
geo::LargeVector<Walker> form_parties(size_t count, size_t alone, const settings::Settings& settings, uint64_t seed);

/// Stands them on the pavements, thickest where the footfall is. They go in order of place, so that neighbours in
/// memory look at the same ground.
void spawn_walkers(const city::City& city, std::span<Walker> walkers, std::span<const std::optional<geo::Vec2>> homes,
                   uint64_t seed, TimeMs now, geo::Crew& crew);

}  // namespace parisians::sim
