#include "parisians/sim/world.hpp"

namespace parisians::sim {
namespace {

/// Long enough for traffic to get going, but no longer: the first frame waits for it. Walkers need none.
constexpr TimeMs kWarmUpMs = 3200;
constexpr double kMsPerDay = 86400e3;

}  // namespace

World::World(const city::City& city, const config::Settings& settings, uint64_t seed, const Residents& residents)
    : city_(city),
      began_(static_cast<TimeMs>(settings.start_day * kMsPerDay)),
      now_(began_ - kWarmUpMs),
      hour_{settings.hour, 1.0 / 3600},
      hour_read_(began_),
      pool_(static_cast<int>(settings.threads)),
      walkers_(city, settings, seed, now_, began_, pool_, residents),
      errands_(city, settings, residents.itinerary, walkers_, now_),
      traffic_(city.lanes, settings, seed, now_),
      decisions_(city, settings, began_, walkers_, errands_, traffic_),
      flocks_(city, settings, seed, now_),
      puppets_(settings) {
  run_until(began_);
}

void World::tick() {
  decide_ahead(1);
  // The two halves touch nothing in common.
  pool_.for_each(2, decisions_.are_many() ? 1 : 2, [this](size_t half) {
    if (half == 0) return errands_.step(decisions_.commit_legs(), now_, hour());
    decisions_.announce_legs();
    step_traffic_and_birds();
  });

  now_ += kTickMs;
  has_begun_tick_ = false;
}

void World::decide_ahead(double share) {
  if (!std::exchange(has_begun_tick_, true)) begin_tick();
  decisions_.run(share, pool_);
}

void World::begin_tick() {
  for (const messages::Command& command : commands_) std::visit([this](const auto& order) { obey(order); }, command);
  commands_.clear();
  decisions_.begin(now_);
}

void World::step_traffic_and_birds() {
  if (traffic_.is_due(now_)) traffic_.roads.blockages = puppets_.blockages(city_, traffic_.stretches);
  traffic_.step(now_, hour());
  flocks_.step(now_, [this](geo::Vec2 at, float within_m) { return intruder(at, within_m); });
}

std::optional<geo::Vec2> World::intruder(geo::Vec2 at, float within_m) const {
  constexpr float kEngineM = 3;
  if (const auto puppet = puppets_.near(at, within_m)) return puppet;
  const city::GroundFrame& frame = city_.ground.frame();
  if (const auto walker =
          decisions_.proximity().walking_near(to_ground(frame, at), within_m * Point::kPerCell / frame.cell_m, now_))
    return to_map(frame, *walker);
  return traffic_.moving_near(at, within_m + kEngineM);
}

void World::run_until(TimeMs time) {
  while (now_ < time) tick();
}

void World::obey(const messages::PauseWalker& pause) { walkers_.halt(pause.walker, now_, 2500); }

void World::obey(const messages::SetHour& reading) {
  hour_ = reading;
  hour_read_ = now_;
}

double World::hour() const {
  const double hours =
      hour_.hour + hour_.hours_per_s * static_cast<double>(std::max<TimeMs>(now_ - hour_read_, 0)) / 1000;
  return hours - 24 * std::floor(hours / 24);
}

void World::configure(const config::Settings& settings) {
  walkers_.configure(settings);
  decisions_.configure(settings);
  errands_.configure(settings);
  traffic_.configure(settings);
  flocks_.configure(settings);
  puppets_.configure(settings);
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
    hash = base::mix(hash, part);
  return hash;
}

}  // namespace parisians::sim
