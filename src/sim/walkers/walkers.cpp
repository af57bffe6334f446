#include "parisians/sim/walkers/walkers.hpp"

#include "parisians/base/prefetch.hpp"
#include "spawn.hpp"

namespace parisians::sim {

namespace {

/// The leaders of those who are on a user-defined journey, with room for all who will be admitted.
base::LargeVector<Walker> journey_walkers(const people::Census& census) {
  base::LargeVector<Walker> walkers;
  walkers.reserve(census.brief().absent.size() + census.population() / 5);
  for (const uint32_t id : census.brief().absent) walkers.emplace_back().id = id;
  return walkers;
}

bool may_look(const Walker& walker) {
  const bool waits =
      walker.leg.from == walker.leg.to && (walker.activity == Activity::bound || walker.leg.road == Leg::Road::to_kerb);
  return is_outdoors(walker.activity) && !waits;
}

std::vector<bool> squares_by_rails(const city::Transit& transit, const geo::Grid& squares) {
  constexpr float kWithinM = 12;
  std::vector<bool> marks(squares.cells());
  for (const city::PathStep& step : transit.steps) {
    if (step.is(city::PathStep::kShared))
      squares.for_cells(geo::Box::around(step.at, kWithinM), [&](size_t square) { marks[square] = true; });
  }
  return marks;
}

}  // namespace

Walkers::Walkers(const city::City& city, const config::WorldSettings& settings, uint64_t seed, TimeMs now, TimeMs start,
                 base::ThreadPool& pool, const Residents& residents)
    : ground_(city.ground),
      squares_(geo::Grid::over(city.about.extent.box(), 12)),
      is_by_rails_(squares_by_rails(city.transit, squares_)),
      census_(residents.census.get()),
      seed_(seed),
      residents_(census_ != nullptr ? census_->brief().absent.size() : residents.homes.size()),
      size_(census_ != nullptr
                ? census_->population()
                : std::max(residents.always,
                           settings.walkers < 0 ? natural_population(city) : static_cast<size_t>(settings.walkers))),
      wander_(city.ground, settings, seed),
      walkers_(census_ != nullptr ? journey_walkers(*census_) : form_parties(size_, residents_, settings, seed)),
      histories_(walkers_.size()),
      fixed_(walkers_.size()),
      parties_(census_ != nullptr ? fixed_ : size_ - fixed_),
      companions_(census_ != nullptr ? fixed_ : 0),
      scheduler_(now),
      index_(city.ground.frame(), fixed_) {
  histories_.reserve(walkers_.capacity());
  if (census_ != nullptr) parties_.reserve(walkers_.capacity());
  if (fixed_ > 0) spawn_walkers(city, walkers_, residents.homes, seed, start, pool);
  pool.for_each(fixed_, 2048, [&](size_t leader) { set_going(static_cast<uint32_t>(leader)); });
  for (uint32_t leader = 0; leader < fixed_; ++leader) enlist(leader);
}

void Walkers::enlist(uint32_t leader) {
  index_.add(leader, walkers_[leader].leg.middle());
  scheduler_.wake(leader, walkers_[leader].leg.end());
}

size_t Walkers::busiest() const { return census_ != nullptr ? fixed_ + size_ / 6 : fixed_; }

uint32_t Walkers::admit(const people::Household& household, people::MemberSet members, Point at, TimeMs now) {
  if (vacant_.empty()) {
    vacant_.push_back(static_cast<uint32_t>(walkers_.size()));
    [](auto&... lists) { (lists.emplace_back(), ...); }(walkers_, histories_, parties_, companions_);
  }
  const uint32_t leader = vacant_.back();
  vacant_.pop_back();
  const people::Member& first = household[people::first_of(members)];
  Walker& walker = walkers_[leader] = {.leg = {at, at, now},
                                       .random = {seed_ + static_cast<uint64_t>(now), first.id},
                                       .id = first.id,
                                       .home = Home::of(at)};
  // Someone's pace is their own, whatever the day, and slows with age.
  const int slowing =
      std::max(first.age - 65, 0) + ((members & household.those(&people::Member::is_small)) != 0 ? 15 : 0);
  walker.briskness = static_cast<int8_t>(geo::round_int(base::Random(household.key, first.age).bell() * 25) - slowing);
  walker.party_size = static_cast<uint8_t>(std::popcount(members)) & 63U;
  histories_[leader] = {.is_whole = false};
  parties_[leader] = {.size = walker.party_size};
  companions_[leader] = {household.number, members};
  return leader;
}

void Walkers::come_out(uint32_t leader, Point step) {
  wander_.walk_to(walkers_[leader], step, city::Level::top, Activity::coming_out);
  enlist(leader);
}

void Walkers::set_off(uint32_t leader, geo::Heading heading) {
  walkers_[leader].heading = heading;
  histories_[leader].is_whole = true;
  set_going(leader);
  enlist(leader);
}

void Walkers::release(uint32_t leader) {
  Walker& walker = walkers_[leader];
  index_.remove(leader, walker.leg.middle());
  // A leg that never starts makes any wake-up that is still scheduled a stale one.
  walker.leg.start = std::numeric_limits<TimeMs>::max() / 2;
  walker.activity = Activity::away;
  companions_[leader] = {};
  vacant_.push_back(leader);
}

void Walkers::renumber(const people::Census& census, const people::Renumbering& ids,
                       std::span<const uint32_t> households) {
  census_ = &census;
  size_ = census.population();
  for (size_t leader = 0; leader < walkers_.size(); ++leader) {
    Companions& companions = companions_[leader];
    if (companions.members != 0) companions.household = households[companions.household];
    walkers_[leader].id = ids(walkers_[leader].id).value_or(0);
  }
}

size_t Walkers::outdoors() const {
  size_t count = 0;
  for (const Walker& walker : walkers_) count += is_outdoors(walker.activity) ? walker.party_size : 0;
  return count;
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
    const Point to = stand.to.moved(ahead * share);
    const city::GroundSet over = ground_along(ground_, stand.level, stand.to, to);
    if (over.is_within(kPaved) && over.is_within(wander_.allowed()))
      wander_.walk_to(walker, to, stand.level, Activity::strolling);
  }
  if (walker.leg.from == walker.leg.to) Wander::stand(walker, Activity::strolling, kLongestStandMs);
  walker.leg.start -= walker.random.below(walker.leg.duration_ms);
  if (walker.party_size > 1) {
    Party& party = parties_[party_index(leader)];
    party.size = walker.party_size;
    party.form(ground_, walker);
    if (party.formations[0].kind == Formation::Kind::abreast) party.formations.fill(party.formations[0]);
    const Leg last = party.leg_of(party.size - 1, walker.leg);
    if (!is_clear(ground_, last.level, walker.leg.from, last.from, kPaved) ||
        !is_clear(ground_, last.level, last.from, last.to, kPaved))
      party.formations = {};
  }
  if (leader < fixed_ && walker.random.chance(wander_.share_indoors())) wander_.begin_search_for_door(walker);
}

std::optional<uint32_t> Walkers::leader_of(uint32_t id) const {
  const auto leaders = std::span(walkers_).first(fixed_);
  const auto after = std::ranges::upper_bound(leaders, id, {}, &Walker::id);
  if (after == leaders.begin() || id >= after[-1].id + after[-1].party_size) return std::nullopt;
  return static_cast<uint32_t>(after - leaders.begin() - 1);
}

void Walkers::prefetch(uint32_t leader) const {
  base::prefetch(&walkers_[leader]);
  base::prefetch(&histories_[leader]);
  base::prefetch(&histories_[leader].is_whole);
}

void Walkers::prefetch_surroundings(uint32_t leader) const {
  const Walker& walker = walkers_[leader];
  if (walker.party_size > 1) base::prefetch(&parties_[party_index(leader)]);
  if (may_look(walker)) prefetch_tables(ground_, walker.leg.to, walker.leg.level, wander_.tables().weights.radius);
}

void Walkers::prefetch_ground(uint32_t leader) const {
  const Walker& walker = walkers_[leader];
  if (may_look(walker)) prefetch_window(ground_, walker.leg.to, walker.leg.level, wander_.tables().weights.radius);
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
  if (walker.party_size > 1) parties_[party_index(leader)].formations = {};
  walker.leg.from = walker.leg.to = at;
  walker.leg.level = city::Level::top;
  histories_[leader] = {.is_whole = false};
}

void Walkers::halt(uint32_t leader, TimeMs now, int duration_ms) {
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
