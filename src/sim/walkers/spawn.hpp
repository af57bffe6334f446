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

/// Splits `count` parisians into parties and returns their leaders. The first `alone` parisians walk alone.
base::LargeVector<Walker> form_parties(size_t count, size_t alone, const config::WorldSettings& settings,
                                       uint64_t seed);

/// Places the leaders on the pavements, most densely where the footfall is highest. They are placed in spatial order,
/// so that neighbours in memory read the same ground.
void spawn_walkers(const city::City& city, std::span<Walker> walkers, std::span<const std::optional<geo::Vec2>> homes,
                   uint64_t seed, TimeMs now, base::ThreadPool& pool);

}  // namespace parisians::sim
