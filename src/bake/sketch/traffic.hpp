#pragma once

#include "plan.hpp"

namespace parisians::bake::sketch {

/// Gives one house in each part of town a carriage door. It splits edges, so it must run after all work on the faces.
void open_carriage_doors(Plan& plan);

/// Puts traffic lights at the junctions in the opening view. The bake infers the others.
void light_home(Plan& plan);

/// Chooses one-way streets, and returns whether each Side is closed. Cars can still reach all that they could before.
std::vector<bool> close_sides(const Network& network);

}  // namespace parisians::bake::sketch
