#pragma once

#include <optional>

#include "parisians/bake/survey.hpp"

/// Classifies OpenStreetMap elements by their tags.
namespace parisians::bake {

/// Whether any rule reads this key. The reader drops the rest.
bool is_known_key(std::string_view key);

/// Whether an element is underground, covered or indoors, so that it is neither drawn nor an obstacle.
bool is_hidden(const Tags& tags);
/// 0 on the ground; bridges stack from 1.
uint8_t bridge_layer(const Tags& tags);

/// The kind of a closed way or a multipolygon, if it is an area that is drawn.
std::optional<city::FeatureKind> area_kind(const Tags& tags);
/// The traits of a way, if it is a railway or a watercourse that is drawn.
std::optional<city::Traits> line_traits(const Tags& tags);
/// An edge with every field that the tags determine, if the way is a street.
std::optional<city::StreetEdge> street_of(const Tags& tags);
std::optional<city::PlaceKind> place_kind(const Tags& tags);

bool is_landmark(const Tags& tags);

}  // namespace parisians::bake
