#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "parisians/city/geocoder.hpp"
#include "parisians/config/journey_file.hpp"

namespace parisians::engine {

/// Thrown when a stage cannot be placed in the city. The message gives the reason and the fix.
struct SiteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Resolves the stages of a journey file, given by name, address or latitude and longitude, to walkable map positions.
class Siting {
 public:
  explicit Siting(const city::City& city) : city_(city), geocoder_(city) {}

  /// The stage's points in map metres: a waypoint's position, an exit's corners, or the slots of a queue or waiting
  /// set. Throws SiteError.
  geo::Line points_of(const config::JourneyFile::Stage& stage);

 private:
  /// The location of a stage. `place` is set if the name matched a city::Place, and `door` if that place is a venue.
  struct Site {
    geo::Vec2 at;
    std::string_view name;
    const city::Place* place = nullptr;
    const city::Door* door = nullptr;
  };

  void index_names();
  Site find(const std::string& name, geo::Vec2 near);
  Site site_of(const config::JourneyFile::Stage& stage);
  [[nodiscard]] geo::Line lay_out(const config::JourneyFile::Stage& stage, const Site& site) const;
  geo::Vec2 on_map(const std::string& place);
  geo::Vec2 standing_place(const std::string& place);
  [[nodiscard]] geo::Vec2 room_near(const Site& site) const;
  void check(geo::Vec2 at, const std::string& what) const;

  const city::City& city_;
  city::Geocoder geocoder_;
  std::map<std::string, std::vector<Site>> sites_;  ///< Keyed by base::folded_letters(name). Built on first use.
};

}  // namespace parisians::engine
