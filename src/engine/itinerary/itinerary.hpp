#pragma once

#include "parisians/city/city.hpp"
#include "parisians/config/journey_file.hpp"
#include "parisians/messages/itinerary.hpp"

namespace parisians::engine {

/// A file's stages and journeys in a city, with nobody in them yet. The simulation is sure to accept them.
/// Throws config::SettingError.
messages::Itinerary itinerary_of(const config::JourneyFile& file, const city::City& city);

}  // namespace parisians::engine
