#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "parisians/city/city.hpp"

namespace parisians::city {

/// Thrown for a name or an address that the city lacks, or has more than once. The message lists the candidates.
struct PlaceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Looks up names and addresses in a city, offline. docs/addresses.md has the rules.
class Geocoder {
 public:
  static constexpr size_t kLongestQueryBytes = 300;
  static constexpr size_t kMostMatches = 20;

  /// One street, place or house that a query may mean.
  struct Match {
    std::string name;
    std::string town;
    geo::Vec2 at;
    int score = 0;                 ///< Higher for a closer spelling and a better-known place.
    bool is_whole_street = false;  ///< A house was asked for, but the street has no numbers on the map.
  };

  explicit Geocoder(const City& city) : city_(city) {}

  /// What `query` may mean, best first. Throws PlaceError, with the nearest spellings, if there is nothing.
  std::vector<Match> find(std::string_view query);

  /// What a query that is still being typed may become, best first: its last word may be the start of one.
  std::vector<Match> complete(std::string_view query);

  /// The position of LAT,LON, which may be outside the city, or of the one thing that `text` clearly means. Throws
  /// PlaceError.
  geo::LatLon locate(std::string_view text);

  /// As `locate`, in map metres, but nothing if that fails or the place is outside the city.
  std::optional<geo::Vec2> locate_within(std::string_view text);

 private:
  Gazetteer gazetteer();

  const City& city_;
  std::optional<GazetteerBuilder> stand_in_;  ///< For a city with no `addresses` section. Built on first use.
};

}  // namespace parisians::city
