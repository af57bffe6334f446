#include "parisians/sim/errands/venue_index.hpp"

namespace parisians::sim {

VenueIndex::VenueIndex(const city::City& city) : city_(city), components_(city.venues.all.size()) {
  std::array<std::vector<geo::Box>, kPlaceKinds> boxes;
  for (const city::Venue& venue : city.venues.all) {
    const size_t kind = std::min(static_cast<size_t>(city.places.all[venue.place].kind), kPlaceKinds - 1);
    const geo::Vec2 at = to_map(city.ground.frame(), city.venues.doors[venue.first_door].step);
    of_kind_[kind].push_back(static_cast<uint32_t>(kinds_.size()));
    boxes[kind].push_back({at, at});
    kinds_.push_back(static_cast<city::PlaceKind>(kind));
    places_.push_back(at);
  }
  for (size_t kind = 0; kind < kPlaceKinds; ++kind) indices_[kind] = {boxes[kind], city.about.extent.box(), 150};
}

std::optional<uint16_t> VenueIndex::component_at(city::Point from, city::Level level) const {
  const city::Walkways& ways = city_.walkways;
  const auto entry = ways.served_components > 1 ? ways.entry_near(city_.ground, from, level) : std::nullopt;
  return entry ? std::optional(ways.nodes[entry->from].component) : std::nullopt;
}

std::optional<uint16_t> VenueIndex::component_of(uint32_t venue) {
  if (!components_[venue])
    components_[venue] = component_at(city_.venues.doors[city_.venues.all[venue].first_door].step, city::Level::top);
  return components_[venue];
}

std::optional<city::PlaceKind> VenueIndex::pick_kind(double hour, base::Random& random) const {
  std::array<float, kPlaceKinds> running{};
  float total = 0;
  for (size_t kind = 0; kind < kPlaceKinds; ++kind) {
    const auto place_kind = static_cast<city::PlaceKind>(kind);
    const size_t needed = profile_of(place_kind).rides ? 2 : 1;
    running[kind] = total += of_kind_[kind].size() >= needed ? at_hour(profile_of(place_kind).draw, hour) : 0;
  }
  const auto* const found = std::upper_bound(running.begin(), running.end(), random.unit() * total);
  return found == running.end() ? std::nullopt : std::optional(static_cast<city::PlaceKind>(found - running.begin()));
}

std::optional<uint32_t> VenueIndex::pick(city::PlaceKind kind, geo::Vec2 near, float within_m, base::Random& random,
                                         const Appeal& appeal) const {
  constexpr uint32_t kConsidered = 8;
  std::array<uint32_t, kConsidered> few{};
  uint32_t seen = 0;
  indices_[static_cast<size_t>(kind)].view().near(geo::Box::around(near, within_m), [&](uint32_t item) {
    const uint32_t place = seen < kConsidered ? seen : random.below(seen + 1);
    if (place < kConsidered) few[place] = item;
    ++seen;
  });
  std::optional<uint32_t> best;
  float highest = 0;
  for (const uint32_t item : std::span(few).first(std::min(seen, kConsidered))) {
    const uint32_t venue = of_kind_[static_cast<size_t>(kind)][item];
    const float liking = appeal(venue) * random.between(0.3F, 1);
    if (liking > highest) best = venue;
    highest = std::max(highest, liking);
  }
  return best;
}

}  // namespace parisians::sim
