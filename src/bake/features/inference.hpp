#pragma once

#include "parisians/bake/survey.hpp"

/// Infers features that a sparse map leaves out, from the space between its streets.
namespace parisians::bake {

/// Widens a river that is mapped only as a centre line to fill its channel, if long bridges show that it is wide.
void infer_rivers(Survey& survey);

/// On a map with almost no buildings, fills each block with houses, or with a park if it is full of paths.
void infer_houses(Survey& survey);

/// Raises the open tracks of a metro onto viaducts if a street or a river crosses them with no bridge either way. A
/// metro has no level crossings, and thin maps leave the tag off.
void infer_viaducts(Survey& survey);

/// Drops the platforms whose only tracks are in tunnels. Maps often leave the level off them.
void drop_buried_platforms(Survey& survey);

}  // namespace parisians::bake
