#include "parisians/sim/decision_pass.hpp"
#include "parisians/base/check.hpp"

namespace parisians::sim {

DecisionPass::DecisionPass(const city::City& city, const config::WorldSettings& settings, TimeMs start,
                           Walkers& walkers, Errands& errands, Traffic& traffic, const RightOfWay& right_of_way)
    : frame_(city.ground.frame()),
      walkers_(walkers),
      errands_(errands),
      traffic_(traffic),
      right_of_way_(right_of_way),
      proximity_(city.ground.frame(), walkers.busiest(), start),
      avoidance_(city.ground, proximity_, settings),
      kerbs_(city, walkers.wander(), avoidance_, traffic) {}

void DecisionPass::begin(TimeMs now) {
  PARISIANS_CHECK(is_done(), "a tick begins only after the last one has ended");
  now_ = now;
  due_ = walkers_.take_due();
  PARISIANS_CHECK(std::ranges::adjacent_find(due_, std::greater_equal()) == due_.end(),
                  "no leader is due twice, or two threads would write one Walker");
  batches_ = (due_.size() + kBatch - 1) / kBatch;
  batches_run_ = 0;
  outcomes_.resize(std::max(outcomes_.size(), batches_));
}

void DecisionPass::run(size_t batches, base::ThreadPool& pool) {
  const size_t first = batches_run_;
  batches_run_ += std::min(std::min(batches, batches_) * pool.size(), batches_ - first);
  pool.for_each(batches_run_ - first, 1, [&](size_t batch) { run_batch(first + batch); });
}

/// All that a decision reads is cold in the cache, so it is prefetched a few decisions ahead, in three stages.
void DecisionPass::run_batch(size_t batch) {
  constexpr size_t kFarAhead = 5;
  constexpr size_t kNearAhead = 2;
  Outcome& outcome = outcomes_[batch];
  [](auto&... lists) { (lists.clear(), ...); }(outcome.changes, outcome.events, outcome.posted, outcome.withdrawn,
                                               outcome.requests);
  outcome.looks = 0;
  LookScratch scratch(walkers_.wander().tables());
  const auto due = std::span(due_).subspan(batch * kBatch, std::min(kBatch, due_.size() - batch * kBatch));
  for (size_t i = 0; i < due.size() + kFarAhead; ++i) {
    if (i < due.size()) {
      walkers_.prefetch(due[i]);
      errands_.prefetch(due[i]);
    }
    if (const size_t soon = i - (kFarAhead - kNearAhead); soon < due.size()) prefetch_surroundings(due[soon]);
    if (const size_t next = i - (kFarAhead - 1); next < due.size()) prefetch_last(due[next]);
    if (i >= kFarAhead) decide(due[i - kFarAhead], scratch, outcome);
  }
}

void DecisionPass::prefetch_surroundings(uint32_t leader) const {
  const Walker& walker = walkers_.leaders()[leader];
  const Leg& leg = walker.leg;
  walkers_.prefetch_surroundings(leader);
  if (walker.activity == Activity::bound) errands_.prefetch_route(leader);
  if (leg.road == Leg::Road::to_kerb) return traffic_.stretches.prefetch_cell(to_map(frame_, leg.to));
  // Guess that the next leg continues in the same direction.
  if (leg.from != leg.to)
    proximity_.prefetch({leg.to.x + (leg.to.x - leg.from.x) / 2, leg.to.y + (leg.to.y - leg.from.y) / 2});
}

void DecisionPass::prefetch_last(uint32_t leader) const {
  const Leg& leg = walkers_.leaders()[leader].leg;
  leg.road == Leg::Road::to_kerb ? traffic_.stretches.prefetch_boxes(to_map(frame_, leg.to))
                                 : errands_.prefetch_route_ahead(leader);
}

void DecisionPass::choose_leg(uint32_t leader, Walker& walker, const Party& party, LookScratch& scratch,
                              Outcome& outcome) {
  if (walker.leg.road == Leg::Road::to_kerb) return kerbs_.decide(walker, party, outcome.requests);
  for (int rank = 0; rank < party.size && walker.activity == Activity::bound && walker.leg.from == walker.leg.to;
       ++rank) {
    const Point at = party.formations[1].place_of(rank, walker.leg.to);
    outcome.withdrawn.push_back(proximity_.of({at, at}));
  }
  Decision decision = errands_.decide(leader, walker, scratch);
  avoidance_.give_room(walker, party);
  if (traffic_.exists()) decision.looks += kerbs_.check(walker, scratch);
  outcome.looks += static_cast<uint64_t>(decision.looks);
  if (decision.event != WalkerEventKind::none) outcome.events.push_back({leader, decision.event});
}

void DecisionPass::decide(uint32_t leader, LookScratch& scratch, Outcome& outcome) {
  const Walker& same = walkers_.leaders()[leader];
  if (same.leg.end() >= now_ + kTickMs) return;  // A stale wake-up: the leg has been replaced since.
  const Party* company = nullptr;
  outcome.changes.push_back(walkers_.replace_leg(leader, [&](Walker& walker, const Party& party) {
    if (party.size > 1) company = &party;
    const Leg last = walker.leg;
    choose_leg(leader, walker, party, scratch, outcome);
    if (right_of_way_.is_near(walker.leg)) right_of_way_.heed(walker, party, last, outcome.requests);
  }));
  PARISIANS_CHECK(same.leg.duration_ms >= kTickMs, "a leg outlasts a tick, so nobody decides twice in one");
  if (!is_outdoors(same.activity)) return;
  outcome.posted.push_back(proximity_.of(same.leg));
  for (int rank = 1; company != nullptr && rank < company->size; ++rank)
    outcome.posted.push_back(proximity_.of(company->leg_of(rank, same.leg)));
}

void DecisionPass::commit_legs() {
  PARISIANS_CHECK(is_done(), "legs are committed only after every decision of the tick");
  events_.clear();
  for (const Outcome& outcome : std::span(outcomes_).first(batches_)) {
    walkers_.commit(outcome.changes);
    events_.insert(events_.end(), outcome.events.begin(), outcome.events.end());
    looks_ += outcome.looks;
  }
}

void DecisionPass::announce_legs() {
  for (const Outcome& outcome : std::span(outcomes_).first(batches_)) proximity_.withdraw(outcome.withdrawn, now_);
  for (const Outcome& outcome : std::span(outcomes_).first(batches_)) {
    proximity_.post(outcome.posted, now_);
    traffic_.take_requests(outcome.requests, now_);
  }
}

}  // namespace parisians::sim
