#include "parisians/view/ui/whereabouts.hpp"

#include "parisians/base/translation.hpp"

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
  const auto phrase = [&](std::string_view with_street, std::string_view without) {
    return base::tr(street.empty() ? without : with_street, {{"street", street}});
  };
  if (walker.state == messages::WalkerState::indoors) {
    const std::string place = nearest_place(city, walker.at);
    return place.empty() ? phrase(N_("paying a call in {street}"), N_("paying a call"))
                         : base::tr("calling in at {place}", {{"place", place}});
  }
  if (walker.state == messages::WalkerState::waiting)
    return phrase(N_("lingering in {street}"), N_("lingering a moment"));
  const city::Ground ground = city.ground.at(walker.at);
  if (ground == city::Ground::crossing || ground == city::Ground::carriageway)
    return phrase(N_("crossing {street}"), N_("crossing the street"));
  return phrase(N_("strolling along {street}"),
                ground == city::Ground::square ? N_("crossing the square") : N_("out for a stroll"));
}

std::string business_of(const messages::ErrandView& errand) {
  struct Words {
    std::array<const char*, 3> by_phase;
    const char* nameless;
  };
  static constexpr std::array<Words, 12> kWords{{
      {{N_("off to buy bread at {place}"), N_("queuing for bread at {place}"), N_("buying bread at {place}")},
       N_("the bakery")},
      {{N_("off for a coffee at {place}"), N_("on the terrace of {place}"), N_("at the counter of {place}")},
       N_("a café")},
      {{N_("off to eat at {place}"), N_("on the terrace of {place}"), N_("at table in {place}")}, N_("a restaurant")},
      {{N_("off to see a show at {place}"), N_("waiting for the doors of {place}"), N_("watching the show at {place}")},
       N_("the theatre")},
      {{N_("off to visit {place}"), N_("queuing for {place}"), N_("visiting {place}")}, N_("a museum")},
      {{N_("off to see {place}"), N_("admiring {place}"), N_("visiting {place}")}, N_("the sights")},
      {{N_("off to shop at {place}"), N_("at the door of {place}"), N_("shopping at {place}")}, N_("a shop")},
      {{N_("on the way back to {place}"), N_("at the door of {place}"), N_("resting at {place}")}, N_("the hotel")},
      {{N_("on the way to {place}"), N_("at the door of {place}"), N_("sitting quietly in {place}")},
       N_("a place of worship")},
      {{N_("off to take the Métro at {place}"), N_("at the stairs of {place}"), N_("in the Métro, at {place}")},
       N_("the next station")},
      {{N_("off to catch a train at {place}"), N_("at the door of {place}"), N_("taking the train, at {place}")},
       N_("the station")},
      {{N_("on the way to {place}"), N_("waiting at {place}"), N_("gone to {place}")}, N_("an appointment")},
  }};
  const Words& words = kWords[static_cast<size_t>(errand.purpose)];
  const std::string place = errand.name.empty() || errand.name.size() > 60 ? base::tr(words.nameless) : errand.name;
  return base::tr(words.by_phase[static_cast<size_t>(errand.phase)], {{"place", place}});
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
