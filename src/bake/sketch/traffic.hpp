#pragma once

#include "plan.hpp"

namespace parisians::bake::sketch {

/// Gives one house in each part of town a carriage door. It splits edges, so it comes after all work on the faces.
void open_carriage_doors(Plan& plan);

/// Puts traffic lights at the junctions about where the piece opens. The bake infers the others.
void light_home(Plan& plan);

/// For each side, whether it is against a one-way. Whatever a car could reach before, it still can.
std::vector<bool> close_sides(const Network& network);

}  // namespace parisians::bake::sketch
