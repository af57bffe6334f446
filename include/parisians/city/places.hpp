#pragma once

#include <cstdint>
#include <span>

#include "parisians/city/section.hpp"
#include "parisians/geo/vec.hpp"

namespace parisians::city {

/// The category of a `Place`. The values are stored in city files.
enum class PlaceKind : uint32_t {
  cafe,
  restaurant,
  theatre,
  hotel,
  bakery,
  shop,
  museum,
  sight,
  worship,
  metro,
  station
};

/// A point of interest, such as a café, shop or station.
struct Place {
  geo::Vec2 at;
  NameId name = 0;
  PlaceKind kind = PlaceKind::shop;
};

/// The city's `places` section: every point of interest, and their names.
struct Places {
  static constexpr int kVersion = 1;

  std::span<const Place> all;
  std::span<const char> name_letters;

  static Places read(Section& section) { return {section.array<Place>(), section.array<char>()}; }
  void write(SectionWriter& file) const {
    file.array(all);
    file.array(name_letters);
  }

  [[nodiscard]] std::string_view name(const Place& place) const { return NameTable(name_letters)[place.name]; }
};

}  // namespace parisians::city
