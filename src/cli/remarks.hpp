#pragma once

#include "parisians/city/city.hpp"
#include "parisians/people/names.hpp"

namespace parisians::cli {

/// What the owner should know about these people in this city: homes that lie outside it, and letters with no font.
std::vector<std::string> remarks_on(const people::Names& names, const city::City& city);

}  // namespace parisians::cli
