#pragma once

#include <optional>

#include "parisians/bake/survey.hpp"

/// What OpenStreetMap's tags mean to us.
namespace parisians::bake {

/// Whether any rule reads this key. The reader drops the rest.
bool is_known_key(std::string_view key);

/// Underground, covered or indoors, so that it neither shows nor blocks.
bool is_hidden(const Tags& tags);
/// 0 on the ground; bridges stack from 1.
uint8_t bridge_layer(const Tags& tags);

/// What a closed way or a multipolygon is, if it is an area that we draw.
std::optional<city::FeatureKind> area_kind(const Tags& tags);
/// What a way is, if it is a railway or a watercourse that we draw.
std::optional<city::Traits> line_traits(const Tags& tags);
/// An edge with all that a street's tags settle, if the way is a street.
std::optional<city::StreetEdge> street_of(const Tags& tags);
std::optional<city::PlaceKind> place_kind(const Tags& tags);

bool is_landmark(const Tags& tags);

}  // namespace parisians::bake
