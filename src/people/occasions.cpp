#include "parisians/people/occasions.hpp"

#include <fmt/core.h>

#include "occasion_ground.hpp"
#include "parisians/base/random.hpp"
#include "parisians/base/text.hpp"
#include "parisians/people/pins.hpp"

namespace parisians::people {

using config::Show;
using geo::Vec2;

namespace {

/// The middles of the named squares, or with `with_sights` of the monuments too, most famous first.
std::vector<Vec2> famous_places(const city::City& city, bool with_sights) {
  std::vector<const city::Feature*> labels;
  for (const city::Feature& label : city.features.names.all()) {
    if (label.kind == city::FeatureKind::square_name || (with_sights && label.kind == city::FeatureKind::landmark_name))
      labels.push_back(&label);
  }
  std::ranges::stable_sort(labels, std::greater(), &city::Feature::rank);
  std::vector<Vec2> places(labels.size());
  std::ranges::transform(labels, places.begin(), [](const city::Feature* label) { return label->box.centre(); });
  return places;
}

/// Where the map would hold a show, best first.
std::vector<Vec2> usual_places(const city::City& city, Show show) {
  if (show == Show::wedding) return {city.commons.town_halls.begin(), city.commons.town_halls.end()};
  if (show == Show::market && !city.commons.markets.empty())
    return {city.commons.markets.begin(), city.commons.markets.end()};
  std::vector<Vec2> places =
      show == Show::market || show == Show::busker ? famous_places(city, show == Show::busker) : std::vector<Vec2>();
  // A town's grandest squares have no market.
  if (show == Show::market) std::ranges::reverse(places);
  if (show != Show::market) places.insert(places.begin(), city.about.home_m);
  return places;
}

void add_at_usual_places(const city::City& city, const Occasion& model, std::vector<Occasion>& all) {
  constexpr float kLeastApartM = 250;
  const size_t most = model.is_owners ? 1 : (model.show == Show::busker ? 14 : 80);
  const size_t first = all.size();
  std::vector<Vec2> places = model.is_owners ? std::vector{city.about.home_m} : usual_places(city, model.show);
  places.resize(std::min(places.size(), 3 * most));
  for (const Vec2 place : places) {
    const auto is_near = [&](const Occasion& other) { return distance(other.at, place) < kLeastApartM; };
    if (all.size() - first == most || !city.about.extent.contains(place) ||
        std::any_of(all.begin() + static_cast<std::ptrdiff_t>(first), all.end(), is_near))
      continue;
    Occasion occasion = model;
    occasion.at = place;
    if (find_ground(city, occasion, 70) || (model.is_owners && model.show != Show::market))
      all.push_back(std::move(occasion));
  }
  for (size_t i = first; i < all.size() && all.size() - first > 1; ++i) all[i].takes_turns = true;
}

}  // namespace

bool Occasion::is_on(geo::ClockS time, const geo::Weather& weather) const {
  constexpr int kSparkleS = 5 * geo::kMinuteS;
  const auto day = schedule.day_on_at(time);
  if (!day || (show == Show::busker && weather.rain + weather.snowfall > 0)) return false;
  if (show == Show::sparkle) return (time - geo::midnight_of(*day)) % geo::kHourS < kSparkleS;
  // A market keeps to its own days of the week.
  const auto turn = static_cast<uint64_t>(show == Show::market ? static_cast<int>(geo::weekday_of(*day)) : *day);
  return !takes_turns || (turn + base::mix(static_cast<uint64_t>(geo::round_int(at.x + 7 * at.y)))) % 2 == 0;
}

bool has_lights(std::span<const Occasion> occasions, platform::CivilTime time) {
  const geo::ClockS clock = geo::midnight_of(time.day) + static_cast<geo::ClockS>(time.hour * geo::kHourS);
  return std::ranges::any_of(occasions,
                             [&](const Occasion& each) { return each.show == Show::lights && each.is_on(clock, {}); });
}

std::vector<Occasion> occasions_in(const city::City& city, const std::filesystem::path& built_in,
                                   const std::filesystem::path& owners, const config::Roster& roster) {
  const auto read = [](const std::filesystem::path& file) {
    return file.empty() ? std::vector<config::OccasionEntry>() : config::read_occasions(file);
  };
  const std::vector<config::OccasionEntry> own = roster.occasions.over(read(owners));
  std::vector<Occasion> all;
  city::Geocoder geocoder(city);
  for (const config::OccasionEntry& entry : own) {
    if (entry.show == Show::none) continue;
    Occasion occasion{entry.name, entry.show, entry.schedule, true};
    if (entry.at.empty()) {
      add_at_usual_places(city, occasion, all);
      continue;
    }
    const auto at =
        locate_entry(city, geocoder, entry.at, owners, entry.line, fmt::format(R"(occasion "{}")", entry.name));
    if (!at) continue;
    occasion.at = *at;
    // With no room for a crowd, it is still marked.
    find_ground(city, occasion, 60);
    all.push_back(std::move(occasion));
  }
  for (const config::OccasionEntry& entry : read(built_in)) {
    const auto replaces = [&](const config::OccasionEntry& other) {
      return base::folded(other.name) == base::folded(entry.name);
    };
    if (std::ranges::any_of(own, replaces)) continue;
    Occasion occasion{entry.name, entry.show, entry.schedule};
    const auto place = geo::parse_lat_lon(entry.at);
    if (!place) {
      add_at_usual_places(city, occasion, all);
      continue;
    }
    occasion.at = city.projection.to_map(*place);
    const auto is_same = [&](const Occasion& other) {
      return other.show == entry.show && distance(other.at, occasion.at) < 150;
    };
    if (city.about.extent.contains(occasion.at) && std::ranges::none_of(all, is_same) &&
        find_ground(city, occasion, 70))
      all.push_back(std::move(occasion));
  }
  return all;
}

}  // namespace parisians::people
