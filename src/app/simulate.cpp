#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cast.hpp"
#include "cities.hpp"
#include "commands.hpp"
#include "parisians/sim/world.hpp"
#include "system.hpp"

namespace parisians::app {
namespace {

void write_rows(const sim::World& world, const city::City& city, sim::TimeMs time, OutputFile& trace) {
  const double t = static_cast<double>(time - world.began()) / 1000;
  const auto write = [&](const auto& actor, std::string_view kind, std::string_view state) {
    const double heading = std::floor(geo::degrees(geo::heading_of(actor.facing)) * 10) / 10;

    const geo::LatLon place = city.projection.to_globe(actor.at);
    const std::string where =
        state == "away" && kind != "walker" ? "," : fmt::format("{:.7f},{:.7f}", place.lon, place.lat);
    trace.write(fmt::format("{},{},{},{},{},{:.1f}\n", t, actor.id, kind, state, where, heading));
  };
  for (uint32_t id = 0; id < world.walkers().all().size(); ++id) {
    const messages::WalkerView walker = world.walkers().view_of(id, time);
    write(walker, "walker", name_of(walker.state));
  }
  for (const messages::VehicleView& vehicle : world.traffic().view_all(time))
    write(vehicle, name_of(vehicle.kind), name_of(vehicle.state));
  std::vector<messages::BirdView> birds;
  for (const sim::Flock& flock : world.flocks().all()) flock.observe(geo::Box::around({}, 1e6F), time, birds);
  std::erase_if(birds, [](const messages::BirdView& bird) { return bird.kind == messages::BirdView::Kind::kestrel; });
  std::ranges::sort(birds, {}, &messages::BirdView::id);
  for (const messages::BirdView& bird : birds)
    write(bird, "bird", bird.state >= messages::BirdView::State::beating ? "flying" : "resting");
}

}  // namespace

void simulate(const Configuration& configuration, const SimulateOptions& options) {
  const settings::Settings settings = configuration.resolve();
  const city::City city = open_city(settings);
  std::optional<OutputFile> trace;
  if (!options.trace.empty()) {
    trace.emplace(options.trace);
    trace->write("t,id,kind,state,lon,lat,heading\n");
  }
  const uint64_t seed = seed_of(settings);
  sim::World world(city, settings, seed, residents_of(names_of(settings, seed), city, settings));

  const auto at = [&](double seconds) { return world.began() + std::llround(seconds * 1000); };
  const sim::TimeMs end = at(options.seconds);
  const uint64_t looks_before = world.walkers().looks();
  const sim::ErrandFigures& errands = world.errands().figures();
  const sim::ErrandFigures errands_before = errands;
  const sim::TrafficFigures& traffic = world.traffic().figures();
  const sim::TrafficFigures traffic_before = traffic;
  const double start_s = uptime_s();
  double stepping_s = 0;
  int64_t rows = 0;
  for (;;) {
    for (sim::TimeMs row = 0;
         trace && (row = at(static_cast<double>(rows) * options.every_s)) <= std::min(world.now(), end); ++rows) {
      write_rows(world, city, row, *trace);
    }
    if (world.now() >= end || stop_requested()) break;
    if (options.realtime)
      sleep_until(start_s + static_cast<double>(world.now() - world.began()) / 1000 / settings.pace);
    const double before_s = uptime_s();
    world.tick();
    stepping_s += uptime_s() - before_s;
  }
  if (trace) trace->commit();

  const nlohmann::ordered_json figures{
      {"simulated_s", static_cast<double>(std::min(world.now(), end) - world.began()) / 1000},
      {"wall_s", stepping_s},
      {"walkers", world.walkers().all().size()},
      {"vehicles", world.traffic().fleet.kinds().size()},
      {"birds", world.flocks().birds()},
      {"looks", world.walkers().looks() - looks_before},
      {"vehicle_updates", traffic.updates - traffic_before.updates},
      {"vehicle_trips", traffic.trips - traffic_before.trips},
      {"vehicle_km", (traffic.driven_m - traffic_before.driven_m) / 1000},
      {"vehicle_delay_s", traffic.delay_s - traffic_before.delay_s},
      {"last_resorts", traffic.last_resorts - traffic_before.last_resorts},
      {"errands_completed", errands.completed - errands_before.completed},
      {"errands_late", errands.late - errands_before.late},
      {"errands_abandoned", errands.abandoned - errands_before.abandoned},
      {"served_from_queues", errands.served - errands_before.served},
      {"longest_service_s", static_cast<double>(world.errands().businesses().longest_service_ms()) / 1000},
      {"rss_anon_mb", anonymous_mb()},
      {"seed", seed},
      {"state_hash", fmt::format("{:016x}", world.state_hash())}};
  fmt::print("{}\n", figures.dump());
}

}  // namespace parisians::app
