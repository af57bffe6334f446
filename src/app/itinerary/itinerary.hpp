#pragma once

#include "parisians/city/city.hpp"
#include "parisians/messages/itinerary.hpp"
#include "parisians/settings/journey_file.hpp"

namespace parisians::app {

/// A file's stages and journeys in a city, with nobody in them yet. The engine is sure to accept them.
/// Throws settings::SettingError.
messages::Itinerary itinerary_of(const settings::JourneyFile& file, const city::City& city);

}  // namespace parisians::app
