#include "parisians/sim/walkers/walkers.hpp"

#include <atomic>

#include "spawn.hpp"

namespace parisians::sim {

Walkers::Walkers(const city::City& city, const settings::Settings& settings, uint64_t seed, TimeMs now, geo::Crew& crew,
                 const Residents& residents)
    : ground_(city.ground),
      seed_(seed),
      residents_(residents.homes.size()),
      manner_(city.ground, settings, seed),
      walkers_(spawn_walkers(city,
                             std::max(residents.always, settings.walkers < 0 ? natural_population(city)
                                                                             : static_cast<size_t>(settings.walkers)),
                             residents.homes, seed, now, crew)),
      pasts_(walkers_.size()),
      scheduler_(now),
      index_(city.ground.frame(), walkers_.size()) {
  for (uint32_t id = 0; id < walkers_.size(); ++id) {
    Walker& walker = walkers_[id];
    if (walker.random.chance(manner_.share_indoors())) manner_.begin_search_for_door(walker);
    index_.add(id, walker.leg.from);
    scheduler_.wake(id, walker.leg.end());
  }
}

std::span<const Caller> Walkers::step(TimeMs now, geo::Crew& crew, const Mind& mind) {
  constexpr size_t kBatch = 512;
  std::vector<uint32_t> due = scheduler_.take_tick();
  std::erase_if(due, [&](uint32_t id) { return walkers_[id].leg.end() >= now + kTickMs; });

  callers_.resize(due.size());
  std::atomic<uint32_t> looks = 0;
  crew.share(due.size(), kBatch, [&](size_t first, size_t end) {
    LookScratch scratch(manner_.sight());
    int taken = 0;
    for (size_t i = first; i < end; ++i) {
      if (i + 2 < end) {
        const Leg& soon = walkers_[due[i + 2]].leg;
        prefetch_window(ground_, soon.to, soon.level, manner_.sight().weights.radius);
        __builtin_prefetch(&pasts_[due[i + 2]]);
      }
      pasts_[due[i]].remember(walkers_[due[i]].leg);
      const Decision decision = mind(due[i], walkers_[due[i]], scratch);
      taken += decision.looks;
      callers_[i] = {due[i], decision.call};
    }
    looks += static_cast<uint32_t>(taken);
  });
  looks_ += looks;
  for (const uint32_t id : due) commit(id);
  std::erase_if(callers_, [](const Caller& caller) { return caller.call == Call::none; });
  return callers_;
}

void Walkers::rouse(uint32_t id, TimeMs when) {
  Leg& leg = walkers_[id].leg;
  if (leg.from != leg.to) return;
  leg.end_at(std::max(when, leg.start) + kTickMs);
  scheduler_.wake(id, leg.end());
}

void Walkers::put(uint32_t id, Point at) {
  Leg& leg = walkers_[id].leg;
  index_.move(id, leg.from, at);
  leg.from = leg.to = at;
  leg.level = city::Level::top;
  pasts_[id] = {};
}

void Walkers::commit(uint32_t id) {
  const Leg& leg = walkers_[id].leg;
  index_.move(id, pasts_[id].steps[0].offset.before(leg.from), leg.from);
  scheduler_.wake(id, leg.end());
}

void Walkers::halt(uint32_t id, TimeMs now, int duration_ms) {
  if (id >= walkers_.size()) return;
  Leg& leg = walkers_[id].leg;
  const bool bound = walkers_[id].activity == Activity::bound;
  if (bound ? leg.from == leg.to : walkers_[id].activity != Activity::strolling) return;
  // Under a bridge, a stop part way could leave them on a cell that does not say which level they are on.
  if (leg.level == city::Level::under || leg.road == Leg::Road::over) return;
  leg.end_at(now);
  pasts_[id].remember(leg);
  Manner::stand(walkers_[id], bound ? Activity::bound : Activity::pausing, duration_ms);
  commit(id);
}

void Walkers::retune(const settings::Settings& settings) { manner_ = Manner(ground_, settings, seed_); }

uint64_t Walkers::hash() const {
  uint64_t hash = walkers_.size();
  for (const Walker& walker : walkers_) {
    const Leg& leg = walker.leg;
    for (const int64_t value : std::initializer_list<int64_t>{
             leg.from.x, leg.from.y, leg.to.x, leg.to.y, leg.start, leg.duration_ms, static_cast<int>(leg.level),
             walker.heading, walker.glance, walker.patience, static_cast<int>(walker.activity),
             static_cast<int64_t>(walker.random.state())}) {
      hash = geo::mix(hash, static_cast<uint64_t>(value));
    }
  }
  return hash;
}

}  // namespace parisians::sim
