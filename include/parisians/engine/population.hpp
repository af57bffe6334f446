#pragma once

#include <memory>

#include "parisians/config/roster.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/engine/trackable.hpp"
#include "parisians/people/names.hpp"
#include "parisians/people/pins.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::engine {

/// The inputs from which a world's people are made: the seed, the files of names, journeys, pins and occasions, and the
/// roster. It does not change once made. The walkers themselves are in sim::Walkers.
struct Population {
  uint64_t seed = 0;
  std::shared_ptr<const people::Names> names;  ///< Shared with the viewers, which read it from their own thread.
  sim::Residents residents;
  std::vector<people::Pin> pins;
  std::vector<Trackable> trackables;
  uint64_t journeys_hash = 0;  ///< Of the text of the file.

  /// Reads the files that `settings` names. Throws config::SettingError if one is wrong, or does not suit the city.
  /// Given `earlier`, which must be of the same city, it is the next edition of that, and has its seed.
  static Population of(const city::City& city, const config::Settings& settings, const config::Roster& roster = {},
                       const Population* earlier = nullptr);

  /// Whether a running world can go on with this in place of `earlier`. That takes routines, and the same journeys.
  [[nodiscard]] bool can_replace(const Population& earlier) const;
};

/// A remark on the first named person whose home or place of work is outside the city, or cannot be found in it.
std::optional<std::string> first_lost_place(const people::Names& names, const city::City& city);

}  // namespace parisians::engine
