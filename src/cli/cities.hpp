#pragma once

#include "parisians/bake/bake.hpp"
#include "parisians/config/settings.hpp"

/// Finding the city to show.
namespace parisians::cli {

/// The disk that the whole built-in Paris takes, with a little to spare.
inline constexpr uint64_t kSketchBytes = 320U << 20U;

struct OpenedCity {
  city::City city;
  std::string notice;  ///< What its viewers should be told, if it is not quite the city that was asked for.
};

/// The folder that `open_city` reads. The built-in city's may be empty as yet.
std::filesystem::path city_folder(const config::Settings& settings);

/// The city that was set, or else the one last baked, or else the built-in Paris.
OpenedCity open_city(const config::Settings& settings, const bake::Progress& progress);
/// The same, with any progress and notice on standard error.
city::City open_city(const config::Settings& settings);

/// The built-in Paris, which is baked the first time, and again if it is damaged or its sketch has changed. With
/// nowhere to write, its centre is baked in memory. `progress` hears nothing if it is ready.
OpenedCity open_built_in_city(const bake::Progress& progress);

/// The built-in sketch, filled in. Whatever `framing` leaves out is the sketch's own.
bake::Survey survey_sketch(const bake::Framing& framing, const bake::Progress& progress);

}  // namespace parisians::cli
