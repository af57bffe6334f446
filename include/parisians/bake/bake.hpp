#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "parisians/bake/survey.hpp"
#include "parisians/city/city.hpp"

namespace parisians::bake {

inline constexpr float kLeastRadiusM = 50;
inline constexpr float kGreatestRadiusM = 15000;
inline constexpr uint64_t kLargestMapBytes = uint64_t{4} << 30U;

/// Progress callback: the current step, and the fraction of the whole bake that is done, from 0 to 1. It may be called
/// from any thread, but never from two at once, and may throw to stop the bake.
using Progress = std::function<void(std::string_view doing, double done)>;

/// The area to keep. A field that is not set is derived from where the data lies.
struct Framing {
  std::optional<geo::LatLon> centre;
  std::optional<float> radius_m;
};

/// Estimates the most disk that a city of `files` will take. Throws BakeError for a file that is missing or too large.
uint64_t expected_city_bytes(const std::vector<std::filesystem::path>& files, const Framing& framing);

/// Reads OpenStreetMap files. If several hold the same element, the last file wins. Throws BakeError.
Survey read_osm(const std::vector<std::filesystem::path>& files, const Framing& framing, const Progress& progress);

/// Makes a city of a survey, on all cores.
city::City bake_city(Survey survey, city::CityWriter& writer, const Progress& progress);

}  // namespace parisians::bake
