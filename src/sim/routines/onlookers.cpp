// Routines: people who are out for a stroll stop at markets, buskers and weddings until their next trip is due.

#include "parisians/sim/routines/routines.hpp"

namespace parisians::sim {

bool Routines::is_taken(uint16_t spot) const {
  const uint32_t leader = spots_[spot].leader;
  return leader != kNobody && walkers_.companions_of(leader).members != 0 && outings_[leader].spot == spot;
}

/// Those who can walk to `at`, farthest first.
std::vector<uint32_t> Routines::idlers_near(geo::Vec2 at, float within_m) const {
  constexpr int kLeastStayS = 6 * geo::kMinuteS;
  constexpr int kLargestParty = 3;
  const auto entry = city_.walkways.entry_near(city_.ground, to_ground(city_.ground.frame(), at));
  const uint16_t component = entry ? city_.walkways.nodes[entry->from].component : 0;
  if (!entry && !city_.walkways.nodes.empty()) return {};
  std::vector<uint32_t> leaders = walkers_.leaders_in(geo::Box::around(at, within_m));
  std::erase_if(leaders, [&](uint32_t leader) {
    if (leader < walkers_.fixed() || walkers_.leaders()[leader].id < config::kMostFeatured) return true;
    const Outing& outing = outings_[leader];
    const people::Purpose purpose = outing.trip.purpose;
    const bool is_idle =
        purpose == people::Purpose::stroll || purpose == people::Purpose::sight || purpose == people::Purpose::park;
    return !is_idle || outing.trip.ends_in_ride || outing.shelters || outing.spot != kNoSpot ||
           outing.clock(outing.until_s) < clock_ + kLeastStayS ||
           walkers_.leaders()[leader].party_size > kLargestParty ||
           census_->sites().door_of(outing.trip.to).component != component;
  });
  std::ranges::sort(leaders, std::greater(), [&](uint32_t leader) {
    return std::pair(distance(to_map(city_.ground.frame(), walkers_.leaders()[leader].leg.to), at), leader);
  });
  return leaders;
}

void Routines::gather_onlookers(bool is_start) {
  uint16_t spot = 0;
  for (const people::Occasion& occasion : occasions_) {
    const bool is_on = !occasion.standing_room.empty() && occasion.is_on(clock_, weather_);
    std::optional<std::vector<uint32_t>> idlers;
    size_t wanted = is_start ? SIZE_MAX : 2;
    for (const auto end = static_cast<uint16_t>(spot + occasion.standing_room.size()); spot < end; ++spot) {
      Spot& place = spots_[spot];
      if (is_taken(spot) && !is_on) {
        Outing outing = outings_[place.leader];
        outing.spot = kNoSpot;
        redirect(place.leader, outing);
      }
      if (!is_on || wanted == 0 || is_taken(spot)) continue;
      if (!idlers) idlers = idlers_near(occasion.standing_room.front().at, is_start ? 600 : 320);
      if (idlers->empty()) continue;
      --wanted;
      place.leader = idlers->back();
      idlers->pop_back();
      Outing outing = outings_[place.leader];
      outing.spot = spot;
      if (!is_start) {
        redirect(place.leader, outing);
        continue;
      }
      const people::Household household = census_->household(walkers_.companions_of(place.leader).household);
      release(place.leader);
      const Point at = to_ground(city_.ground.frame(), place.pose.at);
      place.leader = admit(household, outing, at);
      walkers_.set_off(place.leader, geo::heading_of(place.pose.forward));
      walkers_.put(place.leader, at);
      errands_.start_at(place.leader, goal_of(outing, household.number), std::nullopt);
    }
  }
}

}  // namespace parisians::sim
