#pragma once

#include "parisians/bake/survey.hpp"

/// What a thin map leaves out, made up from the room between its streets.
namespace parisians::bake {

/// Widens a river that is only a centre line to fill its channel, where long bridges show that it is a great one.
void infer_rivers(Survey& survey);

/// Fills the blocks of a map that has next to no buildings with houses, or with a park where they are full of paths.
void infer_houses(Survey& survey);

}  // namespace parisians::bake
