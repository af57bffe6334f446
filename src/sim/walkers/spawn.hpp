#pragma once

#include <optional>
#include <span>
#include <vector>

#include "parisians/base/large_vector.hpp"
#include "parisians/base/thread_pool.hpp"
#include "parisians/city/city.hpp"
#include "parisians/config/groups.hpp"
#include "parisians/sim/walkers/walker.hpp"

namespace parisians::sim {

/// The leaders for so many parisians, of whom the first `alone` have no company.
base::LargeVector<Walker> form_parties(size_t count, size_t alone, const config::WorldSettings& settings,
                                       uint64_t seed);

/// Stands them on the pavements, thickest where the footfall is. They go in order of place, so that neighbours in
/// memory look at the same ground.
void spawn_walkers(const city::City& city, std::span<Walker> walkers, std::span<const std::optional<geo::Vec2>> homes,
                   uint64_t seed, TimeMs now, base::ThreadPool& pool);

}  // namespace parisians::sim
