#pragma once

#include "parisians/bake/bake.hpp"
#include "parisians/config/settings.hpp"

/// Finding the city to show.
namespace parisians::cli {

/// The disk space that the whole built-in Paris needs, with a small margin.
inline constexpr uint64_t kSketchBytes = 320U << 20U;

/// The result of opening a city, which may be a fallback.
struct OpenedCity {
  city::City city;
  std::string notice;  ///< A message for the user if this is not exactly the city that was asked for.
};

/// Whether a value of `view.center` is a place that `city` does not have.
bool lies_outside(const city::City& city, const std::string& center);

/// The folder that `open_city` reads. The built-in city's folder may not have been baked yet.
std::filesystem::path city_folder(const config::Settings& settings);

/// The city that was set, or else the one last baked, or else the built-in Paris.
OpenedCity open_city(const config::Settings& settings, const bake::Progress& progress);
/// Opens the same city as the overload above, and prints any progress and notice on standard error.
city::City open_city(const config::Settings& settings);

/// The built-in Paris, which is baked the first time, and again if it is damaged or its sketch has changed. If its
/// folder cannot be written, only the centre is baked, in memory. `progress` is called only during a bake.
OpenedCity open_built_in_city(const bake::Progress& progress);

/// Expands the built-in sketch into a Survey, cropped to `framing`. Without a framing it is the whole sketch.
bake::Survey survey_sketch(const bake::Framing& framing, const bake::Progress& progress);

}  // namespace parisians::cli
