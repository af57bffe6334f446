#pragma once

#include "parisians/sim/walkers/walkers.hpp"
#include "parisians/view/actors/names.hpp"

/// From a file of names to the people of one city.
namespace parisians::cli {

/// Throws config::SettingError.
view::Names names_of(const config::Settings& settings, uint64_t seed);

/// Featured people with no home in the city live where the piece opens. It also brings the user's own journeys, and
/// throws config::SettingError if they do not suit the city.
sim::Residents residents_of(const view::Names& names, const city::City& city, const config::Settings& settings);

/// What the owner should know about these people in this city: homes that lie outside it, and letters with no font.
std::vector<std::string> remarks_on(const view::Names& names, const city::City& city);

}  // namespace parisians::cli
