#pragma once

#include "parisians/city/city.hpp"
#include "parisians/config/journey_file.hpp"
#include "parisians/messages/itinerary.hpp"

namespace parisians::engine {

/// Places a journey file's stages in `city` and converts its journeys, with no walkers assigned yet. The result is
/// validated, so the simulation will accept it. Throws config::SettingError.
messages::Itinerary itinerary_of(const config::JourneyFile& file, const city::City& city);

}  // namespace parisians::engine
