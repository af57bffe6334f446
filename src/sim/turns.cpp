#include "parisians/sim/turns.hpp"

namespace parisians::sim {

Turns::Turns(const city::City& city, const config::Settings& settings, TimeMs start, Walkers& walkers, Errands& errands,
             Traffic& traffic)
    : frame_(city.ground.frame()),
      walkers_(walkers),
      errands_(errands),
      traffic_(traffic),
      intentions_(city.ground.frame(), walkers.lookers().size(), start),
      courtesy_(city.ground, intentions_, settings),
      kerbs_(city, walkers.manner(), courtesy_, traffic) {}

void Turns::begin(TimeMs now) {
  now_ = now;
  due_ = walkers_.take_due();
  batches_ = (due_.size() + kBatch - 1) / kBatch;
  batches_taken_ = 0;
  outcomes_.resize(std::max(outcomes_.size(), batches_));
}

void Turns::take(double share, base::Crew& crew) {
  const size_t first = batches_taken_;
  batches_taken_ += static_cast<size_t>(std::clamp(share, 0.0, 1.0) * static_cast<double>(batches_ - first));
  crew.for_each(batches_taken_ - first, 1, [&](size_t batch) { take_batch(first + batch); });
}

/// All that a turn reads is cold, so it is fetched a few turns ahead, in stages.
void Turns::take_batch(size_t batch) {
  constexpr size_t kFarAhead = 5;
  constexpr size_t kNearAhead = 2;
  Outcome& outcome = outcomes_[batch];
  [](auto&... lists) { (lists.clear(), ...); }(outcome.changes, outcome.callers, outcome.intentions, outcome.withdrawn,
                                               outcome.pleas);
  outcome.looks = 0;
  LookScratch scratch(walkers_.manner().sight());
  const auto due = std::span(due_).subspan(batch * kBatch, std::min(kBatch, due_.size() - batch * kBatch));
  for (size_t i = 0; i < due.size() + kFarAhead; ++i) {
    if (i < due.size()) {
      walkers_.fetch(due[i]);
      errands_.fetch(due[i]);
    }
    if (const size_t soon = i - (kFarAhead - kNearAhead); soon < due.size()) fetch_surroundings(due[soon]);
    if (const size_t next = i - (kFarAhead - 1); next < due.size()) fetch_last(due[next]);
    if (i >= kFarAhead) take_turn(due[i - kFarAhead], scratch, outcome);
  }
}

void Turns::fetch_surroundings(uint32_t looker) const {
  const Walker& walker = walkers_.lookers()[looker];
  const Leg& leg = walker.leg;
  walkers_.fetch_surroundings(looker);
  if (walker.activity == Activity::bound) errands_.fetch_route(looker);
  if (leg.road == Leg::Road::to_kerb) return traffic_.stretches.fetch_cell(to_map(frame_, leg.to));
  // The next leg will most likely go on as this one does.
  if (leg.from != leg.to)
    intentions_.fetch({leg.to.x + (leg.to.x - leg.from.x) / 2, leg.to.y + (leg.to.y - leg.from.y) / 2});
}

void Turns::fetch_last(uint32_t looker) const {
  const Leg& leg = walkers_.lookers()[looker].leg;
  leg.road == Leg::Road::to_kerb ? traffic_.stretches.fetch_boxes(to_map(frame_, leg.to))
                                 : errands_.fetch_route_ahead(looker);
}

void Turns::take_turn(uint32_t looker, LookScratch& scratch, Outcome& outcome) {
  const Walker& same = walkers_.lookers()[looker];
  if (same.leg.end() >= now_ + kTickMs) return;  // A wake-up that has been overtaken.
  const Party* company = nullptr;
  outcome.changes.push_back(walkers_.take_turn(looker, [&](Walker& walker, const Party& party) {
    if (party.size > 1) company = &party;
    if (walker.leg.road == Leg::Road::to_kerb) return kerbs_.decide(walker, party, outcome.pleas);
    for (int rank = 0; rank < party.size && walker.activity == Activity::bound && walker.leg.from == walker.leg.to;
         ++rank) {
      const Point at = party.formations[1].place_of(rank, walker.leg.to);
      outcome.withdrawn.push_back(intentions_.of({at, at}));
    }
    Decision decision = errands_.decide(looker, walker, scratch);
    courtesy_.give_room(walker, party);
    if (traffic_.exists()) decision.looks += kerbs_.check(walker, scratch);
    outcome.looks += static_cast<uint64_t>(decision.looks);
    if (decision.call != Call::none) outcome.callers.push_back({looker, decision.call});
  }));
  if (same.activity >= Activity::going_in) return;
  outcome.intentions.push_back(intentions_.of(same.leg));
  for (int rank = 1; company != nullptr && rank < company->size; ++rank)
    outcome.intentions.push_back(intentions_.of(company->leg_of(rank, same.leg)));
}

std::span<const Caller> Turns::commit_legs() {
  callers_.clear();
  for (const Outcome& outcome : std::span(outcomes_).first(batches_)) {
    walkers_.commit(outcome.changes);
    callers_.insert(callers_.end(), outcome.callers.begin(), outcome.callers.end());
    looks_ += outcome.looks;
  }
  return callers_;
}

void Turns::announce_legs() {
  for (const Outcome& outcome : std::span(outcomes_).first(batches_)) intentions_.withdraw(outcome.withdrawn, now_);
  for (const Outcome& outcome : std::span(outcomes_).first(batches_)) {
    intentions_.post(outcome.intentions, now_);
    traffic_.hear(outcome.pleas, now_);
  }
}

}  // namespace parisians::sim
