#pragma once

#include <optional>

#include "parisians/bake/survey.hpp"

/// Classifies OpenStreetMap elements by their tags.
namespace parisians::bake {

/// Adds a tag from a file, if any rule reads its key. Of a list of names, only the first is kept.
void add_if_known(Tags& tags, std::string_view key, std::string_view value);

/// Whether an element is underground, covered or indoors, so that it is neither drawn nor an obstacle.
bool is_hidden(const Tags& tags);
/// 0 on the ground; bridges stack from 1.
uint8_t bridge_layer(const Tags& tags);

/// Whether water is there for only part of the year, or only after a storm. It is drawn as its bed.
bool is_dry(const Tags& tags);
bool is_island(const Tags& tags);
/// Whether it is an arm of the sea. Its outline is rough, so it is water only in a map that has no coastline.
bool is_bay(const Tags& tags);

bool is_platform(const Tags& tags);

/// Whether it is the outline of a bridge's deck. It is not drawn itself, but widens the ways that it carries.
bool is_bridge_outline(const Tags& tags);

/// The kind of a closed way or a multipolygon, if it is an area that is drawn.
std::optional<city::FeatureKind> area_kind(const Tags& tags);
/// What a pier is made of, for a theme that draws it.
city::PierKind pier_kind(const Tags& tags);
/// The traits of a way that is drawn, and is no street or barrier. A runway or a breakwater has the kind of an area,
/// which is `size_m` wide about the way.
std::optional<city::Traits> line_traits(const Tags& tags);
/// The traits of the wall, fence or hedge that runs along a way or round an area, if there is one.
std::optional<city::Traits> barrier_traits(const Tags& tags);
/// An edge with every field that the tags determine, if the way is a street.
std::optional<city::StreetEdge> street_of(const Tags& tags);
std::optional<city::PlaceKind> place_kind(const Tags& tags);

bool is_landmark(const Tags& tags);

}  // namespace parisians::bake
