#pragma once

#include "parisians/config/settings.hpp"
#include "parisians/geo/climate.hpp"

namespace parisians::engine {

/// The weather that `choice` names, at the date's normal temperature. "auto" and "live" give a clear sky.
geo::Weather set_weather(config::WeatherChoice choice, geo::LatLon place, int day);

/// The weather in a window: `report` if the choice is "live" and there is one, or else what is made up or set.
geo::Weather running_weather(config::WeatherChoice choice, geo::LatLon place, platform::CivilTime time,
                             const std::optional<geo::Weather>& report);

}  // namespace parisians::engine
