#include "parisians/sim/world.hpp"

namespace parisians::sim {
namespace {

/// Long enough for trails, and for traffic to get going, but no longer: the first frame waits for it.
constexpr TimeMs kWarmUpMs = 10000;
/// Traffic, birds and courtesy need only its end.
constexpr TimeMs kLateWarmUpMs = 4000;
constexpr double kMsPerDay = 86400e3;

}  // namespace

World::World(const city::City& city, const settings::Settings& settings, uint64_t seed, const Residents& residents)
    : city_(city),
      began_(static_cast<TimeMs>(settings.start_day * kMsPerDay)),
      now_(began_ - kWarmUpMs),
      hour_{settings.hour, 1.0 / 3600},
      hour_read_(began_),
      crew_(static_cast<int>(settings.threads)),
      walkers_(city, settings, seed, now_, crew_, residents),
      courtesy_(city.ground, walkers_, settings),
      errands_(city, settings, residents.itinerary, walkers_, now_),
      traffic_(city.lanes, settings, seed, began_ - kLateWarmUpMs),
      kerbs_(city, walkers_.manner(), traffic_),
      flocks_(city, settings, seed, began_ - kLateWarmUpMs),
      puppets_(settings) {
  run_until(began_);
}

bool World::is_warm() const { return now_ >= began_ - kLateWarmUpMs; }

void World::tick() {
  for (const messages::Command& command : commands_) std::visit([this](const auto& order) { obey(order); }, command);
  commands_.clear();
  const auto callers =
      walkers_.step(now_, crew_, [this](uint32_t id, Walker& walker, Party& party, LookScratch& scratch) {
        return decide(id, walker, party, scratch);
      });
  kerbs_.answer(callers, walkers_.all(), now_);
  errands_.step(callers, now_, hour(), crew_);
  if (traffic_.is_due(now_)) traffic_.roads.blockages = puppets_.blockages(city_);
  traffic_.step(now_, hour());
  if (is_warm()) flocks_.step(now_, [this](geo::Vec2 at, float within_m) { return intruder(at, within_m); });
  now_ += kTickMs;
}

Decision World::decide(uint32_t id, Walker& walker, Party& party, LookScratch& scratch) {
  if (walker.leg.road == Leg::Road::to_kerb)
    return kerbs_.decide(walker, [&](const Walker& going) { return courtesy_.side_to_cross(id, going, party); });
  Decision decision = errands_.decide(id, walker, scratch);
  if (is_warm()) courtesy_.give_room(id, walker, party);
  if (traffic_.exists()) decision.looks += kerbs_.check(walker, scratch);
  return decision;
}

std::optional<geo::Vec2> World::intruder(geo::Vec2 at, float within_m) const {
  constexpr float kEngineM = 3;
  if (const auto puppet = puppets_.near(at, within_m)) return puppet;
  messages::Snapshot seen;
  walkers_.observe({.box = geo::Box::around(at, within_m), .time_ms = now_, .most = 4}, seen);
  for (const messages::WalkerView& walker : seen.walkers) {
    if (walker.state == messages::WalkerState::walking) return walker.at;
  }
  traffic_.observe({.box = geo::Box::around(at, within_m + kEngineM), .time_ms = now_}, seen);
  for (const messages::VehicleView& vehicle : seen.vehicles) {
    if (vehicle.state != messages::VehicleView::State::stopped) return vehicle.at;
  }
  return std::nullopt;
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
  courtesy_.retune(settings);
  errands_.retune(settings);
  traffic_.retune(settings);
  flocks_.retune(settings);
  puppets_.retune(settings);
}

void World::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  snapshot.time_ms = query.time_ms;
  snapshot.clear();
  walkers_.observe(query, snapshot);
  errands_.observe(query, snapshot);
  traffic_.observe(query, snapshot);
  flocks_.observe(query, snapshot);
  puppets_.observe(query, snapshot);
}

uint64_t World::state_hash() const {
  auto hash = static_cast<uint64_t>(now_);
  for (const uint64_t part : {walkers_.hash(), errands_.hash(), traffic_.hash(), flocks_.hash()})
    hash = geo::mix(hash, part);
  return hash;
}

}  // namespace parisians::sim
