#include "parisians/sim/decision_pass.hpp"
#include "parisians/base/check.hpp"

namespace parisians::sim {
namespace {

/// A guess at the middle of the leg after `leg`: that it goes on in the same direction.
Point likely_middle(const Leg& leg) {
  return {leg.to.x + (leg.to.x - leg.from.x) / 2, leg.to.y + (leg.to.y - leg.from.y) / 2};
}

/// Someone who is held up leans a few centimetres the way that they want to go, so that others can tell their lane.
Leg as_seen(const Walker& walker) {
  constexpr float kLean = 14;
  Leg leg = walker.leg;
  if (leg.held_up == 0 || leg.from != leg.to) return leg;
  leg.from = leg.to.moved(geo::direction(walker.heading) * -kLean);
  return leg;
}

/// Whether the walker's hold-up, or their wait at a kerb, has just grown long enough for routes to heed.
WalkerEventKind complaint_of(const Walker& walker, uint8_t held_up_before, uint32_t waited_before_ms) {
  constexpr int kDelayed = 12;
  constexpr int kBlockedEvery = 40;
  constexpr uint32_t kDelayedMs = 55000;
  constexpr uint32_t kBlockedMs = 75000;
  const Leg& leg = walker.leg;
  const auto has_waited = [&](uint32_t wait_ms) {
    return leg.road == Leg::Road::to_kerb && waited_before_ms < wait_ms && walker.kerb_wait_ms >= wait_ms;
  };
  if (leg.held_up / kBlockedEvery > held_up_before / kBlockedEvery || has_waited(kBlockedMs))
    return WalkerEventKind::blocked;
  const bool is_delayed = (held_up_before < kDelayed && leg.held_up >= kDelayed) || has_waited(kDelayedMs);
  return is_delayed ? WalkerEventKind::delayed : WalkerEventKind::none;
}

}  // namespace

DecisionPass::DecisionPass(const city::City& city, const config::WorldSettings& settings, TimeMs start,
                           Walkers& walkers, Errands& errands, Traffic& traffic, const RightOfWay& right_of_way)
    : ground_(city.ground),
      walkers_(walkers),
      errands_(errands),
      traffic_(traffic),
      right_of_way_(right_of_way),
      proximity_(city.ground, walkers.busiest(), start),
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
  if (leg.road == Leg::Road::to_kerb) return traffic_.stretches.prefetch_cell(to_map(ground_.frame(), leg.to));
  if (leg.from != leg.to) proximity_.prefetch_squares(likely_middle(leg));
}

void DecisionPass::prefetch_last(uint32_t leader) const {
  const Leg& leg = walkers_.leaders()[leader].leg;
  walkers_.prefetch_ground(leader);
  if (leg.road == Leg::Road::to_kerb) return traffic_.stretches.prefetch_boxes(to_map(ground_.frame(), leg.to));
  errands_.prefetch_route_ahead(leader);
  if (leg.from != leg.to) proximity_.prefetch_legs(likely_middle(leg));
}

void DecisionPass::choose_leg(uint32_t leader, Walker& walker, const Party& party, LookScratch& scratch,
                              Outcome& outcome) {
  const LocalAvoidance::Decider decider{leader, now_, walker.leg.held_up};
  if (walker.leg.road == Leg::Road::to_kerb) {
    if (!kerbs_.decide(walker, party, decider, outcome.requests) && walker.activity == Activity::bound)
      outcome.events.push_back({leader, WalkerEventKind::blocked});
    return;
  }
  const bool may_be_roused =
      walker.activity == Activity::bound && walker.leg.from == walker.leg.to && decider.held_up == 0;
  for (int rank = 0; rank < party.size && may_be_roused; ++rank) {
    const Point at = party.formations[1].place_of(rank, walker.leg.to);
    proximity_.encode({at, at}, leader, outcome.withdrawn);
  }
  const Leg last = walker.leg;
  Decision decision = errands_.decide(leader, walker, scratch);
  if (walker.activity == Activity::coming_out && avoidance_.is_crowded(walker.leg.to, decider)) {
    // All who try in one tick find the step clear together, so each try is later than the last.
    const int tries = std::min(decider.held_up + 1, kMostExitTries);
    walker.leg = last;
    Wander::stand(walker, Activity::staying, tries * (2000 + static_cast<int>(walker.random.below(2000))));
    walker.leg.held_up = static_cast<uint8_t>(tries);
    return;
  }
  if (traffic_.exists()) decision.looks += kerbs_.check(walker, scratch);
  if (!decision.reaches_door || !avoidance_.lets_in(walker.leg, decider)) avoidance_.give_room(walker, party, decider);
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
    const uint32_t waited_ms = last.road == Leg::Road::to_kerb ? walker.kerb_wait_ms : 0;
    choose_leg(leader, walker, party, scratch, outcome);
    if (const WalkerEventKind event = complaint_of(walker, last.held_up, waited_ms); event != WalkerEventKind::none)
      outcome.events.push_back({leader, event});
    if (!right_of_way_.is_near(walker.leg)) return;
    right_of_way_.heed(walker, party, last, outcome.requests, [&](Point at) {
      return avoidance_.is_crowded(at, {leader, now_});
    });
  }));
  PARISIANS_CHECK(same.leg.duration_ms >= kTickMs, "a leg outlasts a tick, so nobody decides twice in one");
  if (!is_outdoors(same.activity) && same.activity != Activity::coming_out) return;
  proximity_.encode(as_seen(same), leader, outcome.posted);
  for (int rank = 1; company != nullptr && rank < company->size; ++rank)
    proximity_.encode(company->leg_of(rank, same.leg), leader, outcome.posted);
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
  proximity_.sweep(now_);
}

}  // namespace parisians::sim
