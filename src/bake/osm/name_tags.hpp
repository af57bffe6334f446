#pragma once

#include "parisians/bake/survey.hpp"

/// The tags that name a place, give its address, or show that it is well known.
namespace parisians::bake {

bool is_name_key(std::string_view key);

/// Its translated, short, official, local and alternative names.
std::vector<std::string> other_names(const Tags& tags);

/// The number of languages in which it has a name.
size_t count_translations(const Tags& tags);

}  // namespace parisians::bake
