#pragma once

#include <cstdint>
#include <variant>

/// What the outside may do to the world. A command takes effect at the start of the next tick.
namespace parisians::messages {

/// Someone has picked this parisian, who stops for a moment.
struct Hail {
  uint32_t walker = 0;
};

/// The clock on the wall has been read. The world's own hour runs on from it.
struct SetHour {
  double hour = 0;         ///< From 0 up to 24.
  double hours_per_s = 0;  ///< How fast it runs, in hours to a simulated second.
};

using Command = std::variant<Hail, SetHour>;

}  // namespace parisians::messages
