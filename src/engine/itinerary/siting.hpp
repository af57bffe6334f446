#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "parisians/city/city.hpp"
#include "parisians/config/journey_file.hpp"

namespace parisians::engine {

/// A stage that has no place in this city. The message is the reason and the cure.
struct SiteError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Puts the stages of a file on the ground of a city.
class Siting {
 public:
  explicit Siting(const city::City& city) : city_(city) {}

  /// A waypoint's place, an exit's corners, or the slots. Throws SiteError.
  geo::Line points_of(const config::JourneyFile::Stage& stage);

 private:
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
  [[nodiscard]] geo::Vec2 on_map(config::JourneyFile::LatLon place) const;
  void check(geo::Vec2 at, const std::string& what) const;

  const city::City& city_;
  std::map<std::string, std::vector<Site>> sites_;  ///< By folded name. It is made when first needed.
};

}  // namespace parisians::engine
