#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "parisians/bake/survey.hpp"

namespace parisians::cli {

/// A city that `bake --place` knows by name, with the disc to bake.
struct KnownPlace {
  std::string name;
  geo::LatLon centre;
  float radius_m = 0;
};

/// The places of a table such as assets/places.txt, in alphabetical order.
std::vector<KnownPlace> known_places(const std::filesystem::path& table);

/// Looks a name up in a table such as assets/places.txt, whatever its accents, capitals and punctuation. Throws
/// UsageError, with the nearest spelling, if it is not there.
KnownPlace find_place(const std::filesystem::path& table, std::string_view name);

/// The entries of assets/landmarks.txt that lie in a city.
std::vector<bake::ListedLandmark> landmarks_within(const city::About& about);

}  // namespace parisians::cli
