#pragma once

#include <cstdint>
#include <span>
#include <vector>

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
  station,
  // From version 2.
  school,
  college,
  office,
  park,  ///< A spot on one of a park's paths. A park has many.
  bench,
  playground
};

/// Whether a kind is one of those that are on the street for every passer-by to see, as a shop is and an office is not.
constexpr bool is_amenity(PlaceKind kind) { return kind <= PlaceKind::station; }

/// A time for which a place is open, in minutes since midnight at the start of Monday. It may run on past the week's
/// end.
struct OpenSpan {
  static constexpr int kMinutesPerWeek = 7 * 24 * 60;

  uint16_t from_min = 0;
  uint16_t to_min = 0;

  friend bool operator==(OpenSpan, OpenSpan) = default;
};

/// Whether one of `spans` holds all of a visit. Its minutes count as OpenSpan's do.
bool is_open(std::span<const OpenSpan> spans, int from_min, int to_min);

/// Reads the weekly part of an OpenStreetMap `opening_hours`, such as "Tu-Sa 07:00-13:00,15:30-20:00; Su off". Rules
/// for holidays and dates are passed over. It gives nothing for text with no weekly rule, and one empty span for a
/// place that never opens.
std::vector<OpenSpan> parse_opening_hours(std::string_view text);

/// A point of interest, such as a café, shop or station.
struct Place {
  geo::Vec2 at;
  NameId name = 0;
  PlaceKind kind = PlaceKind::shop;
};

/// The city's `places` section: every point of interest, and their names.
struct Places {
  static constexpr int kVersion = 2;

  std::span<const Place> all;
  std::span<const char> name_letters;
  /// From version 2: each place's first entry in `open_spans`, plus a final end index.
  std::span<const uint32_t> first_open_span;
  std::span<const OpenSpan> open_spans;

  static Places read(Section& section);
  void write(SectionWriter& file) const;

  /// Empty where the map does not say.
  [[nodiscard]] std::span<const OpenSpan> hours_of(uint32_t place) const {
    if (open_spans.empty()) return {};
    return open_spans.subspan(first_open_span[place], first_open_span[place + 1] - first_open_span[place]);
  }
  [[nodiscard]] std::string_view name(const Place& place) const { return NameTable(name_letters)[place.name]; }
};

}  // namespace parisians::city
