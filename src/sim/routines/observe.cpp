// Routines: where someone is, and what is worth watching.

#include "parisians/sim/routines/routines.hpp"

namespace parisians::sim {

using messages::Happening;
using messages::WalkerView;
using people::Household;
using people::Purpose;

std::optional<uint32_t> Routines::leader_of(uint32_t id) const {
  const auto number = census_->household_of(id);
  if (!number || progress_[*number].first_party == kNobody) return std::nullopt;
  return party_with(*number, people::only(census_->household(*number).rank_of(id).value_or(0)));
}

/// The last trip that a member has begun today.
std::optional<Routines::Outing> Routines::last_outing(const Household& household, int rank) const {
  const Progress& progress = progress_[household.number];
  const size_t begun = progress.begun[static_cast<size_t>(rank)];
  if (begun == 0) return std::nullopt;
  people::DayPlan plan;
  plan_day(*census_, household, progress.day, plan);
  return outing_of(plan, begun - 1, progress.day);
}

std::optional<WalkerView> Routines::view_of(uint32_t id, TimeMs time, float spread_m) const {
  const auto number = census_->household_of(id);
  if (!number) return std::nullopt;
  const Household household = census_->household(*number);
  const int rank = household.rank_of(id).value_or(0);
  if (const auto leader = party_with(*number, people::only(rank))) {
    const auto before = static_cast<people::MemberSet>(outings_[*leader].trip.members & (people::only(rank) - 1));
    return walkers_.view_of(*leader, std::popcount(before), time, spread_m);
  }
  const auto last = last_outing(household, rank);
  const city::HouseDoor door = census_->sites().door_of(last ? shelter_after(last->trip) : household.home.id);
  const bool is_away = last && (last->trip.ends_in_ride || (last->trip.purpose != Purpose::home && !door.leads_in()));
  return WalkerView{.id = id,
                    .leader = id,
                    .members = people::only(rank),
                    .build = build_of(household[rank]),
                    .state = is_away ? messages::WalkerState::away : messages::WalkerState::indoors,
                    .at = to_map(city_.ground.frame(), door.inside),
                    .facing = unit(door.inside.step_to(door.step))};
}

void Routines::for_dogs(const std::function<void(uint32_t id)>& visit) const {
  for (uint32_t number = 0; number < census_->households(); ++number) {
    const Household household = census_->household(number);
    if (household.size > 0 && household.all().back().id >= people::kFirstDog) visit(household.all().back().id);
  }
}

/// The leader of the friend whom a party is meeting, if the friend has set out.
std::optional<uint32_t> Routines::friend_of(uint32_t leader) const {
  const Outing& outing = outings_[leader];
  if (outing.friend_household == kNobody || outing.trip.ends_in_ride) return std::nullopt;
  for (uint32_t other = progress_[outing.friend_household].first_party; other != kNobody;
       other = outings_[other].next_party) {
    if (outings_[other].trip.purpose == Purpose::meeting && !outings_[other].trip.ends_in_ride) return other;
  }
  return std::nullopt;
}

void Routines::add_talk(WalkerView& walker, TimeMs time) const {
  const uint32_t leader = walker.party_index;
  if (walker.members == 0 || walker.state != messages::WalkerState::waiting || !errands_.goal_of(leader).is_reached)
    return;
  if (const uint16_t spot = outings_[leader].spot; spot != kNoSpot && walker.build != messages::Build::dog) {
    walker.stance = messages::Stance::watching;
    walker.facing = spots_[spot].pose.forward;
  }
  const auto other = friend_of(leader);
  if (!other || !errands_.goal_of(*other).is_reached) return;
  walker.stance = messages::Stance::talking;
  walker.facing = unit(to_map(city_.ground.frame(), walkers_.leaders()[*other].leg.at(time)) - walker.at);
}

void Routines::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  for (WalkerView& walker : snapshot.walkers) add_talk(walker, query.time_ms);
  const auto number = snapshot.chosen ? census_->household_of(snapshot.chosen->id) : std::nullopt;
  if (!number) return;
  add_talk(*snapshot.chosen, query.time_ms);
  const Household household = census_->household(*number);
  const int rank = household.rank_of(snapshot.chosen->id).value_or(0);
  const auto leader = party_with(*number, people::only(rank));
  const auto outing = leader ? outings_[*leader] : last_outing(household, rank);
  snapshot.chosen_clock_s = clock_;
  if (!outing) return;
  const bool is_walking = leader && !errands_.goal_of(*leader).is_reached && !errands_.goal_of(*leader).is_adrift;
  const people::Trip& trip = outing->trip;
  // The way home counts as begun before its time only when the whole outing has been called off.
  const bool stays_home = !leader && trip.purpose == Purpose::home && clock_ < outing->clock(trip.leave_s);
  snapshot.chosen_shelters =
      stays_home || (!household.regular && (leader ? *outing : sheltered(household, *outing)).shelters);
  if (stays_home) return;
  snapshot.chosen_clock_s = is_walking
                                ? std::clamp(clock_, outing->clock(trip.leave_s), outing->clock(trip.arrive_s - 1))
                                : std::clamp(clock_, outing->clock(trip.arrive_s), outing->clock(outing->until_s - 1));
}

std::optional<Happening> Routines::happening_of(uint32_t leader, TimeMs time, double clock_rate) const {
  using Kind = Happening::Kind;
  const Walker& walker = walkers_.leaders()[leader];
  const Outing& outing = outings_[leader];
  const people::Trip& trip = outing.trip;
  const Errand& errand = errands_.of(leader);
  const geo::Vec2 at = to_map(city_.ground.frame(), walker.leg.at(time));
  Happening seen{.walker = walker.id, .at = at, .backdrop = at};
  const auto stay_s = static_cast<float>(static_cast<double>(outing.clock(outing.until_s) - clock_) / clock_rate);
  const auto at_sight = [&](const people::Sight& sight, float lasts_s) {
    return Happening{Kind::sight, false, walker.id, at, sight.at, sight.fame * sight.fame, lasts_s};
  };
  if (errands_.goal_of(leader).is_reached) {
    seen.lasts_s = stay_s;
    const auto slot = errands_.journeys().slot_of(leader);
    const people::Sight* sight = census_->sites().sight_of(trip.to);
    if (slot && trip.purpose != Purpose::bench) {
      const float company =
          static_cast<float>(errands_.journeys().waiting(errands_.journeys().stage_of(leader).value_or(0)));
      seen.kind = trip.purpose == Purpose::school_gate ? Kind::school
                                                       : (is_at_table(trip.purpose) ? Kind::terrace : Kind::queue);
      seen.interest = std::min(company / 6, 1.0F);
      // A queue outlasts anyone who is in it, and a school's gate is busy for a while after the bell.
      if (seen.kind != Kind::terrace) seen.lasts_s = 40 * company + (seen.kind == Kind::school ? stay_s : 0);
      if (seen.kind == Kind::school && stay_s > 4 * geo::kMinuteS) seen.interest /= 3;
    } else if (sight != nullptr && trip.purpose == Purpose::sight) {
      seen = at_sight(*sight, stay_s);
    } else if (trip.purpose == Purpose::meeting) {
      seen = {Kind::meeting, false, walker.id, at, at, friend_of(leader) ? 0.2F : 0.0F, stay_s};
    } else if (trip.purpose == Purpose::stroll || trip.purpose == Purpose::dog_walk) {
      seen = {trip.purpose == Purpose::dog_walk ? Kind::dog : Kind::passer_by, true, walker.id, at, at, 1, stay_s};
    } else if (is_outdoor(trip.purpose)) {
      seen.kind = Kind::park;
    }
    return seen;
  }
  if (errand.phase != Errand::Phase::routed) return std::nullopt;
  const float walk_s = errand.route.left_m() / static_cast<float>(walkers_.wander().speed_of(walker));
  const Household household = census_->household(walkers_.companions_of(leader).household);
  const people::Occupation job = household[people::first_of(trip.members)].occupation;
  const auto hour = (clock_ - geo::midnight_of(geo::day_of(clock_))) / geo::kHourS;
  seen.is_moving = true;
  seen.lasts_s = walk_s;
  if (const auto other = friend_of(leader); other && errands_.goal_of(*other).is_reached && walk_s < 150) {
    seen.kind = Kind::meeting;
    seen.lasts_s = stay_s;
  } else if ((trip.members & household.those(&people::Member::is_small)) != 0) {
    seen.kind = trip.purpose == Purpose::school && walk_s < 200 ? Kind::school : Kind::family;
  } else if (hour < 6 && (job == people::Occupation::waiter || job == people::Occupation::baker)) {
    seen.kind = Kind::night_shift;
  } else if (const people::Sight* sight = census_->sites().sight_by(at)) {
    // No visitor is at a monument when it is floodlit, so a passer-by makes that scene.
    seen = at_sight(*sight, walk_s);
  }
  return seen;
}

}  // namespace parisians::sim
