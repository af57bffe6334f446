#pragma once

#include "parisians/bake/survey.hpp"
#include "parisians/base/random.hpp"

namespace parisians::bake::sketch {

/// The block and house parameters of a part of town: a `quarter` line of the sketch (docs/sketch.md).
struct Quarter {
  float block_m = 110;
  float crookedness = 0.3F;
  float frontage_m = 17;
  float density = 0.9F;
};

/// Cuts a clockwise block into lots, and adds their houses and gardens to `areas`.
void build_houses(geo::Line block, const Quarter& quarter, base::Random& random, std::vector<SurveyArea>& areas);

}  // namespace parisians::bake::sketch
