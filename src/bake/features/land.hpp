#pragma once

#include <vector>

#include "geometry/lookup.hpp"
#include "parisians/bake/survey.hpp"
#include "parisians/base/thread_pool.hpp"

/// Everything but the streets: buildings, water, green and railways.
namespace parisians::bake {

/// Takes the rings out of the survey's areas.
std::vector<city::Shape> shape_land(Survey& survey);

/// The edges of water that really are banks, and not the joins between two areas of it.
std::vector<city::Shape> find_banks(std::span<const city::Shape> land, const Obstacles& obstacles);

void mark_party_walls(std::span<city::Shape> land, const Obstacles& obstacles, base::ThreadPool& pool);

/// Marks the buildings that hold a mapped sight, where they are large enough to be the sight themselves.
void mark_landmarks(const Survey& survey, std::span<city::Shape> land, const Obstacles& obstacles);

/// Square metres, less the holes.
float area_m2(const city::Shape& area);

}  // namespace parisians::bake
