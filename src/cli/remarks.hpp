#pragma once

#include "parisians/city/city.hpp"
#include "parisians/people/names.hpp"

namespace parisians::cli {

/// Warnings for the user about these names in this city: a home outside the city, and characters that no font covers.
std::vector<std::string> remarks_on(const people::Names& names, const city::City& city);

}  // namespace parisians::cli
