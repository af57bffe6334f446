// Chooses the wall that each place opens in.

#include "claims.hpp"
#include "venues.hpp"

namespace parisians::bake {

using city::PlaceKind;
using city::StreetEdge;
using geo::Vec2;

namespace {

constexpr float kJambM = 1.2F;  // The least wall on either side of a door's middle.
constexpr float kDoorsApartM = 16;

/// A possible door, `along_m` from the start of its wall.
struct Opening {
  Vec2 start;
  Vec2 forward;
  float wall_m = 0;
  float along_m = 0;
  float cost_m = 0;

  [[nodiscard]] Vec2 at() const { return start + forward * along_m; }
  [[nodiscard]] Vec2 out() const { return -right_of(forward); }
};

struct Choice {
  std::optional<Opening> first;
  std::optional<Opening> second;
  std::optional<Front> open_air;
  std::optional<Opening> spare;
};

bool is_great(PlaceKind kind) {
  return kind == PlaceKind::sight || kind == PlaceKind::museum || kind == PlaceKind::station ||
         kind == PlaceKind::worship;
}

bool has_grounds(PlaceKind kind) { return kind == PlaceKind::school || kind == PlaceKind::college; }

bool is_frontage(const StreetEdge& edge) { return edge.walkable(); }

/// The penalty, in metres, for a door that opens on `edge` instead of on a proper street.
float shyness_m(const StreetEdge& edge) {
  if (edge.is(StreetEdge::kPrivate) || edge.is(StreetEdge::kBridge)) return 30;
  const bool lane = edge.kind == city::StreetClass::service || edge.kind > city::StreetClass::pedestrian;
  return lane && !edge.is(StreetEdge::kSidewalk) ? 10 : 0;
}

class Frontage {
 public:
  Frontage(const StreetGraph& graph, std::span<const city::Shape> land, const Obstacles& obstacles,
           const geo::Box& area)
      : graph_(graph),
        land_(land),
        obstacles_(obstacles),
        streets_(centre_lines(graph, area, is_frontage), area),
        squares_(land, city::FeatureKind::square, area) {}

  [[nodiscard]] Choice choose(const city::Place& place) const {
    Choice choice;
    if (place.kind >= PlaceKind::park) {
      choice.open_air = in_the_open(place);
      return choice;
    }
    const auto home = place.kind == PlaceKind::metro ? std::nullopt : obstacles_.buildings.at(place.at);
    const bool outdoors =
        place.kind == PlaceKind::metro || place.kind == PlaceKind::sight || place.kind == PlaceKind::station;
    if (home) choice.first = best_of(openings(std::span(&*home, 1), place.at));
    if (!choice.first && (home || !outdoors)) {
      const float reach_m = home || place.kind == PlaceKind::museum || has_grounds(place.kind) ? 35 : 8;
      choice.first = best_of(openings(buildings_near(place.at, reach_m), place.at));
    }
    if (!choice.first) choice.open_air = in_the_open(place);
    if (choice.first && place.kind == PlaceKind::museum) choice.second = second_door(*choice.first);
    if (is_great(place.kind) || has_grounds(place.kind)) choice.spare = street_door(place.at, home);
    if (choice.spare && choice.first && distance(choice.spare->at(), choice.first->at()) < kJambM) choice.spare.reset();
    return choice;
  }

 private:
  [[nodiscard]] std::vector<uint32_t> buildings_near(Vec2 at, float reach_m) const {
    std::vector<uint32_t> found;
    obstacles_.walls.near(geo::Box::around(at, reach_m), [&](const Segment& wall) {
      if (distance(at, nearest_on_segment(wall.a, wall.b, at)) < reach_m &&
          land_[wall.owner].kind == city::FeatureKind::building)
        found.push_back(wall.owner);
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

  /// For each wall of `buildings` that is not a party wall, the opening nearest to `near`.
  [[nodiscard]] std::vector<Opening> openings(std::span<const uint32_t> buildings, Vec2 near) const {
    std::vector<Opening> found;
    for (const uint32_t number : buildings) {
      size_t wall = 0;
      for (const geo::Line& ring : land_[number].rings) {
        for (size_t i = 0; i < ring.size(); ++i, ++wall) {
          const Vec2 run = ring[(i + 1) % ring.size()] - ring[i];
          Opening opening{ring[i], unit(run), length(run)};
          if (opening.wall_m < 2 * kJambM || land_[number].party_walls[wall] != 0) continue;
          opening.along_m = std::clamp(dot(near - ring[i], opening.forward), kJambM, opening.wall_m - kJambM);
          opening.cost_m = distance(opening.at(), near);
          found.push_back(opening);
        }
      }
    }
    return found;
  }

  /// The cost of getting from an opening to the street or the square that it faces, if it faces one.
  [[nodiscard]] std::optional<float> approach_m(const Opening& opening, bool public_only) const {
    constexpr float kFarthestStreetM = 28;
    const Vec2 from = opening.at() + opening.out() * 0.3F;
    const float clear_m = obstacles_.walls.ray(from, opening.out(), kFarthestStreetM);
    if (clear_m < 1.5F) return std::nullopt;
    const Vec2 to = from + opening.out() * clear_m;
    std::optional<float> least;
    streets_.near(geo::Box::spanning(from, to), [&](const Segment& street) {
      const auto share = meet(from, to, street.a, street.b);
      const StreetEdge& edge = graph_.edges[street.owner];
      if (!share || (public_only && (shyness_m(edge) > 0 || !has_carriageway(edge.kind)))) return;
      const float cost_m = 2 * std::max(0.0F, *share * clear_m - edge.full_width_m() / 2) + shyness_m(edge);
      least = std::min(cost_m, least.value_or(cost_m));
    });
    if (!public_only && least.value_or(3) > 2 && squares_.at(from + opening.out())) least = 2;
    // A monument may stand far back in its grounds.
    if (!least && clear_m >= kFarthestStreetM) least = public_only ? 1000 : 3 * kFarthestStreetM;
    return least && !obstacles_.buildings.at(from) ? least : std::nullopt;
  }

  [[nodiscard]] std::optional<Opening> best_of(std::vector<Opening> all, bool public_only = false) const {
    std::ranges::stable_sort(all, {}, &Opening::cost_m);
    std::optional<Opening> best;
    for (Opening& opening : all) {
      if (best && opening.cost_m >= best->cost_m) break;
      const auto approach = approach_m(opening, public_only);
      if (!approach) continue;
      opening.cost_m += *approach;
      if (!best || opening.cost_m < best->cost_m) best = opening;
    }
    return best;
  }

  /// A door on a public street, for a major building, because a palace's nearest wall often faces a closed court.
  [[nodiscard]] std::optional<Opening> street_door(Vec2 at, std::optional<uint32_t> home) const {
    std::vector<uint32_t> buildings = buildings_near(at, 90);
    std::erase_if(buildings,
                  [&](uint32_t number) { return number != home && !land_[number].is(city::Traits::kLandmark); });
    if (home && !std::ranges::binary_search(buildings, *home)) buildings.push_back(*home);
    return best_of(openings(buildings, at), true);
  }

  /// A second door in the same building: far enough from `first` for two queues, and near enough for both to be seen.
  [[nodiscard]] std::optional<Opening> second_door(const Opening& first) const {
    constexpr float kBestApartM = 26;
    const auto home = obstacles_.buildings.at(first.at() - first.out() * 0.5F);
    if (!home) return std::nullopt;
    std::vector<Opening> all;
    for (const float aside_m : {-kBestApartM, kBestApartM}) {
      for (Opening opening : openings(std::span(&*home, 1), first.at() + first.forward * aside_m)) {
        if (distance(opening.at(), first.at()) >= kDoorsApartM) all.push_back(opening);
      }
    }
    return best_of(std::move(all));
  }

  /// An open-air front that faces the nearest street. It moves to the street's edge, unless the place has a fixed
  /// position: a Métro entrance, a sight, a bench or the like, or anything on a square.
  [[nodiscard]] std::optional<Front> in_the_open(const city::Place& place) const {
    float least_m = 45;
    std::optional<Front> front;
    const bool fixed = place.kind == PlaceKind::metro || place.kind == PlaceKind::sight ||
                       place.kind >= PlaceKind::park || squares_.at(place.at);
    streets_.near(geo::Box::around(place.at, least_m), [&](const Segment& street) {
      const StreetEdge& edge = graph_.edges[street.owner];
      const Vec2 foot = nearest_on_segment(street.a, street.b, place.at);
      const float gap_m = distance(foot, place.at) - edge.full_width_m() / 2;
      const float cost_m = gap_m + shyness_m(edge);
      if (cost_m >= least_m) return;
      least_m = cost_m;
      const Vec2 across = right_of(unit(street.b - street.a));
      const Vec2 out = dot(across, foot - place.at) < 0 ? -across : across;
      front = Front{0, fixed || gap_m < 0 ? place.at : foot - out * (edge.full_width_m() / 2), out, false};
    });
    return front;
  }

  const StreetGraph& graph_;
  std::span<const city::Shape> land_;
  const Obstacles& obstacles_;
  SegmentLookup streets_;
  AreaLookup squares_;
};

/// Slides a door along its wall until it is clear of the others. Where the wall is full, places share a door.
Front make_room(uint32_t place, Opening opening, Claims& doors) {
  const float wanted_m = opening.along_m;
  for (const float aside_m : {0.0F, 1.3F, -1.3F, 2.6F, -2.6F, 4.0F, -4.0F, 6.0F, -6.0F, 0.0F}) {
    opening.along_m = std::clamp(wanted_m + aside_m, kJambM, opening.wall_m - kJambM);
    if (doors.is_free(opening.at(), Claims::kGreatestRadiusM)) break;
  }
  doors.add(opening.at(), Claims::kGreatestRadiusM);
  return {place, opening.at(), opening.out(), true};
}

/// How far along its wall a place's slots may go.
float spread_m(PlaceKind kind) {
  if (kind == PlaceKind::museum) return 18;
  if (kind == PlaceKind::bakery) return 13;
  return kind == PlaceKind::cafe || kind == PlaceKind::restaurant || kind == PlaceKind::theatre ? 9 : 2;
}

}  // namespace

std::vector<Front> find_fronts(std::span<const city::Place> places, const StreetGraph& graph,
                               std::span<const city::Shape> land, const Obstacles& obstacles, const geo::Box& area,
                               base::ThreadPool& pool) {
  const Frontage frontage(graph, land, obstacles, area);
  std::vector<Choice> choices(places.size());
  pool.for_each(places.size(), 256, [&](size_t place) { choices[place] = frontage.choose(places[place]); });
  Claims doors(area);
  std::vector<Front> fronts;
  for (uint32_t place = 0; place < places.size(); ++place) {
    const Choice& choice = choices[place];
    if (choice.first) fronts.push_back(make_room(place, *choice.first, doors));
    if (choice.second) fronts.push_back(make_room(place, *choice.second, doors));
    if (choice.open_air) fronts.push_back({place, choice.open_air->at, choice.open_air->out, false});
    if (choice.spare) fronts.emplace_back(make_room(place, *choice.spare, doors)).spare = true;
  }
  return fronts;
}

void open_fronts(std::span<const Front> fronts, std::span<const city::Place> places, const geo::Box& area,
                 std::vector<Vec2>& doors) {
  std::vector<Segment> spreads;
  for (const Front& front : fronts) {
    const Vec2 half = right_of(front.out) * spread_m(places[front.place].kind);
    if (front.walled) spreads.push_back({front.at - half, front.at + half});
  }
  const SegmentLookup lookup(std::move(spreads), area);
  std::erase_if(doors, [&](Vec2 door) {
    bool blocked = false;
    lookup.near(geo::Box::around(door, 1), [&](const Segment& spread) {
      blocked = blocked || distance(door, nearest_on_segment(spread.a, spread.b, door)) < 1;
    });
    return blocked;
  });
  for (const Front& front : fronts) {
    // Two marks, because a diagonal wall is thicker in the raster than one mark can open.
    if (front.walled) doors.insert(doors.end(), {front.at - front.out * 0.2F, front.at - front.out * 0.7F});
  }
}

}  // namespace parisians::bake
