#pragma once

#include <memory>
#include <nlohmann/json.hpp>

#include "examination.hpp"
#include "parisians/engine/trackers.hpp"
#include "parisians/messages/action.hpp"
#include "parisians/paint/raster/image.hpp"
#include "setting_changes.hpp"

namespace parisians::cli {

/// The running program, as phones and Home Assistant see it. Only the main thread calls these; other threads go through
/// a WallLink. Each throws std::runtime_error, with a message for the user, if it cannot be done.
class Wall {
 public:
  /// How things stand at one moment. It never changes, so any thread may read it.
  struct State {
    config::Settings settings;
    city::City city;
    std::shared_ptr<const engine::Population> population;
    std::shared_ptr<const config::Roster> roster;
    platform::CivilTime time;
    nlohmann::ordered_json status;  ///< As `ctl status`, so with paths.
    std::vector<engine::Trackers::Sighting> sightings;
    ScreenInUse screen;
  };
  struct Picture {
    paint::Image image;
    geo::LatLon top_left;
    geo::LatLon bottom_right;
    bool shows_pairing_code = false;
  };

  Wall() = default;
  virtual ~Wall() = default;
  Wall(const Wall&) = delete;
  Wall& operator=(const Wall&) = delete;

  virtual State state() = 0;
  virtual Picture picture() = 0;
  /// Performs an action of the table, and returns its result.
  virtual std::string act(const messages::Action& action) = 0;
  /// Makes all of the changes or none. Returns the job that stores them, which waits for the disk, and may throw.
  virtual std::function<void()> change(const SettingChanges& changes) = 0;
  /// `population` was made from `roster`, as the next edition of the one in `basis`.
  virtual void take_roster(std::shared_ptr<const config::Roster> roster,
                           std::shared_ptr<const engine::Population> population, const State& basis) = 0;
  /// Shows the city that has been put where `bake` puts its own.
  virtual void take_baked_city(const city::City& city) = 0;
  virtual void take_fix(const std::string& name, const messages::Fix& fix) = 0;
};

/// The `tracked` list of `status`, in the calling thread's language.
nlohmann::ordered_json tracked_json(std::span<const engine::Trackers::Sighting> sightings, const city::City& city);

}  // namespace parisians::cli
