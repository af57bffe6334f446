#pragma once

#include "parisians/bake/survey.hpp"

/// Guards the bake against elements that lie on top of each other, whose cost grows with the square of their number.
namespace parisians::bake::osm {

/// Keeps one of each set of ways, or of areas, that have the same points and the same tags.
void merge_copies(Survey& survey);

/// Throws BakeError if one spot holds far more streets or areas than any real place does.
void refuse_stacks(const Survey& survey);

/// Throws BakeError if one outline, given as its pieces, has too many points in the city, or too much of its length in
/// one spot. Call it before the outline is repaired, as that is what would run away.
void refuse_tangle(std::span<const geo::Line> pieces, const city::About& about);

}  // namespace parisians::bake::osm
