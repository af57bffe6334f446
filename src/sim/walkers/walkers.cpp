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
      parties_(walkers_.size() / 2),
      scheduler_(now),
      index_(city.ground.frame(), walkers_.size()) {
  form_parties(settings);
  for (uint32_t id = 0; id < walkers_.size(); ++id) {
    Walker& walker = walkers_[id];
    if (walker.activity == Activity::following) continue;
    if (walker.random.chance(manner_.share_indoors())) manner_.begin_search_for_door(walker);
    index_.add(id, walker.leg.from);
    scheduler_.wake(id, walker.leg.end());
  }
}

void Walkers::form_parties(const settings::Settings& settings) {
  constexpr double kMeanSize = 2.45;
  const double share = settings.company_share;
  const double chance = share / (share + kMeanSize * (1 - share));
  for (auto id = static_cast<uint32_t>(residents_); id < walkers_.size(); id += walkers_[id].party_size) {
    geo::Random random(seed_ ^ geo::hash_text("company"), id);
    if (!random.chance(chance)) continue;
    const float dice = random.unit();
    const uint32_t friends = dice < 0.7F ? 2 : (dice < 0.92F ? 3 : 4);
    const uint32_t wanted = random.chance(settings.company_tour_chance) ? 7 + random.below(4) : friends;
    const auto size = static_cast<uint8_t>(std::min<size_t>(wanted, walkers_.size() - id));
    if (size > 1) walkers_[id].party_size = parties_[id / 2].size = size;
    for (uint8_t rank = 1; rank < size; ++rank) {
      walkers_[id + rank].activity = Activity::following;
      walkers_[id + rank].party_size = rank;
    }
  }
}

Walkers::Turn Walkers::begin_turn(uint32_t id) {
  pasts_[id].remember(walkers_[id].leg);
  Turn turn{walkers_[id], walkers_[id].party_size > 1 ? party_of(id) : Party{}};
  turn.party.begin_leg();
  return turn;
}

void Walkers::end_turn(Turn& turn) const {
  if (turn.party.size == 1) return;
  Leg& leg = turn.walker.leg;
  turn.party.form(ground_, turn.walker, leg.in_file);
  leg = turn.party.paced(leg);
}

void Walkers::commit(uint32_t id, const Turn& turn) {
  index_.move(id, walkers_[id].leg.middle(), turn.walker.leg.middle());
  walkers_[id] = turn.walker;
  if (turn.party.size > 1) parties_[id / 2] = turn.party;
  scheduler_.wake(id, turn.walker.leg.end());
}

std::span<const Caller> Walkers::step(TimeMs now, geo::Crew& crew, const Mind& mind) {
  constexpr size_t kBatch = 64;
  std::vector<uint32_t> due = scheduler_.take_tick();
  std::erase_if(due, [&](uint32_t id) { return walkers_[id].leg.end() >= now + kTickMs; });

  callers_.resize(due.size());
  turns_.resize(due.size());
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
      Turn& turn = turns_[i] = begin_turn(due[i]);
      const Decision decision = mind(due[i], turn.walker, turn.party, scratch);
      end_turn(turn);
      taken += decision.looks;
      callers_[i] = {due[i], decision.call};
    }
    looks += static_cast<uint32_t>(taken);
  });
  looks_ += looks;
  for (size_t i = 0; i < due.size(); ++i) commit(due[i], turns_[i]);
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
  index_.move(id, leg.middle(), at);
  if (walkers_[id].party_size > 1) parties_[id / 2].formations = {};
  leg.from = leg.to = at;
  leg.level = city::Level::top;
  pasts_[id] = {};
}

void Walkers::halt(uint32_t id, TimeMs now, int duration_ms) {
  if (id >= walkers_.size()) return;
  Walker& walker = walkers_[id];
  const bool bound = walker.activity == Activity::bound;
  if (bound ? walker.leg.from == walker.leg.to : walker.activity != Activity::strolling) return;
  // Under a bridge, a stop part way could leave them on a cell that does not say which level they are on. And a party
  // would be caught between two formations.
  if (walker.leg.level == city::Level::under || walker.leg.road == Leg::Road::over || walker.party_size > 1) return;
  const Point middle = walker.leg.middle();
  walker.leg.end_at(now);
  index_.move(id, middle, walker.leg.middle());
  Turn turn = begin_turn(id);
  Manner::stand(turn.walker, bound ? Activity::bound : Activity::pausing, duration_ms);
  commit(id, turn);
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
