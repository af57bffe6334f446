#include "parisians/sim/errands/errands.hpp"

namespace parisians::sim {

using Phase = Errand::Phase;

namespace {

constexpr int kMostSetbacks = 3;

}  // namespace

Errands::Errands(const city::City& city, config::Settings settings, const messages::Itinerary& itinerary,
                 Walkers& walkers, TimeMs now)
    : city_(city),
      settings_(std::move(settings)),
      walkers_(walkers),
      guide_(city.ground, city.walkways, walkers.manner()),
      directory_(city),
      journeys_(walkers.lookers().size(), [&city](geo::Vec2 at) { return city::kWalkable.has(city.ground.at(at)); }),
      script_(itinerary, journeys_),
      own_stages_(static_cast<StageId>(journeys_.stage_count())),
      businesses_(city, journeys_, now),
      searches_(city.ground, city.walkways),
      errands_(walkers.lookers().size()),
      now_(now),
      hour_(settings_.hour) {
  begin_in_full_swing();
}

bool Errands::is_flaneur(uint32_t looker) const {
  if (own_stages_ > 0 && script_.part_of(looker)) return false;
  return city_.venues.all.empty() || walkers_.lookers()[looker].party_size > Party::kMostFriends ||
         base::Random(looker).chance(settings_.errand_flaneurs);
}

void Errands::step(std::span<const Caller> callers, TimeMs now, double hour) {
  constexpr size_t kAhead = 4;
  now_ = now;
  hour_ = hour;
  for (size_t i = 0; i < callers.size(); ++i) {
    const uint32_t soon = callers[std::min(i + kAhead, callers.size() - 1)].looker;
    walkers_.fetch(soon);
    fetch(soon);
    answer(callers[i]);
  }
  pace_departures(static_cast<size_t>(std::ranges::count(callers, Call::set_out, &Caller::call)));
  script_.step(now, hour, journeys_);
  businesses_.step(now, settings_);
  for (const JourneyNews& news : journeys_.tick()) hear(news);
  search();
}

/// In nodes. It is about twice what the crowd asks for once it has settled, up to a ceiling.
int64_t Errands::search_budget() const {
  return static_cast<int64_t>(settings_.errand_search_budget *
                              (300 + std::min(static_cast<double>(errands_.size()) / 22, 9000.0)));
}

/// People set out no faster than routes can be found for them, and stroll on meanwhile. Turning the later callers away
/// would favour the north, where the numbers are low.
void Errands::pace_departures(size_t departures) {
  constexpr float kKeenest = 0.9F;
  const float served = static_cast<float>(search_budget()) / Searches::kUsualWork;
  const bool is_behind =
      static_cast<float>(searches_.waiting()) > 50 + 10 * served || static_cast<float>(departures) > 10 + 3 * served;
  eagerness_ = std::clamp(eagerness_ * (is_behind ? 0.9F : 1.05F), 1e-4F, kKeenest);
}

void Errands::answer(const Caller& caller) {
  const uint32_t looker = caller.looker;
  switch (caller.call) {
    case Call::set_out:
      return set_out(looker);
    case Call::arrive:
      arrive(looker);
      [[fallthrough]];
    case Call::report:
      return journeys_.report(looker, to_map(city_.ground.frame(), walkers_[looker].leg.from));
    case Call::lost:
      return ++errands_[looker].setbacks > kMostSetbacks ? give_up(looker) : ask_for_route(looker, true);
    case Call::go_on:
      return ask_for_route(looker, true);
    case Call::give_up:
      give_up(looker);
      return set_out(looker);
    case Call::come_back:
      return come_back(looker);
    default:
      return;
  }
}

void Errands::hear(const JourneyNews& news) {
  const uint32_t looker = news.agent;
  Errand& errand = errands_[looker];
  Walker& walker = walkers_[looker];
  const auto slot = journeys_.slot_of(looker);
  if (news.what == JourneyNews::What::retargeted && !slot && errand.phase != Phase::closing) return;
  const bool is_own = errand.venue == Errand::kOwnJourney;
  // The spot where a museum's door is chosen is not the goal.
  if (slot ||
      (news.what != JourneyNews::What::retargeted && (is_own || journeys_.kind_of(news.stage) != StageKind::waypoint)))
    arrive(looker);
  if (!is_own) {
    const Businesses::Business& business = businesses_[errand.venue];
    if (business.first != business.waits[0] && journeys_.stage_of(looker) == business.waits[1]) errand.door = 1;
  }
  errand.phase = news.what == JourneyNews::What::removed ? Phase::entering : Phase::closing;
  if (news.what == JourneyNews::What::moved_on) {
    figures_.served += journeys_.kind_of(news.stage) == StageKind::queue ? 1 : 0;
    if (errand.arrived != 0) errand.began = Second::of(now_);
    const Point target = target_of(looker);
    const float away_m = guide_.metres(walker.leg.to, target);
    if (away_m > 20 || !guide_.sees_over_footways(walker, target, city::Level::top)) {
      if (is_own) errand = {};  // Each stage of a user's journey is an errand in its own right.
      ask_for_route(looker, true);
    }
  }
  // Each in a queue moves up a moment after the one before.
  const bool moves_up = slot && journeys_.kind_of(news.stage) == StageKind::queue;
  const bool drifts_in = !slot && journeys_.kind_of(news.stage) == StageKind::waiting_set;
  walkers_.rouse(looker, now_ + (moves_up ? 700 + 550 * TimeMs{*slot} : (drifts_in ? walker.random.below(9000) : 0)));
}

void Errands::ask_for_route(uint32_t looker, bool urgent) {
  errands_[looker].phase = Phase::asking;
  errands_[looker].strays = 0;
  searches_.ask(looker, urgent);
}

void Errands::search() {
  const auto brief = [&](Searches::Search& search) {
    if (errands_[search.looker].phase != Phase::asking) return false;
    search.from = walkers_[search.looker].leg.to;
    search.level = walkers_[search.looker].leg.level;
    search.to = target_of(search.looker);
    errands_[search.looker].phase = Phase::routed;
    return true;
  };
  for (const Searches::Search& found : searches_.step(search_budget(), brief)) {
    Errand& errand = errands_[found.looker];
    if (!found.route) {
      give_up(found.looker);
      continue;
    }
    errand.route = *found.route;
    if (Leg& leg = walkers_[found.looker].leg; leg.road == Leg::Road::to_kerb)
      leg.road = Leg::Road::clear;  // It may not lead over that road.
    if (errand.planned_s > 0 || errand.arrived != 0) continue;
    const Walker& walker = walkers_[found.looker];
    errand.began = Second::of(walker.leg.end());
    errand.planned_s =
        static_cast<uint16_t>(std::clamp(geo::ceil_int(found.length_m / walkers_.manner().speed_of(walker)), 1, 20000));
  }
}

void Errands::arrive(uint32_t looker) {
  Errand& errand = errands_[looker];
  if (errand.arrived != 0) return;
  if (errand.planned_s > 0) {
    ++figures_.completed;
    figures_.late += Second::of(now_).since(errand.began) > 2 * errand.planned_s ? 1 : 0;
  }
  errand.arrived = 1;
  errand.began = Second::of(now_);
  const double stay_s = wait_of(looker) == Wait::seat ? settings_.errand_sit_s : 50;
  errand.planned_s = static_cast<uint16_t>(stay_s * walkers_[looker].random.between(0.4F, 1.6F));
}

/// Also how a stay ends, for those who leave in their own time.
void Errands::give_up(uint32_t looker) {
  // After a failure they wander for a while, or from the same nook they would only fail again.
  constexpr uint16_t kSulkS = 150;
  const bool failed = errands_[looker].arrived == 0;
  figures_.abandoned += failed ? 1 : 0;
  errands_[looker].began = Second::of(now_);
  errands_[looker].planned_s = failed ? kSulkS : 0;
  errands_[looker].phase = Phase::none;
  journeys_.leave(looker);
  walkers_[looker].activity = Activity::strolling;
}

Point Errands::target_of(uint32_t looker) const {
  // Through metres and back, a point may move by a hair, and that may be into a wall.
  const Errand& errand = errands_[looker];
  const Point target = to_ground(city_.ground.frame(), journeys_.target_of(looker));
  if (errand.venue == Errand::kOwnJourney) return target;
  const auto is_same = [&](Point exact) { return std::abs(exact.x - target.x) + std::abs(exact.y - target.y) < 8; };
  const city::Door& door = door_of(errand);
  for (const city::Slot& slot : city_.venues.slots_of(door)) {
    if (is_same(slot.at)) return slot.at;
  }
  return is_same(door.step) ? door.step : target;
}

Wait Errands::wait_of(uint32_t looker) const {
  if (errands_[looker].venue != Errand::kOwnJourney) return businesses_[errands_[looker].venue].wait;
  const auto stage = journeys_.stage_of(looker);
  return stage && journeys_.kind_of(*stage) == StageKind::queue ? Wait::queue : Wait::gather;
}

const city::Door& Errands::door_of(const Errand& errand) const {
  return city_.venues.doors[city_.venues.all[errand.venue].first_door + errand.door];
}

uint64_t Errands::hash() const {
  uint64_t hash = base::mix(journeys_.hash(), searches_.work());
  for (const Errand& errand : errands_)
    hash = base::mix(
        hash, uint64_t{errand.venue} << 32U | uint64_t{errand.planned_s} << 8U | static_cast<uint8_t>(errand.phase));
  return hash;
}

}  // namespace parisians::sim
