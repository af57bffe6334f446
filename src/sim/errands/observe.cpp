#include "parisians/sim/errands/errands.hpp"

namespace parisians::sim {

using messages::ErrandView;
using Phase = Errand::Phase;

std::vector<geo::Vec2> Errands::route_of(uint32_t leader, TimeMs time) const {
  const Errand& errand = errands_[leader];
  if (walkers_.leaders()[leader].activity != Activity::bound ||
      (errand.phase != Phase::routed && errand.phase != Phase::closing))
    return {};
  const city::GroundFrame& frame = city_.ground.frame();
  const Leg& leg = walkers_.leaders()[leader].leg;
  std::vector<geo::Vec2> line{to_map(frame, leg.at(time)), to_map(frame, leg.to)};
  if (errand.phase == Phase::routed) {
    Route route = errand.route;
    line.push_back(to_map(frame, route.mark(city_.walkways)));
    while (!route.is_over()) {
      route.follow_link(city_.walkways, 600);
      line.push_back(to_map(frame, route.mark(city_.walkways)));
    }
    if (route.was_cut()) return line;
  }
  line.push_back(errand.venue == Errand::kDirect ? to_map(frame, target_of(leader)) : journeys_.target_of(leader));
  return line;
}

ErrandView Errands::view_of(uint32_t leader, TimeMs time) const {
  const Errand& errand = errands_[leader];
  ErrandView view{.route = route_of(leader, time)};
  if (errand.arrived != 0) view.phase = ErrandView::Phase::waiting;
  if (errand.phase >= Phase::entering) view.phase = ErrandView::Phase::inside;
  if (errand.venue >= Errand::kDirect) {
    if (const auto stage = journeys_.stage_of(leader)) view.name = script_.name_of(*stage);
    return view;
  }
  const city::Place& place = city_.places.all[city_.venues.all[errand.venue].place];
  view.purpose = profile_of(place.kind).purpose;
  view.name = city_.places.name(place);
  return view;
}

void Errands::observe_stages(const geo::Box& box, messages::Snapshot& snapshot) const {
  for (StageId stage = 0; stage < journeys_.stage_count(); ++stage) {
    const geo::LineView points = journeys_.points_of(stage);
    if (!box.contains(points.front()) && !box.contains(points.back())) continue;
    snapshot.stages.push_back(
        {.kind = static_cast<messages::StageView::Kind>(journeys_.kind_of(stage)),
         .points = {points.begin(), points.end()},
         .distance_m = journeys_.kind_of(stage) == StageKind::waypoint ? journeys_.distance_m(stage) : 0,
         .active = journeys_.is_active(stage),
         .waiting = journeys_.waiting(stage),
         .targeting = journeys_.targeting(stage),
         .name = std::string(script_.name_of(stage))});
  }
}

/// Companions are placed round their leader's table, or beside the leader. A dog goes on as it was.
void Errands::add_stance(messages::WalkerView& walker, TimeMs time) const {
  if (walker.build == messages::Build::dog || walker.waypoint_count == 0) return;
  const uint32_t leader = walker.party_index;
  const Walker& first = walkers_.leaders()[leader];
  const Errand& errand = errands_[leader];
  // Drop the track of a walker inside a shop, whose footprints would be drawn over its sign.
  if (first.activity == Activity::staying && errand.phase == Phase::inside && errand.venue != Errand::kOwnJourney &&
      first.leg.to == door_of(leader).inside)
    walker.waypoint_count = 0;
  const auto slot = first.activity == Activity::bound ? journeys_.slot_of(leader) : std::nullopt;
  if (!slot || follower_.metres(first.leg.at(time), target_of(leader)) > 1.3F) return;
  const bool sits = wait_of(leader) == Wait::seat;
  walker.stance = sits ? messages::Stance::seated : messages::Stance::queuing;
  const city::GroundFrame& frame = city_.ground.frame();
  const uint32_t rank = walker.rank;
  walker.at = to_map(frame, first.leg.at(time));
  walker.facing = geo::direction(first.heading);
  if (rank == 0) return;
  const auto spots = sits ? city_.venues.slots_of(door_of(leader)) : std::span<const city::Slot>();
  if (2 * size_t{*slot} + 1 >= spots.size()) {
    const Point here = first.leg.at(time);
    const geo::Vec2 right = right_of(walker.facing);
    const Point beside = to_ground(frame, walker.at + right * 1.6F);
    walker.at += right * (static_cast<float>(rank) *
                          (is_clear(city_.ground, city::Level::top, here, beside, city::kFootways) ? 1.0F : -1.0F));
    return;
  }
  const city::Slot& partner = spots[2 * size_t{*slot} + 1];
  const geo::Vec2 across = to_map(frame, partner.at) - walker.at;
  const geo::Vec2 out = right_of(unit(across)) * (rank == 2 ? 1.0F : -1.0F);
  walker.at += rank == 1 ? across : across * 0.5F + out * 0.8F;
  walker.facing = rank == 1 ? geo::direction(partner.facing) : -out;
}

void Errands::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  constexpr size_t kMostRoutes = 150;
  for (messages::WalkerView& walker : snapshot.walkers) add_stance(walker, query.time_ms);
  if (snapshot.chosen && snapshot.chosen->waypoint_count > 0) {
    add_stance(*snapshot.chosen, query.time_ms);
    const uint32_t leader = snapshot.chosen->party_index;
    const Walker& walker = walkers_.leaders()[leader];
    const bool is_at_venue = errands_[leader].phase == Phase::inside && !is_outdoors(walker.activity) &&
                             (walker.activity == Activity::away || errands_[leader].venue == Errand::kOwnJourney ||
                              follower_.metres(walker.leg.to, door_of(leader).inside) < 5);
    if (walker.activity == Activity::bound || is_at_venue) snapshot.errand = view_of(leader, query.time_ms);
  }
  if (!query.routes) return;
  observe_stages(query.box, snapshot);
  for (const messages::WalkerView& walker : snapshot.walkers) {
    if (snapshot.routes.size() == kMostRoutes) break;
    if (walker.id != walker.leader) continue;
    if (auto line = route_of(walker.party_index, query.time_ms); !line.empty())
      snapshot.routes.push_back(std::move(line));
  }
}

}  // namespace parisians::sim
