#include "parisians/sim/world.hpp"

#include <utility>

#include "parisians/base/check.hpp"
#include "parisians/config/settings.hpp"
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
  actor_passes_.push_back({{name}, [this, &system] { system.step(tick_context()); }});
  return system;
}

template <class System, class... Arguments>
System& World::add_serial(std::string_view name, Arguments&... arguments) {
  auto& system = static_cast<System&>(*systems_.emplace_back(std::make_unique<System>(city_, arguments...)));
  serial_passes_.push_back({{name}, [this, &system] { system.step(tick_context()); }});
  return system;
}

TickContext World::tick_context() const {
  const auto near = [this](geo::Vec2 at, float within_m) { return moving_near(at, within_m); };
  return {now_, hour(), puppets_, near, geo::day_of(clock())};
}

World::World(const city::City& city, const config::WorldSettings& settings, uint64_t seed, const Residents& residents,
             const geo::Weather& weather)
    : city_(city),
      names_(residents.names),
      edition_(residents.edition),
      seed_(seed),
      began_(static_cast<TimeMs>(settings.start_day * kMsPerDay)),
      now_(began_ - kWarmUpMs),
      hour_{config::time_after(settings, 0).hour, 1.0 / 3600, config::time_after(settings, 0).day},
      hour_set_(began_),
      settings_(settings),
      weather_response_(WeatherResponse::to(weather)),
      walker_passes_{{{"legs"}, [this] { decisions_.commit_legs(); }},
                     {{"errands"}, [this] { errands_.step(decisions_.events(), now_, hour()); }}},
      actor_passes_{{{"proximity"}, [this] { decisions_.announce_legs(); }}},
      pool_(std::make_unique<base::ThreadPool>(static_cast<int>(settings_.threads))),
      traffic_(add<Traffic>("traffic", settings)),
      flocks_(add<Flocks>("birds", settings)),
      walkers_(city, weather_response_.applied_to(settings), seed, now_, began_, *pool_, residents),
      errands_(city, settings, residents, walkers_, now_, weather_response_.terraces),
      dispatcher_(city.transit, settings, weather),
      right_of_way_(city, traffic_, walkers_),
      timetable_(add_serial<Timetable>("timetable", settings, dispatcher_, right_of_way_)),
      trams_(add_serial<Trams>("trams", dispatcher_, right_of_way_, traffic_.lights)),
      decisions_(city, settings, began_, walkers_, errands_, traffic_, right_of_way_) {
  // To register another ActorSystem, call `add` here.
  if (residents.census) {
    Routines& routines = routines_.emplace(city, residents, walkers_, errands_, decisions_.avoidance(), dispatcher_,
                                           right_of_way_, weather);
    routines.settle(clock(), began_ - kTickMs, *pool_);
    walker_passes_.push_back({{"routines"}, [this, &routines] { routines.step(decisions_.events(), now_, clock()); }});
  }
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
  timed(routes_time_, [this] { errands_.find_routes(*pool_); });
  if ((now_ - began_) % kDriveMs == 0) {
    for (Pass& pass : serial_passes_) timed(pass.time, pass.run);
  }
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
  const auto* pause = std::get_if<messages::PauseWalker>(&command);
  if (const auto leader = pause != nullptr ? leader_of(pause->walker) : std::nullopt)
    walkers_.halt(*leader, now_, kPauseMs);
  if (const auto* placed = std::get_if<messages::PlacePuppets>(&command)) puppets_ = placed->puppets;
  if (const auto* reading = std::get_if<messages::SetHour>(&command)) set_clock(*reading);
  if (const auto* change = std::get_if<messages::SetWeather>(&command)) set_weather(change->weather);
  for (const auto& system : systems_) system->obey(command, now_);
}

void World::set_weather(const geo::Weather& weather) {
  dispatcher_.set_weather(weather);
  const WeatherResponse response = WeatherResponse::to(weather);
  if (std::exchange(weather_response_, response) == response) return;
  walkers_.configure(response.applied_to(settings_));
  errands_.set_terrace_share(response.terraces);
  if (routines_) routines_->respond(weather);
}

void World::set_clock(const messages::SetHour& reading) {
  // People make up a few minutes by themselves. After a night's sleep or a new `hour`, they are put in their places.
  constexpr int kLongestDriftS = 10 * geo::kMinuteS;
  const geo::ClockS before = clock();
  hour_ = {reading.hour, reading.hours_per_s, reading.day.value_or(geo::day_of(before))};
  hour_set_ = now_;
  if (routines_ && std::abs(clock() - before) > kLongestDriftS) routines_->settle(clock(), now_, *pool_);
}

void World::restart_threads() { pool_ = std::make_unique<base::ThreadPool>(static_cast<int>(settings_.threads)); }

void World::obey(const config::WorldSettings& settings) {
  if (std::exchange(settings_, settings).threads != settings.threads) restart_threads();
  walkers_.configure(weather_response_.applied_to(settings));
  decisions_.configure(settings);
  errands_.configure(settings);
  for (const auto& system : systems_) system->configure(settings);
}

void World::obey(const Residents& residents) {
  PARISIANS_CHECK(routines_ && residents.census, "only a world with a census takes new residents");
  const people::Renumbering ids(*std::exchange(names_, residents.names), *residents.names);
  edition_ = residents.edition;
  errands_.renumber(ids);
  if (routines_) routines_->repopulate(residents, ids, now_);
}

std::optional<geo::Vec2> World::moving_near(geo::Vec2 at, float within_m) const {
  if (const auto puppet = puppet_near(puppets_, at, within_m)) return puppet;
  const city::GroundFrame& frame = city_.ground.frame();
  if (const auto walker = decisions_.proximity().walking_near(to_ground(frame, at), within_m, now_))
    return to_map(frame, *walker);
  for (const auto& system : systems_) {
    if (const auto actor = system->moving_near(at, within_m)) return actor;
  }
  return std::nullopt;
}

double World::hours_gone() const {
  return hour_.hour + hour_.hours_per_s * static_cast<double>(std::max<TimeMs>(now_ - hour_set_, 0)) / 1000;
}

double World::hour() const { return hours_gone() - 24 * std::floor(hours_gone() / 24); }

geo::ClockS World::clock() const {
  return geo::midnight_of(hour_.day.value_or(0)) + static_cast<geo::ClockS>(hours_gone() * geo::kHourS);
}

std::optional<uint32_t> World::leader_of(uint32_t id) const {
  const auto fixed = walkers_.leader_of(id);
  return fixed || !routines_ ? fixed : routines_->leader_of(id);
}

std::optional<messages::WalkerView> World::view_of(uint32_t id, TimeMs time, float spread_m) const {
  if (walkers_.leader_of(id)) return walkers_.view_of(id, time, spread_m);
  return routines_ ? routines_->view_of(id, time, spread_m) : std::nullopt;
}

void World::for_everyone(TimeMs time, const std::function<void(const messages::WalkerView&)>& visit) const {
  const auto see = [&](uint32_t id) {
    if (const auto walker = view_of(id, time)) visit(*walker);
  };
  for (uint32_t id = 0; id < walkers_.size(); ++id) see(id);
  if (routines_) routines_->for_dogs(see);
}

void World::observe(const messages::ViewQuery& query, messages::Snapshot& snapshot) const {
  PARISIANS_CHECK(query.time_ms <= now_, "nobody observes a moment that has not been simulated");
  snapshot.time_ms = query.time_ms;
  snapshot.clock_s = clock();
  snapshot.edition = edition_;
  snapshot.clear();
  if (query.chosen) snapshot.chosen = view_of(*query.chosen, query.time_ms, query.spread_m);
  if (const auto leader = query.chosen && query.vision ? leader_of(*query.chosen) : std::nullopt)
    snapshot.vision = walkers_.vision_of(*leader);
  for (const uint32_t id : query.featured) {
    if (const auto walker = view_of(id, query.time_ms)) snapshot.featured.push_back(*walker);
  }
  walkers_.observe(query, snapshot);
  errands_.observe(query, snapshot);
  if (routines_) routines_->observe(query, snapshot);
  if (query.scouting) scout(*query.scouting, query.time_ms, snapshot);
  for (const auto& system : systems_) system->observe(query, snapshot);
}

std::vector<messages::TransitView> World::transit_at(TimeMs time) const {
  std::vector<messages::TransitView> all = timetable_.view_all(time);
  std::ranges::copy(trams_.view_all(time), std::back_inserter(all));
  return all;
}

std::vector<PassTime> World::pass_times() const {
  std::vector<PassTime> times{commands_time_, decisions_time_};
  for (const auto* passes : {&walker_passes_, &actor_passes_, &serial_passes_}) {
    if (passes == &serial_passes_) times.push_back(routes_time_);
    for (const Pass& pass : *passes) times.push_back(pass.time);
  }
  return times;
}

uint64_t World::state_hash() const {
  uint64_t hash = base::mix(base::mix(static_cast<uint64_t>(now_), walkers_.hash()), errands_.hash());
  if (routines_) hash = base::mix(hash, routines_->hash());
  for (const auto& system : systems_) hash = base::mix(hash, system->hash());
  return hash;
}

}  // namespace parisians::sim
