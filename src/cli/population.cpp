#include "population.hpp"

#include <fmt/core.h>

#include <set>

#include "itinerary/itinerary.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/paint/text/typesetter.hpp"
#include "parisians/platform/folders.hpp"

namespace parisians::cli {
namespace {

std::optional<geo::Vec2> within(const city::City& city, const std::optional<std::pair<double, double>>& place) {
  if (!place) return std::nullopt;
  const geo::Vec2 at = city.projection.to_map({place->first, place->second});
  return city.about.extent.contains(at) ? std::optional(at) : std::nullopt;
}

std::vector<std::string> guests_of(const config::Settings& settings) {
  std::vector<std::string> guests;
  if (settings.journeys.empty()) return guests;
  const auto file = config::JourneyFile::read(settings.journeys);
  for (const config::JourneyFile::Journey& journey : file.journeys) {
    for (const config::JourneyFile::Named& person : journey.people) guests.push_back(person.name);
  }
  return guests;
}

/// Those who take part by number come after everyone in particular. All live by their first stage, and always exist.
void enrol(const config::JourneyFile& file, const view::Names& names, sim::Residents& residents) {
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

}  // namespace

view::Names names_of(const config::Settings& settings, uint64_t seed) {
  return {platform::Folders::find().assets / "names", seed,
          settings.names.empty() ? std::vector<config::Person>() : config::read_people(settings.names),
          guests_of(settings)};
}

sim::Residents residents_of(const view::Names& names, const city::City& city, const config::Settings& settings) {
  const geo::Vec2 opening = within(city, config::parse_lat_lon(settings.view_center)).value_or(city.about.home_m);
  sim::Residents residents{.always = names.featured()};
  for (const config::Person& person : names.particular()) {
    const auto home = within(city, person.home);
    residents.homes.push_back(person.featured ? home.value_or(opening) : home);
  }
  if (!settings.journeys.empty()) {
    const auto file = config::JourneyFile::read(settings.journeys);
    residents.itinerary = itinerary_of(file, city);
    enrol(file, names, residents);
  }
  return residents;
}

std::vector<std::string> remarks_on(const view::Names& names, const city::City& city) {
  std::vector<std::string> remarks;
  const auto is_stranger = [&](const config::Person& person) { return person.home && !within(city, person.home); };
  if (const auto stranger = std::ranges::find_if(names.particular(), is_stranger);
      stranger != names.particular().end()) {
    remarks.push_back(
        fmt::format("The home of {} is outside {}, so they start elsewhere. Give a home within it, latitude first.",
                    stranger->name, city.about.name));
  }
  std::string letters = names.letters() + city.about.name;
  for (const city::Feature& label : city.features.names.all()) letters += city.features.names.name(label);
  if (std::string advice = paint::advise_on_fonts(letters); !advice.empty()) remarks.push_back(std::move(advice));
  return remarks;
}

}  // namespace parisians::cli
