#pragma once

#include <filesystem>

#include "parisians/config/settings.hpp"
#include "parisians/geo/projection.hpp"

/// Downloading maps. Each function returns a complete, validated file in the downloads folder, and makes no request if
/// that file is already there.
namespace parisians::cli {

/// The largest radius that is requested from Overpass. A 12 km square of Paris is too much for the server; this radius
/// gives a quarter of that area.
inline constexpr float kGreatestOverpassRadiusM = 3000;

std::filesystem::path download_extract(const config::Settings& settings);
std::filesystem::path download_disc(const config::Settings& settings, geo::LatLon centre, float radius_m);

}  // namespace parisians::cli
