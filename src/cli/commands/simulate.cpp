#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cities.hpp"
#include "commands.hpp"
#include "output/formats.hpp"
#include "output/pass_times.hpp"
#include "output/steady_state.hpp"
#include "output/trace.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/engine/simulation.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/memory.hpp"
#include "parisians/platform/signals.hpp"
#include "puppets/puppeteer.hpp"
#include "still_weather.hpp"
#include "stored_roster.hpp"

namespace parisians::cli {

void simulate(const config::Configuration& configuration, const SimulateOptions& options) {
  refuse_other_format("--trace", options.trace, ".csv");
  const config::Settings settings = configuration.resolve();
  const city::City city = open_city(settings);
  Puppeteer puppeteer(settings, city);
  std::optional<Trace> trace;
  if (!options.trace.empty()) trace.emplace(options.trace, city, !puppeteer.is_idle());
  const auto population = engine::Population::of(city, settings, stored_roster());
  for (const std::string& warning : population.names->warnings()) platform::say(warning);
  engine::Simulation simulation(city, settings, population, StillWeather::of(settings, city).weather);
  sim::World& world = simulation.world;

  const auto at = [&](double seconds) { return world.began() + std::llround(seconds * 1000); };
  const sim::TimeMs end = at(options.seconds);
  const uint64_t looks_before = world.looks();
  const sim::ErrandStats& errands = world.errands().stats();
  const sim::ErrandStats errands_before = errands;
  const sim::TrafficStats& traffic = world.traffic().stats();
  const sim::TrafficStats traffic_before = traffic;
  const double start_s = platform::uptime_s();
  double stepping_s = 0;
  int64_t rows = 0;
  std::optional<SteadyState> steady;
  for (double passed_s = 0;; passed_s = sim::kTickMs / (1000 * settings.pace)) {
    simulation.move_puppets(puppeteer.take(passed_s), world.now());
    for (sim::TimeMs row = 0;
         trace && (row = at(static_cast<double>(rows) * options.every_s)) <= std::min(world.now(), end); ++rows) {
      trace->write_rows(simulation, row);
    }
    if (!steady && options.steady_after_s && world.now() >= at(*options.steady_after_s))
      steady.emplace(world, stepping_s);
    if (steady) steady->watch(world);
    if (world.now() >= end || platform::stop_requested()) break;
    if (options.realtime && trace) trace->flush();
    if (options.realtime)
      platform::sleep_until(start_s + static_cast<double>(world.now() - world.began()) / 1000 / settings.pace);
    const double before_s = platform::uptime_s();
    world.tick();
    stepping_s += platform::uptime_s() - before_s;
  }
  if (trace) trace->commit();

  const auto count_transit = [&](bool afloat) {
    return std::ranges::count_if(world.transit_at(world.now()), [&](const messages::TransitView& vehicle) {
      return is_boat(city.transit.services[messages::service_of(vehicle.id)].craft) == afloat;
    });
  };
  nlohmann::ordered_json stats{
      {"simulated_s", static_cast<double>(std::min(world.now(), end) - world.began()) / 1000},
      {"wall_s", stepping_s},
      {"walkers", world.walkers().size()},
      {"vehicles", world.traffic().fleet.kinds().size()},
      {"boats", count_transit(true)},
      {"trains", count_transit(false)},
      {"transit_last_resorts", world.dispatcher().last_resorts},
      {"birds", world.flocks().birds()},
      {"puppets", simulation.puppets().size()},
      {"looks", world.looks() - looks_before},
      {"vehicle_updates", traffic.updates - traffic_before.updates},
      {"vehicle_trips", traffic.trips - traffic_before.trips},
      {"vehicle_km", (traffic.driven_m - traffic_before.driven_m) / 1000},
      {"vehicle_delay_s", traffic.delay_s - traffic_before.delay_s},
      {"last_resorts", traffic.last_resorts - traffic_before.last_resorts},
      {"errands_completed", errands.completed - errands_before.completed},
      {"errands_late", errands.late - errands_before.late},
      {"errands_abandoned", errands.abandoned - errands_before.abandoned},
      {"served_from_queues", errands.served - errands_before.served},
      {"longest_service_s", static_cast<double>(world.errands().services().longest_service_ms()) / 1000},
      {"rss_anon_mb", platform::anonymous_mb()},
      {"pass_s", json_of(world.pass_times())},
      {"seed", population.seed},
      {"state_hash", fmt::format("{:016x}", world.state_hash())}};
  if (steady) stats["steady"] = steady->finish(world, stepping_s, city.projection);
  stats.update(puppeteer.stats());
  fmt::print("{}\n", stats.dump());
}

}  // namespace parisians::cli
