#include "parisians/sim/world.hpp"

#include <utility>

#include "parisians/base/check.hpp"
#include "parisians/sim/puppet_bodies.hpp"

namespace parisians::sim {
namespace {

/// Simulated time before the first frame: long enough for traffic to get moving, but no longer, because the first frame
/// waits for it. Walkers need no warm-up.
constexpr TimeMs kWarmUpMs = 3200;
constexpr double kMsPerDay = 86400e3;
constexpr int kPauseMs = 2500;

}  // namespace

template <class System>
System& World::add(std::string_view name, const config::WorldSettings& settings) {
  auto owned = std::make_unique<System>(city_, settings, seed_, now_);
  System& system = *owned;
  systems_.push_back(std::move(owned));
  const auto near = [this](geo::Vec2 at, float within_m) { return moving_near(at, within_m); };
  actor_passes_.push_back({{name}, [this, &system, near] { system.step({now_, hour(), puppets_, near}); }});
  return system;
}

World::World(const city::City& city, const config::WorldSettings& settings, uint64_t seed, const Residents& residents)
    : city_(city),
      seed_(seed),
      began_(static_cast<TimeMs>(settings.start_day * kMsPerDay)),
      now_(began_ - kWarmUpMs),
      hour_{settings.hour, 1.0 / 3600},
      hour_set_(began_),
      walker_passes_{{{"legs"}, [this] { decisions_.commit_legs(); }},
                     {{"errands"}, [this] { errands_.step(decisions_.events(), now_, hour()); }}},
      actor_passes_{{{"proximity"}, [this] { decisions_.announce_legs(); }}},
      threads_(settings.threads),
      pool_(std::make_unique<base::ThreadPool>(static_cast<int>(threads_))),
      traffic_(add<Traffic>("traffic", settings)),
      flocks_(add<Flocks>("birds", settings)),
      walkers_(city, settings, seed, now_, began_, *pool_, residents),
      errands_(city, settings, residents.itinerary, walkers_, now_),
      decisions_(city, settings, began_, walkers_, errands_, traffic_) {
  // To register another ActorSystem, call `add` here.
  run_until(began_);
}

template <class Work>
void World::timed(PassTime& time, Work&& work) {
  const double start_s = clock_();
  work();
  time.total_s += clock_() - start_s;
}

void World::tick() {
  decide_ahead(SIZE_MAX);
  const std::array branches{&walker_passes_, &actor_passes_};
  pool_->for_each(branches.size(), decisions_.are_many() ? 1 : branches.size(), [&](size_t branch) {
    for (Pass& pass : *branches[branch]) timed(pass.time, pass.run);
  });
  now_ += kTickMs;
  has_begun_tick_ = false;
}

bool World::decide_ahead(size_t batches) {
  if (!std::exchange(has_begun_tick_, true)) {
    timed(commands_time_, [this] {
      for (const WorldCommand& command : commands_.take(now_))
        std::visit([this](const auto& each) { obey(each); }, command);
    });
    timed(decisions_time_, [this] { decisions_.begin(now_); });
  }
  timed(decisions_time_, [&] { decisions_.run(batches, *pool_); });
  return !decisions_.is_done();
}

void World::run_until(TimeMs time) {
  while (now_ < time) tick();
}

TimeMs World::submit(WorldCommand command) {
  submit_at(first_open_tick(), std::move(command));
  return first_open_tick();
}

void World::submit_at(TimeMs tick, WorldCommand command) {
  PARISIANS_CHECK(tick >= first_open_tick(), "a command never lands in a tick that has begun");
  PARISIANS_CHECK((tick - now_) % kTickMs == 0, "a command's stamp is the start of a tick");
  commands_.push(tick, std::move(command));
}

void World::obey(const messages::Command& command) {
  if (const auto* pause = std::get_if<messages::PauseWalker>(&command)) walkers_.halt(pause->walker, now_, kPauseMs);
  if (const auto* placed = std::get_if<messages::PlacePuppets>(&command)) puppets_ = placed->puppets;
  if (const auto* reading = std::get_if<messages::SetHour>(&command)) {
    hour_ = *reading;
    hour_set_ = now_;
  }
  for (const auto& system : systems_) system->obey(command, now_);
}

void World::obey(const config::WorldSettings& settings) {
  if (std::exchange(threads_, settings.threads) != settings.threads)
    pool_ = std::make_unique<base::ThreadPool>(static_cast<int>(threads_));
  walkers_.configure(settings);
  decisions_.configure(settings);
  errands_.configure(settings);
  for (const auto& system : systems_) system->configure(settings);
}

std::optional<geo::Vec2> World::moving_near(geo::Vec2 at, float within_m) const {
  if (const auto puppet = puppet_near(puppets_, at, within_m)) return puppet;
  const city::GroundFrame& frame = city_.ground.frame();
  if (const auto walker =
          decisions_.proximity().walking_near(to_ground(frame, at), within_m * Point::kPerCell / frame.cell_m, now_))
    return to_map(frame, *walker);
  for (const auto& system : systems_) {
    if (const auto actor = system->moving_near(at, within_m)) return actor;
  }
  return std::nullopt;
}

double World::hour() const {
  const double hours =
      hour_.hour + hour_.hours_per_s * static_cast<double>(std::max<TimeMs>(now_ - hour_set_, 0)) / 1000;
  return hours - 24 * std::floor(hours / 24);
}

void World::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  PARISIANS_CHECK(query.time_ms <= now_, "nobody observes a moment that has not been simulated");
  snapshot.time_ms = query.time_ms;
  snapshot.clear();
  walkers_.observe(query, snapshot);
  errands_.observe(query, snapshot);
  for (const auto& system : systems_) system->observe(query, snapshot);
}

std::vector<PassTime> World::pass_times() const {
  std::vector<PassTime> times{commands_time_, decisions_time_};
  for (const auto* passes : {&walker_passes_, &actor_passes_}) {
    for (const Pass& pass : *passes) times.push_back(pass.time);
  }
  return times;
}

uint64_t World::state_hash() const {
  uint64_t hash = base::mix(base::mix(static_cast<uint64_t>(now_), walkers_.hash()), errands_.hash());
  for (const auto& system : systems_) hash = base::mix(hash, system->hash());
  return hash;
}

}  // namespace parisians::sim
