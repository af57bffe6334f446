#include "parisians/view/ui/whereabouts.hpp"

namespace parisians::view {

using geo::Vec2;

namespace {

std::string nearest_place(const city::City& city, Vec2 at) {
  float nearest_m = 10;
  std::string_view name;
  for (const city::Place& place : city.places.all) {
    if (place.name == 0 || !is_amenity(place.kind) || place.kind == city::PlaceKind::metro ||
        distance(place.at, at) >= nearest_m)
      continue;
    nearest_m = distance(place.at, at);
    name = city.places.name(place);
  }
  return name.size() <= 60 ? std::string(name) : "";
}

}  // namespace

std::string whereabouts(const city::City& city, const messages::WalkerView& walker) {
  const std::string street(city.features.street_near(walker.at));
  const auto phrase = [&](const std::string& with_street, const std::string& without) {
    return street.empty() ? without : with_street + street;
  };
  if (walker.state == messages::WalkerState::indoors) {
    const std::string place = nearest_place(city, walker.at);
    return place.empty() ? phrase("paying a call in ", "paying a call") : "calling in at " + place;
  }
  if (walker.state == messages::WalkerState::waiting) return phrase("lingering in ", "lingering a moment");
  const city::Ground ground = city.ground.at(walker.at);
  if (ground == city::Ground::crossing || ground == city::Ground::carriageway)
    return phrase("crossing ", "crossing the street");
  return phrase("strolling along ", ground == city::Ground::square ? "crossing the square" : "out for a stroll");
}

std::string business_of(const messages::ErrandView& errand) {
  struct Words {
    std::array<const char*, 3> by_phase;
    const char* nameless;
  };
  static constexpr std::array<Words, 12> kWords{{
      {{"off to buy bread at ", "queuing for bread at ", "buying bread at "}, "the bakery"},
      {{"off for a coffee at ", "on the terrace of ", "at the counter of "}, "a café"},
      {{"off to eat at ", "on the terrace of ", "at table in "}, "a restaurant"},
      {{"off to see a show at ", "waiting for the doors of ", "watching the show at "}, "the theatre"},
      {{"off to visit ", "queuing for ", "visiting "}, "a museum"},
      {{"off to see ", "admiring ", "visiting "}, "the sights"},
      {{"off to shop at ", "at the door of ", "shopping at "}, "a shop"},
      {{"on the way back to ", "at the door of ", "resting at "}, "the hotel"},
      {{"on the way to ", "at the door of ", "sitting quietly in "}, "a place of worship"},
      {{"off to take the Métro at ", "at the stairs of ", "in the Métro, at "}, "the next station"},
      {{"off to catch a train at ", "at the door of ", "taking the train, at "}, "the station"},
      {{"on the way to ", "waiting at ", "gone to "}, "an appointment"},
  }};
  const Words& words = kWords[static_cast<size_t>(errand.purpose)];
  return words.by_phase[static_cast<size_t>(errand.phase)] +
         (errand.name.empty() || errand.name.size() > 60 ? words.nameless : errand.name);
}

Vec2 lively_place(const city::City& city, base::Random& random) {
  Vec2 best = city.about.home_m;
  float busiest = 0;
  for (int tries = 0; tries < 40 && !city.streets.edges.empty() && (tries < 12 || busiest == 0); ++tries) {
    const city::StreetEdge& edge = city.streets.edges[random.below(city.streets.edges.size())];
    const Vec2 at = city.streets.nodes[edge.from].at;
    if (edge.footfall <= busiest || !city.about.extent.contains(at * 1.1F)) continue;
    busiest = edge.footfall;
    best = at;
  }
  // A city made from images has no street graph, so any footway will do.
  for (int tries = 0; tries < 2000 && city.streets.edges.empty(); ++tries) {
    const Vec2 half_m = city.about.extent.half_m * 0.9F;
    const Vec2 at{random.between(-half_m.x, half_m.x), random.between(-half_m.y, half_m.y)};
    if (city::kFootways.has(city.ground.at(at))) return at;
  }
  return best;
}

std::optional<uint32_t> nearest_walker(const messages::Snapshot& snapshot, Vec2 at) {
  const auto away_m = [&](const messages::WalkerView& walker) {
    return distance(walker.at, at) +
           (walker.state == messages::WalkerState::walking && (walker.party_size == 1 || walker.id == walker.leader)
                ? 0.0F
                : 1000.0F);
  };
  const auto nearest = std::min_element(snapshot.walkers.begin(), snapshot.walkers.end(),
                                        [&](const auto& a, const auto& b) { return away_m(a) < away_m(b); });
  return nearest == snapshot.walkers.end() ? std::nullopt : std::optional(nearest->id);
}

}  // namespace parisians::view
