#include "parisians/sim/errands/errands.hpp"

#include "shunned_links.hpp"

namespace parisians::sim {

using Phase = Errand::Phase;

namespace {

constexpr int kMostSetbacks = 3;
/// What one walker's report adds to the length of a link.
constexpr uint32_t kDelayM = 4;
constexpr uint32_t kBlockageM = 60;

}  // namespace

Errands::Errands(const city::City& city, const config::WorldSettings& settings, const Residents& residents,
                 Walkers& walkers, TimeMs now, float terrace_share)
    : city_(city),
      settings_(settings.errand),
      roam_m_(settings.walk.roam_m),
      terrace_share_(terrace_share),
      walkers_(walkers),
      follower_(city.ground, city.walkways, walkers.wander()),
      venue_index_(city),
      journeys_(walkers.leaders().size(), [&city](geo::Vec2 at) { return city::kWalkable.has(city.ground.at(at)); }),
      script_(residents.itinerary, journeys_),
      own_stages_(static_cast<StageId>(journeys_.stage_count())),
      services_(city, journeys_, now),
      path_queue_(city.ground, city.walkways),
      congestion_(city.ground, city.walkways),
      errands_(walkers.leaders().size()),
      now_(now),
      hour_(settings.hour) {
  errands_.reserve(walkers.busiest());
  for (const auto& home : std::span(residents.homes).first(residents.census ? 0 : residents.homes.size()))
    has_home_.push_back(home.has_value());
  congestion_.set_least(delays_to_shun(city_.ground, city_.walkways, walkers.wander().allowed()));
  populate_venues();
}

void Errands::configure(const config::WorldSettings& settings) {
  settings_ = settings.errand;
  roam_m_ = settings.walk.roam_m;
  congestion_.set_least(delays_to_shun(city_.ground, city_.walkways, walkers_.wander().allowed()));
}

void Errands::set_terrace_share(float share) {
  constexpr uint32_t kLeavingS = 60;
  terrace_share_ = share;
  for (uint32_t leader = 0; leader < walkers_.fixed(); ++leader) {
    Errand& errand = errands_[leader];
    if (errand.arrived == 0 || errand.phase != Phase::closing || wait_of(leader) != Wait::seat || sits_outside(leader))
      continue;
    errand.began = WholeSeconds::of(now_);
    errand.planned_s = static_cast<uint16_t>(1 + walkers_[leader].random.below(kLeavingS));
  }
}

bool Errands::is_flaneur(uint32_t leader) const {
  if (own_stages_ > 0 && part_of(leader)) return false;
  return city_.venues.all.empty() || walkers_.leaders()[leader].party_size > Party::kMostFriends ||
         base::Random(leader).chance(settings_.flaneurs);
}

bool Errands::keeps_near_home(uint32_t leader) const {
  return leader < has_home_.size() && has_home_[leader] && !part_of(leader);
}

float Errands::home_range_m() const {
  constexpr double kBlockM = 150;
  return static_cast<float>(std::max(roam_m_ - kBlockM, roam_m_ / 2));
}

void Errands::step(std::span<const WalkerEvent> events, TimeMs now, double hour) {
  constexpr size_t kAhead = 4;
  now_ = now;
  hour_ = hour;
  for (size_t i = 0; i < events.size(); ++i) {
    const uint32_t soon = events[std::min(i + kAhead, events.size() - 1)].leader;
    walkers_.prefetch(soon);
    prefetch(soon);
    answer(events[i]);
  }
  pace_departures(static_cast<size_t>(std::ranges::count(events, WalkerEventKind::set_out, &WalkerEvent::kind)));
  script_.step(now, hour, journeys_);
  services_.step(now, settings_);
  for (const JourneyEvent& news : journeys_.tick()) on_journey_event(news);
  congestion_.fade();
}

/// The pathfinding budget for one tick, in nodes settled: about twice the steady-state demand. The search's heuristic
/// knows nothing of jams, so with a third of the links delayed a search settles nearly four times as many nodes.
int64_t Errands::search_budget() const {
  const double on_clear_streets = 300 + static_cast<double>(walkers_.busiest()) / 22;
  return static_cast<int64_t>(settings_.search_budget * on_clear_streets * (1 + 9 * congestion_.share_delayed()));
}

/// Adjusts `eagerness_` so that walkers set out no faster than routes can be found, and keep strolling meanwhile.
/// Rejecting the later requests of a tick instead would favour the north, where the leaders' indices are low.
void Errands::pace_departures(size_t departures) {
  constexpr float kKeenest = 0.9F;
  const float served = static_cast<float>(search_budget()) / PathQueue::kUsualWork;
  const bool is_behind =
      static_cast<float>(path_queue_.waiting()) > 50 + 10 * served || static_cast<float>(departures) > 10 + 3 * served;
  eagerness_ = std::clamp(eagerness_ * (is_behind ? 0.9F : 1.05F), 1e-4F, kKeenest);
}

void Errands::answer(const WalkerEvent& event) {
  const uint32_t leader = event.leader;
  switch (event.kind) {
    case WalkerEventKind::set_out:
      return has_goal(leader) ? resume(leader) : set_out(leader);
    case WalkerEventKind::arrive:
      arrive(leader);
      [[fallthrough]];
    case WalkerEventKind::report:
      if (errands_[leader].venue == Errand::kDirect) return;
      return journeys_.report(leader, to_map(city_.ground.frame(), walkers_[leader].leg.from));
    case WalkerEventKind::lost:
      return set_back(leader);
    case WalkerEventKind::go_on:
      return ask_for_route(leader, true);
    case WalkerEventKind::give_up:
      give_up(leader);
      if (!has_goal(leader) && !is_flaneur(leader)) set_out(leader);
      return;
    case WalkerEventKind::come_back:
      return come_back(leader);
    case WalkerEventKind::take_bearings:
      return take_bearings(leader);
    case WalkerEventKind::delayed:
      return congestion_.note(walkers_[leader].leg.to, walkers_[leader].leg.level, kDelayM);
    case WalkerEventKind::blocked:
      return find_another_way(leader);
    default:
      return;
  }
}

void Errands::on_journey_event(const JourneyEvent& news) {
  const uint32_t leader = news.agent;
  Errand& errand = errands_[leader];
  Walker& walker = walkers_[leader];
  const auto slot = journeys_.slot_of(leader);
  if (news.what == JourneyEvent::What::retargeted && !slot && errand.phase != Phase::closing) return;
  const bool is_own = errand.venue == Errand::kOwnJourney;
  // The waypoint at which a visitor chooses between a museum's two doors does not count as arrival.
  if (slot ||
      (news.what != JourneyEvent::What::retargeted && (is_own || journeys_.kind_of(news.stage) != StageKind::waypoint)))
    arrive(leader);
  if (!is_own) {
    const VenueServices::Service& service = services_[errand.venue];
    if (service.first != service.waits[0] && journeys_.stage_of(leader) == service.waits[1]) errand.door = 1;
  }
  errand.phase = news.what == JourneyEvent::What::removed ? Phase::entering : Phase::closing;
  if (news.what == JourneyEvent::What::moved_on) {
    stats_.served += journeys_.kind_of(news.stage) == StageKind::queue ? 1 : 0;
    if (errand.arrived != 0) errand.began = WholeSeconds::of(now_);
    const Point target = target_of(leader);
    const float away_m = follower_.metres(walker.leg.to, target);
    if (away_m > 20 || !follower_.sees_over_footways(walker, target, city::Level::top)) {
      if (is_own) errand = {};  // Each stage of a user-defined journey is a separate errand.
      ask_for_route(leader, true);
    }
  }
  // Each walker in a queue moves up a moment after the one in front.
  const bool moves_up = slot && journeys_.kind_of(news.stage) == StageKind::queue;
  const bool drifts_in = !slot && journeys_.kind_of(news.stage) == StageKind::waiting_set;
  walkers_.rouse(leader, now_ + (moves_up ? 700 + 550 * TimeMs{*slot} : (drifts_in ? walker.random.below(9000) : 0)));
}

void Errands::ask_for_route(uint32_t leader, bool urgent) {
  errands_[leader].phase = Phase::asking;
  errands_[leader].strays = 0;
  path_queue_.ask(leader, urgent);
}

void Errands::set_back(uint32_t leader) {
  ++errands_[leader].setbacks > kMostSetbacks ? give_up(leader) : ask_for_route(leader, true);
}

void Errands::find_another_way(uint32_t leader) {
  const Walker& walker = walkers_[leader];
  const Point at = walker.leg.to;
  const Point far =
      walker.leg.road == Leg::Road::to_kerb && walker.kerb_wait_ms > 0 ? walker.to_far_kerb.after(at) : at;
  congestion_.note(Leg{at, far}.middle(), walker.leg.level, kBlockageM);
  Errand& errand = errands_[leader];
  if (walker.activity != Activity::bound) return;
  if (errand.phase == Phase::routed) return set_back(leader);
  // There is no other way to a door, so whoever is kept from one for long goes elsewhere.
  const bool is_kept_from_door =
      errand.phase == Phase::closing && errand.arrived == 0 && errand.venue < Errand::kDirect;
  if (is_kept_from_door && !has_goal(leader) && ++errand.setbacks > kMostSetbacks) give_up(leader);
}

void Errands::find_routes(base::ThreadPool& pool) {
  const auto brief = [&](PathQueue::Search& search) {
    if (errands_[search.leader].phase != Phase::asking) return false;
    search.from = walkers_[search.leader].leg.to;
    search.level = walkers_[search.leader].leg.level;
    search.to = target_of(search.leader);
    if (has_goal(search.leader) && goals_[search.leader].shuns_opening_view) {
      const geo::Box view = people::Sites::opening_view_of(city_);
      search.toll = {to_ground(city_.ground.frame(), view.min), to_ground(city_.ground.frame(), view.max)};
    }
    search.toll.delays = congestion_.delays();
    // People mind a jam by different amounts. Otherwise all would leave one way for another at once, and jam that.
    search.toll.delay_cm = Toll::kDelayCm / 2 + base::Random(walkers_[search.leader].id).below(2 * Toll::kDelayCm);
    errands_[search.leader].phase = Phase::routed;
    return true;
  };
  for (const PathQueue::Search& found : path_queue_.step(search_budget(), brief, pool)) {
    Errand& errand = errands_[found.leader];
    if (!found.route) {
      give_up(found.leader);
      continue;
    }
    errand.route = *found.route;
    if (Leg& leg = walkers_[found.leader].leg; leg.road == Leg::Road::to_kerb)
      leg.road = Leg::Road::clear;  // The new route may not cross that road.
    if (errand.planned_s > 0 || errand.arrived != 0) continue;
    const Walker& walker = walkers_[found.leader];
    errand.began = WholeSeconds::of(walker.leg.end());
    errand.planned_s =
        static_cast<uint16_t>(std::clamp(geo::ceil_int(found.length_m / walkers_.wander().speed_of(walker)), 1, 20000));
  }
}

void Errands::arrive(uint32_t leader) {
  Errand& errand = errands_[leader];
  if (errand.arrived != 0) return;
  if (errand.planned_s > 0) {
    ++stats_.completed;
    stats_.late += WholeSeconds::of(now_).since(errand.began) > 2 * errand.planned_s ? 1 : 0;
  }
  errand.arrived = 1;
  errand.began = WholeSeconds::of(now_);
  if (has_goal(leader)) {
    goals_[leader].is_reached = true;
    errand.planned_s = UINT16_MAX;
    return;
  }
  const double stay_s = wait_of(leader) == Wait::seat ? settings_.sit_s : 50;
  errand.planned_s = static_cast<uint16_t>(stay_s * walkers_[leader].random.between(0.4F, 1.6F));
}

/// Ends the leader's errand. Also the normal end of a stay, for visitors who leave in their own time.
void Errands::give_up(uint32_t leader) {
  // After a failure the walker wanders for a while, because a new errand from the same spot would fail again.
  constexpr uint16_t kSulkS = 150;
  if (has_goal(leader)) return recover(leader);
  const bool failed = errands_[leader].arrived == 0 && errands_[leader].is_way_out == 0;
  stats_.abandoned += failed ? 1 : 0;
  errands_[leader].began = WholeSeconds::of(now_);
  errands_[leader].planned_s = failed ? kSulkS : 0;
  errands_[leader].phase = Phase::none;
  journeys_.leave(leader);
  walkers_[leader].activity = Activity::strolling;
}

Point Errands::target_of(uint32_t leader) const {
  // Converting to metres and back can move a point slightly, even into a wall, so snap to the exact slot or doorstep.
  const Errand& errand = errands_[leader];
  if (errand.venue == Errand::kDirect) return goals_[leader].door.step;
  const Point target = to_ground(city_.ground.frame(), journeys_.target_of(leader));
  if (errand.venue == Errand::kOwnJourney) return target;
  const auto is_same = [&](Point exact) { return std::abs(exact.x - target.x) + std::abs(exact.y - target.y) < 8; };
  const city::Door& door = door_of(leader);
  for (const city::Slot& slot : city_.venues.slots_of(door)) {
    if (is_same(slot.at)) return slot.at;
  }
  return is_same(door.step) ? door.step : target;
}

Wait Errands::wait_of(uint32_t leader) const {
  if (errands_[leader].venue == Errand::kDirect) return Wait::none;
  if (errands_[leader].venue != Errand::kOwnJourney) return services_[errands_[leader].venue].wait;
  const auto stage = journeys_.stage_of(leader);
  return stage && journeys_.kind_of(*stage) == StageKind::queue ? Wait::queue : Wait::gather;
}

const city::Door& Errands::door_of(uint32_t leader) const {
  const Errand& errand = errands_[leader];
  if (errand.venue == Errand::kDirect) return goals_[leader].door;
  return city_.venues.doors[city_.venues.all[errand.venue].first_door + errand.door];
}

uint64_t Errands::hash() const {
  uint64_t hash = base::mix(journeys_.hash(), path_queue_.work());
  for (const Errand& errand : errands_)
    hash = base::mix(
        hash, uint64_t{errand.venue} << 32U | uint64_t{errand.planned_s} << 8U | static_cast<uint8_t>(errand.phase));
  return hash;
}

}  // namespace parisians::sim
