// Errands: how walkers choose where to go.

#include "parisians/sim/errands/errands.hpp"

namespace parisians::sim {

using geo::Vec2;

/// Each venue has a fixed random popularity, and a busy venue attracts more visitors, until its pressure reaches
/// `most_pressure`.
float Errands::appeal(uint32_t venue, float most_pressure) const {
  const float pressure = services_.pressure(venue);
  if (pressure >= most_pressure) return 0;
  const bool has_slots = city_.venues.doors[city_.venues.all[venue].first_door].slot_count > 0;
  // Favour the venues in the opening view, which is the view seen most.
  const bool is_central = distance(venue_index_.place_of(venue), city_.about.home_m) < 160 && has_slots;
  return (is_central ? 6 : base::Random(venue).between(0.5F, 1)) * (has_slots ? 1.5F + std::min(pressure, 0.6F) : 1);
}

void Errands::send(uint32_t leader, uint32_t venue) {
  const VenueServices::Service& service = services_.open(venue, now_);
  journeys_.enter(leader, service.journey, service.first);
  errands_[leader] = {.venue = venue};
  walkers_[leader].activity = Activity::bound;
}

void Errands::set_out(uint32_t leader) {
  Walker& walker = walkers_[leader];
  const Errand& last = errands_[leader];
  if (last.phase == Errand::Phase::none && last.planned_s > 0 &&
      WholeSeconds::of(now_).since(last.began) < last.planned_s)
    return;
  if (const auto part = part_of(leader)) {
    journeys_.enter(leader, part->journey, part->first);
    errands_[leader] = {};
    walker.activity = Activity::bound;
    return ask_for_route(leader, true);
  }
  const auto kind = venue_index_.pick_kind(hour_, walker.random);
  if (!kind || (keeps_near_home(leader) && profile_of(*kind).rides)) return;
  if (profile_of(*kind).wait == Wait::seat && !sits_outside(leader)) return;
  // Carry on in the same direction, or head back toward home if far from it: that keeps the crowd where it began.
  const Vec2 here = to_map(city_.ground.frame(), walker.leg.to);
  const Vec2 to_home = to_map(city_.ground.frame(), walker.home.point()) - here;
  const geo::Heading onward =
      last.arrived != 0 && last.route.exists() ? last.route.heading(city_.walkways) : walker.heading;
  const geo::Heading ahead = length(to_home) > 1.5 * roam_m_ ? geo::heading_of(to_home) : onward;
  const int aside = static_cast<int>(walker.random.below(geo::kHalfTurn * 2 / 3)) - geo::kHalfTurn / 3;
  const Vec2 size = city_.about.extent.half_m;
  // A first errand is shortened, as if the walker had already come part of the way.
  const float share_left = last.venue == Errand::kOwnJourney ? walker.random.between(0.15F, 1) : 1;
  const float range_m = keeps_near_home(leader) ? home_range_m() : std::numeric_limits<float>::max();
  const float reach_m =
      share_left * std::min({static_cast<float>(settings_.reach_m), std::max(size.x, size.y), range_m / 1.5F});
  const Vec2 toward = (keeps_near_home(leader) ? here + to_home : here) +
                      geo::direction(geo::turned(ahead, aside)) * (reach_m * walker.random.between(0.5F, 1.3F));
  // Most of the walkers bound for a venue are still on their way, so it can accept more than it has slots.
  const float most_pressure = profile_of(*kind).wait == Wait::queue ? 3.5F : 1.4F;
  const auto component = venue_index_.component_at(walker.leg.to, walker.leg.level);
  const auto venue =
      venue_index_.pick(*kind, toward, std::max(60.0F, reach_m * 0.35F), walker.random, [&](uint32_t candidate) {
        if (distance(venue_index_.place_of(candidate), here) < reach_m / 4 ||
            distance(venue_index_.place_of(candidate), here + to_home) > range_m)
          return 0.0F;
        return component && venue_index_.component_of(candidate) != component ? 0 : appeal(candidate, most_pressure);
      });
  if (!venue) return;
  send(leader, *venue);
  ask_for_route(leader, false);
}

/// A look sees only a few metres, so it may never find the one way out of a courtyard, an island or a ring. A flâneur
/// who has long kept to one place therefore sets out for a venue, and `travel` ends that errand once it has led them
/// away.
void Errands::take_bearings(uint32_t leader) {
  constexpr float kCircleM = 85;
  constexpr int kLongestS = 240;
  Errand& errand = errands_[leader];
  const Point here = walkers_[leader].leg.to;
  if (follower_.metres(here, errand.circled.point()) > kCircleM) {
    errand.circled = Home::of(here);
    errand.began = WholeSeconds::of(now_);
  } else if (WholeSeconds::of(now_).since(errand.began) > kLongestS && !keeps_near_home(leader)) {
    // A venue is sought ahead, so each side is tried. After four turns the heading is as it was.
    for (int side = 0; side < 4; ++side) {
      if (errand.phase != Errand::Phase::asking) set_out(leader);
      walkers_[leader].heading = geo::turned(walkers_[leader].heading, geo::kQuarterTurn);
    }
    errand.is_way_out = errand.phase == Errand::Phase::asking ? 1 : 0;
  }
}

void Errands::populate_venues() {
  // Caps for a large population: any more walkers would only find every venue full, or wait for a route.
  constexpr size_t kMostSeated = 30000;
  constexpr size_t kMostSent = 1200;
  const double share_seated = std::min(0.5, kMostSeated / (static_cast<double>(errands_.size()) + 1));
  std::vector<std::pair<float, uint32_t>> free;
  free.reserve(errands_.size());
  for (uint32_t leader = 0; leader < errands_.size(); ++leader) {
    if (is_flaneur(leader)) continue;
    Walker& walker = walkers_[leader];
    const bool is_resident = leader < walkers_.residents();
    if (!is_resident && walker.random.chance(share_seated)) begin_at_venue(leader);
    if (is_wandering(walker.activity))
      free.emplace_back(is_resident ? 0 : distance(to_map(city_.ground.frame(), walker.leg.to), city_.about.home_m),
                        leader);
  }
  eagerness_ = std::min(0.9F, kMostSent / (static_cast<float>(free.size()) + 1));
  // Walkers set out only after the seating, or those on their way would make every venue seem full. Residents and
  // walkers in the opening view get their routes first.
  const auto last = free.begin() + static_cast<std::ptrdiff_t>(std::min(free.size(), kMostSent + walkers_.residents()));
  std::partial_sort(free.begin(), last, free.end());
  std::for_each(free.begin(), last, [&](const auto& one) { set_out(one.second); });
}

void Errands::begin_at_venue(uint32_t leader) {
  Walker& walker = walkers_[leader];
  const auto kind = venue_index_.pick_kind(hour_, walker.random);
  if (part_of(leader) || !kind) return;
  const VenueProfile& profile = profile_of(*kind);
  if ((profile.wait == Wait::none && !profile.rides) || (profile.wait == Wait::seat && !sits_outside(leader))) return;
  const auto venue = venue_index_.pick(*kind, to_map(city_.ground.frame(), walker.leg.to), 260, walker.random,
                                       [&](uint32_t candidate) { return appeal(candidate, 0.6F); });
  if (!venue) return;
  if (profile.rides) {
    errands_[leader] = {.venue = *venue, .phase = Errand::Phase::inside};
    walker.activity = Activity::away;
    walker.stay_left_ms = walker.random.below(160000);
    return;
  }
  if (begin_in_slot(leader, *venue, 3))
    errands_[leader].planned_s = static_cast<uint16_t>(30 + walker.random.below(errands_[leader].planned_s));
}

/// Puts a leader in a venue's next slot, unless `most_taken` quarters of them are taken already.
bool Errands::begin_in_slot(uint32_t leader, uint32_t venue, size_t most_taken) {
  const VenueServices::Service& service = services_.open(venue, now_);
  const uint8_t door = service.first != service.waits[0] ? leader % 2 : 0;
  const auto slots = city_.venues.slots_of(city_.venues.doors_of(city_.venues.all[venue])[door]);
  const size_t ahead = journeys_.waiting(service.waits[door]) * spots_to_a_slot(service.wait);
  if (ahead >= slots.size() * most_taken / 4) return false;
  send(leader, venue);
  journeys_.enter(leader, service.journey, service.waits[door]);
  errands_[leader].door = door;
  errands_[leader].phase = Errand::Phase::closing;
  walkers_[leader].heading = slots[ahead].facing;
  walkers_.put(leader, slots[ahead].at);
  answer({leader, WalkerEventKind::arrive});
  journeys_.tick();  // So that the next walker finds this slot taken.
  return true;
}

/// Returns a walker to the map: from the Métro or a train at another station, or at the exit of a user-defined journey.
void Errands::come_back(uint32_t leader) {
  Walker& walker = walkers_[leader];
  const uint32_t went_down = errands_[leader].venue;
  if (went_down == Errand::kOwnJourney) {
    walkers_.put(leader, walker.leg.to);
    walkers_.rouse(leader, now_);
    return set_out(leader);
  }
  const Vec2 home = to_map(city_.ground.frame(), walker.home.point());
  const auto name_of = [&](uint32_t venue) {
    return city_.places.name(city_.places.all[city_.venues.all[venue].place]);
  };
  std::optional<uint32_t> station;
  for (int within_m = 400; !station && within_m < 20000; within_m *= 2) {
    station = venue_index_.pick(
        venue_index_.kind_of(went_down), home, static_cast<float>(within_m), walker.random, [&](uint32_t candidate) {
          const bool is_same = distance(venue_index_.place_of(candidate), venue_index_.place_of(went_down)) < 120 ||
                               (!name_of(candidate).empty() && name_of(candidate) == name_of(went_down));
          return is_same ? 0 : appeal(candidate, std::numeric_limits<float>::max());
        });
  }
  errands_[leader] = {.venue = station.value_or(went_down), .phase = Errand::Phase::inside};
  const city::Door& door = door_of(leader);
  walkers_.put(leader, door.inside);
  walker.activity = Activity::staying;
  walker.from_threshold = Offset::between(door.step, door.inside);
  walkers_.rouse(leader, now_);
}

}  // namespace parisians::sim
