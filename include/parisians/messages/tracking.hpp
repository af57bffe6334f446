#pragma once

#include <cstdint>
#include <string>

#include "parisians/geo/projection.hpp"

/// The real positions of the owner's people.
namespace parisians::messages {

/// A position as a tracker reports it.
struct Fix {
  geo::LatLon place;
  double unix_time_s = 0;  ///< When it was taken; 0 if the tracker does not say.
  double accuracy_m = 0;
};

/// What is shown of one person who has a fix. A Snapshot lists these in `all<TrackedView>()`.
struct TrackedView {
  enum class Kind : uint8_t {
    walking,
    standing,
    at_home,
    at_work,
    at_school,
    at_place,
    beyond,    ///< Off the map, and waiting at its rim.
    withheld,  ///< They show named places only, and are at none.
  };

  uint32_t id = 0;
  Kind kind = Kind::standing;
  std::string place;   ///< For Kind::at_place its name, and out of doors the street's. May be empty.
  float beyond_m = 0;  ///< From the rim.
  double age_s = 0;
  bool is_stale = false;
};

}  // namespace parisians::messages
