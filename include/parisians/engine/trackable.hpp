#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parisians/config/roster.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::engine {

/// Somebody whom a tracker may drive: a featured person, or one whom the phone's page lists.
struct Trackable {
  uint32_t id = 0;
  std::string name;
  std::string tracker_name;  ///< As in config::Individual.
  bool named_places_only = false;
  bool is_pupil = false;
  messages::Build build = messages::Build::adult;
  /// These are set only if the owner gave them: a made-up home is nobody's real one.
  std::optional<geo::Vec2> home;
  std::optional<geo::Vec2> work;
};

/// In order of id, and without their places.
std::vector<Trackable> trackables_among(const people::Names& names, const config::Roster& roster);
void find_own_places(const sim::Residents& residents, Trackable& person);

/// Whom a tracker means by `name`, such as "lea_martin": by tracker name, else by whole name, else by a given name that
/// only one has. Capitals, accents and punctuation do not matter. Null if there is nobody.
const Trackable* find_trackable(std::span<const Trackable> all, std::string_view name);

}  // namespace parisians::engine
