#include "parisians/sim/walkers/walkers.hpp"

#include "parisians/base/prefetch.hpp"
#include "spawn.hpp"

namespace parisians::sim {

Walkers::Walkers(const city::City& city, const config::WorldSettings& settings, uint64_t seed, TimeMs now, TimeMs start,
                 base::ThreadPool& pool, const Residents& residents)
    : ground_(city.ground),
      seed_(seed),
      residents_(residents.homes.size()),
      size_(std::max(residents.always,
                     settings.walkers < 0 ? natural_population(city) : static_cast<size_t>(settings.walkers))),
      wander_(city.ground, settings, seed),
      walkers_(form_parties(size_, residents_, settings, seed)),
      histories_(walkers_.size()),
      parties_(size_ - walkers_.size()),
      scheduler_(now),
      index_(city.ground.frame(), walkers_.size()) {
  spawn_walkers(city, walkers_, residents.homes, seed, start, pool);
  pool.for_each(walkers_.size(), 2048, [&](size_t leader) { set_going(static_cast<uint32_t>(leader)); });
  for (uint32_t leader = 0; leader < walkers_.size(); ++leader) {
    index_.add(leader, walkers_[leader].leg.middle());
    scheduler_.wake(leader, walkers_[leader].leg.end());
  }
}

/// Gives a leader a first leg along the street, with a random part of it already walked. That spreads the decisions
/// evenly over the ticks from the start, so the first frame need not wait for a warm-up.
void Walkers::set_going(uint32_t leader) {
  constexpr uint32_t kLongestStandMs = 3000;
  Walker& walker = walkers_[leader];
  const Leg stand = walker.leg;
  const geo::Vec2 ahead =
      geo::direction(walker.heading) * (static_cast<float>(wander_.tables().weights.radius) * Point::kPerCell);
  for (float share = 1; share > 0.2F && walker.leg.from == walker.leg.to; share /= 2) {
    const Point to{stand.to.x + geo::round_int(ahead.x * share), stand.to.y + geo::round_int(ahead.y * share)};
    const city::GroundSet over = ground_along(ground_, stand.level, stand.to, to);
    if (over.is_within(kPaved) && over.is_within(wander_.allowed()))
      wander_.walk_to(walker, to, stand.level, Activity::strolling);
  }
  if (walker.leg.from == walker.leg.to) Wander::stand(walker, Activity::strolling, kLongestStandMs);
  walker.leg.start -= walker.random.below(walker.leg.duration_ms);
  if (walker.party_size > 1) {
    Party& party = parties_[walker.id - leader];
    party.size = walker.party_size;
    party.form(ground_, walker);
    if (party.formations[0].kind == Formation::Kind::abreast) party.formations.fill(party.formations[0]);
    const Leg last = party.leg_of(party.size - 1, walker.leg);
    if (!is_clear(ground_, last.level, walker.leg.from, last.from, kPaved) ||
        !is_clear(ground_, last.level, last.from, last.to, kPaved))
      party.formations = {};
  }
  if (walker.random.chance(wander_.share_indoors())) wander_.begin_search_for_door(walker);
}

uint32_t Walkers::leader_of(uint32_t id) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(walkers_, id, {}, &Walker::id) - walkers_.begin() - 1);
}

void Walkers::prefetch(uint32_t leader) const {
  base::prefetch(&walkers_[leader]);
  base::prefetch(&histories_[leader]);
  base::prefetch(&histories_[leader].is_whole);
}

void Walkers::prefetch_surroundings(uint32_t leader) const {
  const Walker& walker = walkers_[leader];
  if (walker.party_size > 1) base::prefetch(&parties_[walker.id - leader]);
  const bool waits =
      walker.leg.from == walker.leg.to && (walker.activity == Activity::bound || walker.leg.road == Leg::Road::to_kerb);
  if (is_outdoors(walker.activity) && !waits)
    prefetch_window(ground_, walker.leg.to, walker.leg.level, wander_.tables().weights.radius);
}

void Walkers::commit(std::span<const Change> changes) {
  for (const Change& change : changes) {
    if (index_.is_move(change.old_middle, change.new_middle)) index_.prefetch(change.leader, change.new_middle);
    scheduler_.wake(change.leader, change.ends);
  }
  for (const Change& change : changes) index_.move(change.leader, change.old_middle, change.new_middle);
}

void Walkers::rouse(uint32_t leader, TimeMs when) {
  Leg& leg = walkers_[leader].leg;
  if (leg.from != leg.to) return;
  leg.end_at(std::max(when, leg.start) + kTickMs);
  scheduler_.wake(leader, leg.end());
}

void Walkers::put(uint32_t leader, Point at) {
  Walker& walker = walkers_[leader];
  index_.move(leader, walker.leg.middle(), at);
  if (walker.party_size > 1) parties_[walker.id - leader].formations = {};
  walker.leg.from = walker.leg.to = at;
  walker.leg.level = city::Level::top;
  histories_[leader] = {.is_whole = false};
}

void Walkers::halt(uint32_t id, TimeMs now, int duration_ms) {
  if (id >= size_) return;
  const uint32_t leader = leader_of(id);
  Walker& walker = walkers_[leader];
  const bool bound = walker.activity == Activity::bound;
  if (bound ? walker.leg.from == walker.leg.to : walker.activity != Activity::strolling) return;
  // Under a bridge, a stop part way could leave the walker on a cell that does not say which level they are on. Nobody
  // may stop in a road, and a party would be caught between two formations.
  if (walker.leg.level == city::Level::under || walker.leg.road == Leg::Road::over || walker.party_size > 1) return;
  const Point middle = walker.leg.middle();
  walker.leg.end_at(now);
  Change change = replace_leg(leader, [&](Walker& same, Party&) {
    Wander::stand(same, bound ? Activity::bound : Activity::pausing, duration_ms);
  });
  change.old_middle = middle;
  commit({&change, 1});
}

void Walkers::configure(const config::WorldSettings& settings) { wander_ = Wander(ground_, settings, seed_); }

uint64_t Walkers::hash() const {
  uint64_t hash = walkers_.size();
  for (const Walker& walker : walkers_) {
    const Leg& leg = walker.leg;
    for (const int64_t value : std::initializer_list<int64_t>{
             leg.from.x, leg.from.y, leg.to.x, leg.to.y, leg.start, leg.duration_ms, static_cast<int>(leg.level),
             walker.heading, walker.turning_side, walker.stay_left_ms, static_cast<int>(walker.activity),
             static_cast<int64_t>(walker.random.state())}) {
      hash = base::mix(hash, static_cast<uint64_t>(value));
    }
  }
  return hash;
}

}  // namespace parisians::sim
