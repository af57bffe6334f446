#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "parisians/geo/projection.hpp"

namespace parisians::cli {

/// A city that `bake --place` knows by name, with the disc to bake.
struct KnownPlace {
  std::string name;
  geo::LatLon centre;
  float radius_m = 0;
};

/// Looks a name up in a table such as assets/places.txt, whatever its accents, capitals and punctuation. Throws
/// UsageError, with the nearest spelling, if it is not there.
KnownPlace find_place(const std::filesystem::path& table, std::string_view name);

}  // namespace parisians::cli
