#include "parisians/engine/engine.hpp"

#include <utility>

#include "parisians/base/check.hpp"
#include "parisians/engine/weather_choice.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/priority.hpp"

namespace parisians::engine {
namespace {

/// Below the frame's thread, and above the tile painters.
constexpr int kNiceness = 3;
/// The world is simulated in slices of about this long, so that a job never waits for a whole tick.
constexpr double kSliceS = 0.002;

/// Simulates towards `target` until `deadline_s` of uptime, and returns whether there is more to do. A world that has
/// reached the target still makes its next tick's decisions, so that little is left when that tick falls due.
bool simulate_slice(sim::World& world, sim::TimeMs target, double deadline_s) {
  // Every call of `decide_ahead` wakes the thread pool, so cheap batches are taken more and more at a time.
  size_t batches = 1;
  do {
    const double start_s = platform::uptime_s();
    if (world.decide_ahead(batches)) {
      if (platform::uptime_s() - start_s < kSliceS / 4) batches *= 2;
    } else if (world.now() < target) {
      world.tick();
    } else {
      return false;
    }
  } while (platform::uptime_s() < deadline_s);
  return true;
}

}  // namespace

sim::TimeMs observable_time(const Simulation& simulation, double simulated_s) {
  const sim::TimeMs now = simulation.world.now();
  return std::clamp(simulation.time_at(simulated_s), now - sim::kTickMs, now);
}

Engine::Engine(city::City city, config::Settings settings, Population population)
    : city_(std::move(city)),
      population_(std::make_shared<const Population>(std::move(population))),
      settings_(settings) {
  if (settings.clock) {
    const platform::CivilTime now = platform::civil_now(settings.timezone);
    settings.hour = now.hour;
    settings.date = platform::format_date(now.day);
  }
  weather_ = running_weather(settings.weather, city_.about.centre, civil_time(), {});
  std::promise<void> built;
  built_ = built.get_future().share();
  thread_ = std::thread(&Engine::run, this, std::move(settings), population_, weather_, std::move(built));
}

Engine::~Engine() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_waiting_.notify_one();
  thread_.join();
}

void Engine::advance(double real_s) {
  if (paused_) return;
  until_clock_reading_s_ -= real_s;
  if (until_clock_reading_s_ <= 0) {
    until_clock_reading_s_ = 1;
    follow_weather();
    const platform::CivilTime now = civil_time();
    if (settings_.clock) submit(messages::SetHour{now.hour, 1 / (3600 * settings_.pace), now.day});
  }
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  pacer_.advance(real_s, settings_.pace, reached_s_);
  target_s_ = pacer_.target_s();
  if (target_s_ > reached_s_) work_waiting_.notify_one();
}

void Engine::report_weather(const std::optional<geo::Weather>& report) {
  if (std::exchange(report_, report) != report) follow_weather();
}

void Engine::follow_weather() {
  const geo::Weather now = running_weather(settings_.weather, city_.about.centre, civil_time(), report_);
  if (std::exchange(weather_, now) != now) submit(messages::SetWeather{now});
}

void Engine::submit(messages::Command command) {
  post([command = std::move(command)](Simulation& simulation) { simulation.world.submit(command); });
}

void Engine::configure(const config::Settings& settings) {
  PARISIANS_CHECK(!config::needs_restart(settings_, settings), "a running world takes only live settings");
  const bool sets_hour = settings_.clock || settings.hour != settings_.hour;
  const bool sets_clock = !settings.clock && (sets_hour || settings.date != settings_.date);
  if (sets_clock && sets_hour) hour_set_s_ = simulated_s();
  settings_ = settings;
  follow_weather();
  if (sets_clock) submit(messages::SetHour{civil_time().hour, 1.0 / 3600, civil_time().day});
  post([settings](Simulation& simulation) { simulation.configure(settings); });
}

void Engine::repopulate(std::shared_ptr<const Population> population) {
  PARISIANS_CHECK(population->can_replace(*population_), "a running world takes only people who fit it");
  population_ = std::move(population);
  post([residents = population_->residents](Simulation& simulation) { simulation.world.submit(residents); });
}

platform::CivilTime Engine::civil_time() const {
  return settings_.clock ? platform::civil_now(settings_.timezone)
                         : config::time_after(settings_, simulated_s() - hour_set_s_);
}

void Engine::move_puppets(messages::PuppetInput puppet_input) {
  post([input = std::move(puppet_input), shown_s = simulated_s()](Simulation& simulation) {
    simulation.move_puppets(input, observable_time(simulation, shown_s));
  });
}

void Engine::post(Job job) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  work_waiting_.notify_one();
}

Engine::Status Engine::status() const {
  const std::lock_guard lock(mutex_);
  Status status = status_;
  status.simulated_s = pacer_.target_s();
  status.world_speed = pacer_.speed();
  status.is_overloaded = pacer_.is_overloaded();
  return status;
}

void Engine::run(const config::Settings& settings, std::shared_ptr<const Population> population,
                 const geo::Weather& first_weather, std::promise<void> built) {
  std::optional<Simulation> simulation;
  try {
    simulation.emplace(city_, settings, *std::exchange(population, nullptr), first_weather);
  } catch (...) {
    return built.set_exception(std::current_exception());
  }
  publish(*simulation);
  built.set_value();
  try {
    // The world is built at full priority, so that the first tiles fill the time in which it can use only one core.
    platform::lower_thread_priority(kNiceness);
    simulation->world.restart_threads();
    serve(*simulation);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
  }
}

void Engine::serve(Simulation& simulation) {
  for (bool is_busy = true;;) {
    std::unique_lock lock(mutex_);
    work_waiting_.wait(lock, [&] {
      return is_busy || stopping_ || !jobs_.empty() || simulation.world.now() < simulation.time_at(target_s_);
    });
    if (stopping_) return;
    const std::vector<Job> jobs = std::exchange(jobs_, {});
    const sim::TimeMs target = simulation.time_at(target_s_);
    lock.unlock();

    const double start_s = platform::uptime_s();
    for (const Job& job : jobs) job(simulation);
    // The world gets at least as long as the jobs took, so that costly queries cannot stop it.
    const double served_s = platform::uptime_s();
    is_busy = simulate_slice(simulation.world, target, served_s + std::max(kSliceS, served_s - start_s));
    publish(simulation);
  }
}

void Engine::publish(const Simulation& simulation) {
  const sim::World& world = simulation.world;
  std::optional<size_t> outdoors;
  if (platform::uptime_s() >= next_count_s_) {
    next_count_s_ = platform::uptime_s() + 1;
    outdoors = world.walkers().outdoors();
  }
  const std::lock_guard lock(mutex_);
  reached_s_ = static_cast<double>(world.now() - world.began()) / 1000;
  status_ = {.walkers = world.walkers().size(),
             .outdoors = outdoors.value_or(status_.outdoors),
             .puppets = simulation.puppets().size(),
             .passes = world.pass_times()};
}

}  // namespace parisians::engine
