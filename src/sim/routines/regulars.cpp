// Routines: the regulars make room in the opening view when others fill it, and come back when they have gone.

#include "parisians/sim/routines/routines.hpp"

namespace parisians::sim {

using people::SiteKind;

bool Routines::is_on_promenade(uint32_t leader) const {
  return leader >= walkers_.fixed() && census_->sites().kind_of(outings_[leader].trip.to) == SiteKind::promenade;
}

/// The opening view is apt to lie between famous sights, and all their visitors would be too many to tell apart.
bool Routines::shuns_opening_view(const people::Household& household) {
  return household.are_visitors() && household.key % 6 != 0;
}

/// The regulars who should change sides of the view's edge, nearest to it first, each with their new outing. Passers-by
/// come in bursts that no plan foresees, such as a school's, so they are counted.
std::vector<std::pair<uint32_t, Routines::Outing>> Routines::regulars_to_move(bool is_start) const {
  constexpr int kTolerance = 4;
  // More than these would crowd the side streets, so the rest go indoors.
  constexpr size_t kMostAside = 26;
  constexpr float kSideStreetsM = 130;
  constexpr float kForesightM = 25;
  constexpr uint16_t kRoamM = 30;
  const people::Sites& sites = census_->sites();
  const geo::Box view = people::Sites::opening_view_of(city_);
  const auto place_of = [&](uint32_t leader) {
    return to_map(city_.ground.frame(), walkers_.leaders()[leader].leg.to);
  };
  const auto time_s = static_cast<int>(clock_ - geo::midnight_of(geo::day_of(clock_)));
  const int target = geo::round_int(people::Census::opening_crowd(time_s) * (1 - staying_in_ / 2));
  int surplus = -target;
  int surplus_now = -target;
  std::vector<uint32_t> on_promenade;
  std::vector<uint32_t> aside;
  for (const uint32_t leader : walkers_.leaders_in(view.grown(kSideStreetsM))) {
    const bool is_aside =
        leader >= walkers_.fixed() && sites.kind_of(outings_[leader].trip.to) == SiteKind::side_street;
    if (is_aside || is_on_promenade(leader)) (is_aside ? aside : on_promenade).push_back(leader);
    // People count where they will soon be: regulars where they are bound, and others a little further on.
    const Walker& walker = walkers_.leaders()[leader];
    const geo::Vec2 soon =
        place_of(leader) + geo::direction(walker.heading) * (walker.leg.from == walker.leg.to ? 0 : kForesightM);
    if (is_on_promenade(leader) || (!is_aside && view.contains(soon))) surplus += walker.party_size;
    if (view.contains(place_of(leader))) surplus_now += walker.party_size;
  }
  // That is too slow an answer to a burst, so what is seen now counts as well once it is far off.
  surplus += surplus_now - std::clamp(surplus_now, -2 * kTolerance, 2 * kTolerance);
  if (is_start) surplus = surplus_now;
  const bool is_too_full = surplus > 0;
  std::vector<uint32_t>& movers = is_too_full ? on_promenade : aside;
  std::ranges::sort(movers, {}, [&](uint32_t leader) {
    const geo::Vec2 off = place_of(leader) - view.centre();
    const float beyond_m = std::max(std::abs(off.x) - view.size().x / 2, std::abs(off.y) - view.size().y / 2);
    return std::pair(is_too_full ? -beyond_m : beyond_m, leader);
  });
  std::vector<std::pair<uint32_t, Outing>> moves;
  int wanted = std::abs(surplus) > kTolerance ? std::abs(surplus) : 0;
  // They leave a few at a time, or a burst would have passed by the time that they had all gone.
  if (is_too_full && !is_start) wanted = std::min(wanted, std::max(1, surplus_now / kTolerance - 1));
  for (auto leader = movers.begin(); leader != movers.end() && wanted > 0; ++leader) {
    base::Random random(walkers_.leaders()[*leader].id, static_cast<uint64_t>(now_));
    Outing outing = outings_[*leader];
    if (outing.spot != kNoSpot) continue;
    outing.shelters = is_too_full && aside.size() + moves.size() >= kMostAside;
    const SiteKind elsewhere = outing.shelters ? SiteKind::house : SiteKind::side_street;
    const auto site = sites.near(is_too_full ? elsewhere : SiteKind::promenade, place_of(*leader), random);
    if (!site || site->component != sites[outing.trip.to].component || outing.trip.ends_in_ride) continue;
    outing.trip.to = site->id;
    outing.trip.roam_m = kRoamM;
    moves.emplace_back(*leader, outing);
    wanted -= walkers_.leaders()[*leader].party_size;
  }
  return moves;
}

void Routines::steer_regulars() {
  for (const auto& [leader, outing] : regulars_to_move(false)) redirect(leader, outing);
}

/// As `steer_regulars`, but at a start, when they can be put there at once.
void Routines::place_regulars() {
  for (const auto& [leader, outing] : regulars_to_move(true)) {
    Start start{census_->household(walkers_.companions_of(leader).household), outing, {}, 0, true};
    place(start);
    release(leader);
    begin(start);
  }
}

}  // namespace parisians::sim
