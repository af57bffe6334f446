#pragma once

#include <memory>

#include "parisians/config/settings.hpp"
#include "parisians/people/names.hpp"
#include "parisians/people/pins.hpp"
#include "parisians/sim/walkers/walkers.hpp"

namespace parisians::engine {

/// The inputs from which a world's people are made: the seed, and the files of names, journeys, pins and occasions.
/// They are fixed for a world's life. The walkers themselves are in sim::Walkers.
struct Population {
  uint64_t seed = 0;
  std::shared_ptr<const people::Names> names;  ///< Shared with the viewers, which read it from their own thread.
  sim::Residents residents;
  std::vector<people::Pin> pins;

  /// Reads the files that `settings` names. Throws config::SettingError if one is wrong, or does not suit the city.
  static Population of(const city::City& city, const config::Settings& settings);
};

/// A remark on the first named person whose home or place of work is outside the city, or cannot be found in it.
std::optional<std::string> first_lost_place(const people::Names& names, const city::City& city);

}  // namespace parisians::engine
