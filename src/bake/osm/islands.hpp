#pragma once

#include <span>

#include "parisians/bake/survey.hpp"

namespace parisians::bake::osm {

/// Cuts each island out of the larger waters that it lies in. Mappers often draw an island over a lake, and leave the
/// lake with no hole for it.
void cut_out_islands(std::span<SurveyArea> areas);

}  // namespace parisians::bake::osm
