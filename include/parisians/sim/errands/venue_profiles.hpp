#pragma once

#include <array>

#include "parisians/base/random.hpp"
#include "parisians/city/places.hpp"
#include "parisians/messages/snapshot.hpp"
#include "parisians/sim/hourly_curve.hpp"

/// What people do at each kind of place, and when.
namespace parisians::sim {

/// What the slots before a door are for.
enum class Wait : uint8_t {
  none,
  queue,
  seat,    ///< Each leaves in their own time, and does not go in.
  gaze,    ///< The same, standing.
  gather,  ///< Until the doors open.
};

/// A party takes a whole table, with both its seats.
constexpr size_t spots_to_a_slot(Wait wait) { return wait == Wait::seat ? 2 : 1; }

struct VenueProfile {
  messages::ErrandView::Purpose purpose;
  Wait wait;
  float indoors_s;
  bool rides;        ///< They come out of another door of the kind.
  HourlyCurve draw;  ///< Its weight in the mix of errands.
};

inline constexpr size_t kPlaceKinds = static_cast<size_t>(city::PlaceKind::station) + 1;

const VenueProfile& profile_of(city::PlaceKind kind);

}  // namespace parisians::sim
