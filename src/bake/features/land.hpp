#pragma once

#include <vector>

#include "geometry/lookup.hpp"
#include "parisians/bake/survey.hpp"
#include "parisians/base/thread_pool.hpp"

/// Everything but the streets: buildings, water, green and railways.
namespace parisians::bake {

/// Converts the survey's areas and lines to shapes. It moves the rings out, and leaves `survey.areas` empty.
std::vector<city::Shape> shape_land(Survey& survey, base::ThreadPool& pool);
/// Drops what a sparse map draws but does not say is buried, and decides which squares lie under parks.
void settle_land(std::vector<city::Shape>& land, const Survey& survey);

/// The edges of water areas that are real banks, leaving out the seams between two adjacent areas.
std::vector<city::Shape> find_banks(std::span<const city::Shape> land, const Obstacles& obstacles);

void mark_party_walls(std::span<city::Shape> land, const AreaLookup& buildings, base::ThreadPool& pool);

/// Flags as a landmark each building that contains a mapped sight and is large enough to be that sight.
void mark_landmarks(const Survey& survey, std::span<city::Shape> land, const Obstacles& obstacles);

/// Square metres, less the holes.
float area_m2(const city::Shape& area);

}  // namespace parisians::bake
