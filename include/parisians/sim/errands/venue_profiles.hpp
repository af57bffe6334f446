#pragma once

#include <array>

#include "parisians/base/random.hpp"
#include "parisians/city/places.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/sim/hourly_curve.hpp"

/// What people do at each kind of place, and when.
namespace parisians::sim {

/// How visitors use the slots in front of a venue's door.
enum class Wait : uint8_t {
  none,
  queue,
  seat,    ///< Visitors sit, leave in their own time, and do not go in.
  gaze,    ///< Like `seat`, but standing.
  gather,  ///< Visitors wait until the doors open.
};

/// How many city::Slot spots make one slot of a stage. A party takes a whole table, with both its seats.
constexpr size_t spots_to_a_slot(Wait wait) { return wait == Wait::seat ? 2 : 1; }

/// How visitors behave at one kind of venue, and how popular that kind is through the day.
struct VenueProfile {
  messages::ErrandView::Purpose purpose;
  Wait wait;
  float indoors_s;   ///< The mean length of a visit.
  bool rides;        ///< A station: visitors leave the map, and come back at another venue of this kind.
  HourlyCurve draw;  ///< The kind's weight when a walker picks an errand.
};

inline constexpr size_t kPlaceKinds = static_cast<size_t>(city::PlaceKind::playground) + 1;

const VenueProfile& profile_of(city::PlaceKind kind);

}  // namespace parisians::sim
