#pragma once

#include <filesystem>
#include <string>

#include "parisians/bake/survey.hpp"

namespace parisians::bake::osm {

/// The city's name: that of the nearest settlement in the data, or else the words of the file's name, or else the
/// centre's coordinates.
std::string title_of(const Survey& survey, const std::filesystem::path& file);

}  // namespace parisians::bake::osm
