#pragma once

#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/geo/weather.hpp"

namespace parisians::cli {

/// The weather of a command with no window, which stays the same for as long as that runs.
struct StillWeather {
  geo::Weather weather;
  bool is_live = false;

  /// For "live", it asks once and waits. If that fails it says so, and gives a clear sky.
  static StillWeather of(const config::Settings& settings, const city::City& city);
};

}  // namespace parisians::cli
