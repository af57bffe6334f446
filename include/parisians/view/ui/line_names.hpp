#pragma once

#include <optional>
#include <string>

#include "parisians/city/transit.hpp"
#include "parisians/messages/transit.hpp"

/// What boats, trams and trains are called, and what their cards say.
namespace parisians::view {

/// The name of a vehicle's line, or else what sort of craft it is.
std::string line_name_of(const city::Transit& transit, uint32_t id);
/// Where it stands or calls next; empty if it has no more stops.
std::string next_stop_of(const city::Transit& transit, const messages::TransitView& vehicle);
/// The id that stands for any vehicle of the line that is called `name`, or of a sort such as "tram" or "boat".
std::optional<uint32_t> find_line(const city::Transit& transit, const std::string& name);

}  // namespace parisians::view
