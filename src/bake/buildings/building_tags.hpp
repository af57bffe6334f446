#pragma once

#include "parisians/bake/survey.hpp"

namespace parisians::bake {

/// Whether `building_of` reads this key.
bool is_building_key(std::string_view key);

/// The colour that a `*:colour` tag gives, or else the usual one of a `*:material`; 0 if neither says.
uint32_t tagged_argb(std::string_view colour, std::string_view material = "");

/// What the tags of a building or a `building:part` say of its kind, height, roof and colours.
city::Building building_of(const Tags& tags);

/// Whether the tags are of a Christian place of worship, or of one whose tags and name give no other religion.
bool is_church(const Tags& tags);

}  // namespace parisians::bake
