#pragma once

#include <string>

#include "parisians/messages/tracking.hpp"

/// The words for where somebody really is.
namespace parisians::view {

/// A sentence such as "At home." or "392 km beyond the map."
std::string whereabouts_of(const messages::TrackedView& tracked);
/// A sentence on how old the fix is.
std::string freshness_of(const messages::TrackedView& tracked);
/// What follows the name on their portrait, such as " · at home"; empty while they are out and their fix is fresh.
std::string portrait_note_of(const messages::TrackedView& tracked);

}  // namespace parisians::view
