#include <fmt/core.h>

#include "cities.hpp"
#include "commands/commands.hpp"
#include "parisians/config/configuration.hpp"
#include "subjects.hpp"

namespace parisians::cli {

void bench(const config::Configuration& configuration, const BenchOptions& options) {
  const config::Settings settings = configuration.resolve();
  const city::City city = open_city(settings);
  Stats stats;
  bench_looks(city, settings, stats);
  bench_routes(city, stats);
  bench_traffic(city, settings, stats);
  bench_birds(settings, stats);
  bench_company(city, settings, stats);
  bench_tiles(city, settings, stats);
  stats["pavement_connected_percent"] = 100 * city::pavement_connected_share(city.ground);
  bench_whole(city, settings, options, stats);
  options.as_json ? fmt::print("{}\n", stats.dump()) : print_table(stats);
}

}  // namespace parisians::cli
