#pragma once

#include <filesystem>

#include "parisians/config/settings.hpp"
#include "parisians/geo/projection.hpp"

/// Fetching maps. Each function returns a whole, checked file in the downloads folder, and asks no server for one that
/// is there already.
namespace parisians::cli {

/// A 12 km square of Paris is too much to ask of Overpass. This is a quarter of that.
inline constexpr float kGreatestOverpassRadiusM = 3000;

std::filesystem::path download_extract(const config::Settings& settings);
std::filesystem::path download_disc(const config::Settings& settings, geo::LatLon centre, float radius_m);

}  // namespace parisians::cli
