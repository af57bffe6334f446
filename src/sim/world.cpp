#include "parisians/sim/world.hpp"

namespace parisians::sim {
namespace {

constexpr TimeMs kWarmUpMs = 25000;
constexpr double kMsPerDay = 86400e3;

}  // namespace

World::World(const city::City& city, const settings::Settings& settings, uint64_t seed, const Residents& residents)
    : began_(static_cast<TimeMs>(settings.start_day * kMsPerDay)),
      now_(began_ - kWarmUpMs),
      hour_{settings.hour, 1.0 / 3600},
      hour_read_(began_),
      crew_(static_cast<int>(settings.threads)),
      walkers_(city, settings, seed, now_, crew_, residents),
      errands_(city, settings, residents.itinerary, walkers_, now_),
      traffic_(city.lanes, settings, seed, now_),
      kerbs_(city, walkers_.manner(), traffic_) {
  run_until(began_);
}

void World::tick() {
  for (const messages::Command& command : commands_) std::visit([this](const auto& order) { obey(order); }, command);
  commands_.clear();
  const auto callers = walkers_.step(
      now_, crew_, [this](uint32_t id, Walker& walker, LookScratch& scratch) { return decide(id, walker, scratch); });
  kerbs_.answer(callers, walkers_.all(), now_);
  errands_.step(callers, now_, hour(), crew_);
  traffic_.step(now_, hour());
  now_ += kTickMs;
}

Decision World::decide(uint32_t id, Walker& walker, LookScratch& scratch) {
  if (walker.leg.road == Leg::Road::to_kerb) return kerbs_.decide(walker);
  Decision decision = errands_.decide(id, walker, scratch);
  if (traffic_.exists()) decision.looks += kerbs_.check(walker, scratch);
  return decision;
}

void World::run_until(TimeMs time) {
  while (now_ < time) tick();
}

void World::obey(const messages::Hail& hail) { walkers_.halt(hail.walker, now_, 2500); }

void World::obey(const messages::SetHour& reading) {
  hour_ = reading;
  hour_read_ = now_;
}

double World::hour() const {
  const double hours =
      hour_.hour + hour_.hours_per_s * static_cast<double>(std::max<TimeMs>(now_ - hour_read_, 0)) / 1000;
  return hours - 24 * std::floor(hours / 24);
}

void World::retune(const settings::Settings& settings) {
  walkers_.retune(settings);
  errands_.retune(settings);
  traffic_.retune(settings);
}

void World::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  snapshot.time_ms = query.time_ms;
  snapshot.walkers.clear();
  snapshot.specks.clear();
  snapshot.walkers_in_box = 0;
  snapshot.chosen.reset();
  snapshot.featured.clear();
  snapshot.vision.reset();
  snapshot.errand.reset();
  snapshot.stages.clear();
  snapshot.routes.clear();
  snapshot.vehicles.clear();
  snapshot.lights.clear();
  walkers_.observe(query, snapshot);
  errands_.observe(query, snapshot);
  traffic_.observe(query, snapshot);
}

uint64_t World::state_hash() const {
  return geo::mix(geo::mix(geo::mix(walkers_.hash(), errands_.hash()), traffic_.hash()), static_cast<uint64_t>(now_));
}

}  // namespace parisians::sim
