#pragma once

#include <optional>

#include "geometry/lookup.hpp"
#include "parisians/bake/survey.hpp"

/// The things on a map that have a name or an address, apart from its streets and rivers.
namespace parisians::bake {

/// A point, an area or a closed way that has a name or a house number.
struct NamedPlace {
  geo::Vec2 at;
  float size_m = 0;  ///< The side of a square of the same area; 0 for a point.
  std::optional<city::FeatureKind> area;
  Tags tags;

  // `rank_places` sets the rest.
  std::string name;
  std::vector<std::string> other_names;
  std::optional<city::FeatureKind> label;  ///< How it is lettered, if it is.
  float fame = 0;                          ///< From 0 to city::kGreatestFame.
  bool is_listed = false;                  ///< It is one of `Survey::landmarks`.
};

/// Call it before `shape_land`, which takes the survey's areas.
std::vector<NamedPlace> gather_named_places(const Survey& survey);

/// Decides how well known each place is, and which names are lettered. A building has one main label, that of the
/// whole, and what lies in it is lettered only from close by. It adds those of `survey.landmarks` that the map lacks.
void rank_places(std::vector<NamedPlace>& places, const Survey& survey, std::span<const city::Shape> land,
                 const Obstacles& obstacles);

}  // namespace parisians::bake
