#include "parisians/engine/population.hpp"

#include <fmt/core.h>

#include <set>

#include "itinerary/itinerary.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::engine {
namespace {

std::vector<std::string> guests_of(const config::Settings& settings) {
  std::vector<std::string> guests;
  if (settings.journeys.empty()) return guests;
  const auto file = config::JourneyFile::read(settings.journeys);
  for (const config::JourneyFile::Journey& journey : file.journeys) {
    for (const config::JourneyFile::Named& person : journey.people) guests.push_back(person.name);
  }
  return guests;
}

/// Gives each journey its walkers. Those asked for by number get ids after all the named people. Every one of them
/// starts at the journey's first stage, and exists however low `walkers` is set.
void enrol(const config::JourneyFile& file, const people::Names& names, sim::Residents& residents) {
  std::set<uint32_t> taken;
  for (size_t i = 0; i < file.journeys.size(); ++i) {
    const config::JourneyFile::Journey& written = file.journeys[i];
    messages::Itinerary::Journey& journey = residents.itinerary.journeys[i];
    for (const config::JourneyFile::Named& person : written.people) {
      const auto id = names.guest(person.name);
      if (!id) throw file.error(person.line, &written, nullptr, "the file changed while it was read. Save it again.");
      if (!taken.insert(*id).second) {
        throw file.error(person.line, &written, nullptr,
                         fmt::format("{} takes part twice, and can be on only one journey. Remove one.", person.name));
      }
      journey.walkers.push_back(*id);
    }
    for (int count = 0; count < written.walkers; ++count) {
      journey.walkers.push_back(static_cast<uint32_t>(residents.homes.size()));
      residents.homes.emplace_back();
    }
    for (const uint32_t id : journey.walkers) {
      residents.homes[id] = residents.itinerary.stages[journey.stages.front()].points.front();
      residents.always = std::max(residents.always, size_t{id} + 1);
    }
  }
}

people::Names names_of(const config::Settings& settings, uint64_t seed) {
  return {platform::Folders::find().assets / "names", seed,
          settings.names.empty() ? std::vector<config::Person>() : config::read_people(settings.names),
          guests_of(settings)};
}

/// A featured person with no home in the city lives where the view opens.
sim::Residents residents_of(const people::Names& names, const city::City& city, const config::Settings& settings) {
  city::Geocoder geocoder(city);
  const std::string& center = settings.view.center;
  const geo::Vec2 opening =
      (config::is_view_word(center) ? std::nullopt : geocoder.locate_within(center)).value_or(city.about.home_m);
  sim::Residents residents{.always = names.featured()};
  for (const config::Person& person : names.particular()) {
    const auto home = person.home.empty() ? std::nullopt : geocoder.locate_within(person.home);
    residents.homes.push_back(person.featured ? home.value_or(opening) : home);
  }
  if (!settings.journeys.empty()) {
    const auto file = config::JourneyFile::read(settings.journeys);
    residents.itinerary = itinerary_of(file, city);
    enrol(file, names, residents);
  }
  return residents;
}

}  // namespace

Population Population::of(const city::City& city, const config::Settings& settings) {
  const uint64_t seed = config::seed_of(settings);
  auto names = std::make_shared<const people::Names>(names_of(settings, seed));
  return {seed, names, residents_of(*names, city, settings)};
}

std::optional<std::string> first_lost_home(const people::Names& names, const city::City& city) {
  city::Geocoder geocoder(city);
  for (const config::Person& person : names.particular()) {
    try {
      if (person.home.empty() || city.about.extent.contains(city.projection.to_map(geocoder.locate(person.home))))
        continue;
      return fmt::format(
          "The home of {} is outside {}, so they start elsewhere. Give a home within it, latitude first.", person.name,
          city.about.name);
    } catch (const city::PlaceError& error) {
      return fmt::format("The home of {} cannot be found, so they start elsewhere. {}", person.name, error.what());
    }
  }
  return std::nullopt;
}

}  // namespace parisians::engine
