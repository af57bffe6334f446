#pragma once

#include "parisians/city/city.hpp"
#include "parisians/config/roster.hpp"
#include "parisians/geo/weather.hpp"

namespace parisians::people {

/// One entry of the calendar, at one place.
struct Occasion {
  std::string name;
  config::Show show = config::Show::party;
  config::Schedule schedule;
  bool is_owners = false;
  bool takes_turns = false;  ///< It is one of many places for its entry, and is held there on about one day in two.
  geo::Vec2 at{};
  std::vector<geo::Vec2> stalls{};
  std::vector<geo::Pose> standing_room{};  ///< Where onlookers stand, and the way that they face.

  [[nodiscard]] bool is_on(geo::ClockS time, const geo::Weather& weather) const;
};

/// Whether the streets are hung with lights.
bool has_lights(std::span<const Occasion> occasions, platform::CivilTime time);

/// Finds places in `city` for the entries of the built-in calendar, if that is given, and of the owner's, if that is.
/// An owner's entry replaces a built-in one of the same name. Throws config::SettingError.
std::vector<Occasion> occasions_in(const city::City& city, const std::filesystem::path& built_in,
                                   const std::filesystem::path& owners, const config::Roster& roster = {});

}  // namespace parisians::people
