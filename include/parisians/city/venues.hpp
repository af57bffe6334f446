#pragma once

#include <cstdint>
#include <span>

#include "parisians/city/places.hpp"
#include "parisians/city/point.hpp"
#include "parisians/geo/heading.hpp"

namespace parisians::city {

/// A spot where one person waits or sits. It is on the top level, and a clear line joins it to its door's step.
struct Slot {
  Point at;
  geo::Heading facing = 0;
  uint16_t spare = 0;
};

/// An entrance to a venue, from a doorstep that the walking network reaches.
struct Door {
  Point step;  ///< The doorstep: outdoors, just in front of the door.
  /// Straight on from `step`: past the threshold, or at the foot of the Métro's stairs. It equals `step` where there is
  /// nothing to enter, as at a statue.
  Point inside;
  uint32_t first_slot = 0;
  uint32_t slot_count = 0;  ///< Slots are a queue from its head, terrace seats table by table, or a gathering's spots.

  [[nodiscard]] bool leads_in() const { return inside != step; }
};

/// A `Place` that has a door, and so can be walked to.
struct Venue {
  uint32_t place = 0;
  uint32_t first_door = 0;
  uint32_t door_count = 0;  ///< One, or two for a museum that has room.
};

/// The city's `venues` section: every venue, with its doors and their slots.
struct Venues {
  static constexpr int kVersion = 1;

  std::span<const Venue> all;
  std::span<const Door> doors;
  std::span<const Slot> slots;

  static Venues read(Section& section) {
    return {section.array<Venue>(), section.array<Door>(), section.array<Slot>()};
  }
  void write(SectionWriter& file) const {
    file.array(all);
    file.array(doors);
    file.array(slots);
  }

  [[nodiscard]] std::span<const Door> doors_of(const Venue& venue) const {
    return doors.subspan(venue.first_door, venue.door_count);
  }
  [[nodiscard]] std::span<const Slot> slots_of(const Door& door) const {
    return slots.subspan(door.first_slot, door.slot_count);
  }
};

}  // namespace parisians::city
