#pragma once

#include <cstdint>
#include <span>

#include "parisians/city/point.hpp"

namespace parisians::city {

/// A street door of a building, other than a venue's.
struct HouseDoor {
  Point step;              ///< Outdoors, where the walking network reaches.
  Point inside;            ///< Straight on from `step`, past the threshold.
  uint16_t component = 0;  ///< Of the walking network.
  uint16_t dwellings = 0;  ///< Roughly how many flats it leads to; 0 for an office or a hall.

  [[nodiscard]] bool leads_in() const { return inside != step; }
};

/// The city's `houses` section: the doors behind which people live and work.
struct Houses {
  static constexpr int kVersion = 1;

  std::span<const HouseDoor> doors;
  std::span<const uint16_t> venue_components;  ///< The component of the walking network that each venue is on.

  static Houses read(Section& section) { return {section.array<HouseDoor>(), section.array<uint16_t>()}; }
  void write(SectionWriter& file) const {
    file.array(doors);
    file.array(venue_components);
  }
};

}  // namespace parisians::city
