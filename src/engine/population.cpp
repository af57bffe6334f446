#include "parisians/engine/population.hpp"

#include <fmt/core.h>

#include <set>

#include "itinerary/itinerary.hpp"
#include "parisians/city/geocoder.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/config/user_file.hpp"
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

people::Names names_of(const city::City& city, const config::Settings& settings, const config::Roster& roster,
                       uint64_t seed) {
  using Crowd = people::Names::Crowd;
  // Those who have a home keep their name too, whatever the seed.
  return {people::name_list_folder(platform::Folders::find().assets / "names", settings.name_list, city.about.centre),
          settings.life.routines ? 0 : seed,
          roster.people_over(settings.names.empty() ? config::People() : config::read_people(settings.names)),
          guests_of(settings), settings.life.routines ? Crowd::households : Crowd::wanderers};
}

/// A featured person with no home in the city lives where the view opens.
sim::Residents residents_of(const people::Names& names, const city::City& city, const config::Settings& settings,
                            std::span<const Trackable> trackables, const people::Census* earlier) {
  constexpr uint32_t kMostWithoutWalkers = 100;
  city::Geocoder geocoder(city);
  const std::string& center = settings.view.center;
  const geo::Vec2 opening =
      (config::is_view_word(center) ? std::nullopt : geocoder.locate_within(center)).value_or(city.about.home_m);
  sim::Residents residents{.always = trackables.empty() ? 0 : size_t{trackables.back().id} + 1};
  residents.homes.resize(names.particulars());
  for (uint32_t id = 0; id < names.particulars() && !settings.life.routines; ++id) {
    const config::Person person = names.particular(id);
    const auto home = person.home.empty() ? std::nullopt : geocoder.locate_within(person.home);
    residents.homes[id] = person.featured ? home.value_or(opening) : home;
  }
  if (!settings.journeys.empty()) {
    const auto file = config::JourneyFile::read(settings.journeys);
    residents.itinerary = itinerary_of(file, city);
    enrol(file, names, residents);
  }
  if (!settings.life.routines) return residents;
  // The featured bring the rest of a family with them.
  if (!names.featured().empty() && names.particulars() <= kMostWithoutWalkers)
    residents.always = std::max<size_t>(residents.always, names.particulars());
  people::Census::Brief brief{sim::population_of(city, settings, residents.always),
                              {},
                              opening,
                              static_cast<float>(settings.walk.roam_m),
                              static_cast<float>(settings.errand.flaneurs)};
  for (const auto& journey : residents.itinerary.journeys)
    std::ranges::copy(journey.walkers, std::back_inserter(brief.absent));
  std::ranges::sort(brief.absent);
  residents.census = earlier != nullptr ? std::make_shared<const people::Census>(*earlier, names, std::move(brief))
                                        : std::make_shared<const people::Census>(city, names, std::move(brief));
  return residents;
}

}  // namespace

Population Population::of(const city::City& city, const config::Settings& settings, const config::Roster& roster,
                          const Population* earlier) {
  const uint64_t seed = earlier != nullptr ? earlier->seed : config::seed_of(settings);
  auto names = std::make_shared<const people::Names>(names_of(city, settings, roster, seed));
  std::vector<Trackable> trackables = trackables_among(*names, roster);
  Population population{
      seed, names,
      residents_of(*names, city, settings, trackables, earlier != nullptr ? earlier->residents.census.get() : nullptr),
      people::pins_in(city, settings.pins, roster), std::move(trackables)};
  sim::Residents& residents = population.residents;
  const auto calendar = settings.life.occasions ? platform::Folders::find().assets / "occasions.json" : "";
  residents.occasions = people::occasions_in(city, calendar, settings.occasions, roster);
  residents.names = names;
  residents.edition = earlier != nullptr ? earlier->residents.edition + 1 : 0;
  for (Trackable& person : population.trackables) find_own_places(residents, person);
  if (residents.census) {
    for (const geo::Vec2 home : residents.census->marked_homes())
      population.pins.push_back({"", home, config::PinMark::house});
  }
  if (!settings.journeys.empty())
    population.journeys_hash =
        base::hash_text(config::read_text_file(settings.journeys, config::kLargestNameFileBytes));
  return population;
}

bool Population::can_replace(const Population& earlier) const {
  if (!residents.census || !earlier.residents.census || journeys_hash != earlier.journeys_hash) return false;
  const people::Renumbering ids(*earlier.names, *names);
  return std::ranges::equal(earlier.residents.census->brief().absent, residents.census->brief().absent,
                            [&](uint32_t was, uint32_t is) { return ids(was) == is; });
}

std::optional<std::string> first_lost_place(const people::Names& names, const city::City& city) {
  city::Geocoder geocoder(city);
  for (uint32_t id = 0; id < names.particulars(); ++id) {
    const config::Person person = names.particular(id);
    for (const auto& [place, what, verb] :
         {std::tuple(person.home, "home", "start"), {person.work, "place of work", "work"}}) {
      try {
        if (place.empty() || city.about.extent.contains(city.projection.to_map(geocoder.locate(place)))) continue;
        return fmt::format(
            "The {0} of {1} is outside {2}, so they {3} elsewhere. Give a {0} within it, latitude first.", what,
            person.name, city.about.name, verb);
      } catch (const city::PlaceError& error) {
        return fmt::format("The {} of {} cannot be found, so they {} elsewhere. {}", what, person.name, verb,
                           error.what());
      }
    }
  }
  return std::nullopt;
}

}  // namespace parisians::engine
