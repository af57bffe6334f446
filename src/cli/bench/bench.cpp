#include <fmt/core.h>

#include "cities.hpp"
#include "commands/commands.hpp"
#include "parisians/config/configuration.hpp"
#include "subjects.hpp"

namespace parisians::cli {

void bench(const config::Configuration& configuration, const BenchOptions& options) {
  const config::Settings settings = configuration.resolve();
  const city::City city = open_city(settings);
  Figures figures;
  bench_looks(city, settings, figures);
  bench_routes(city, figures);
  bench_traffic(city, settings, figures);
  bench_birds(settings, figures);
  bench_company(city, settings, figures);
  bench_tiles(city, settings, figures);
  figures["pavement_connected_percent"] = 100 * city::pavement_connected_share(city.ground);
  bench_whole(city, settings, options, figures);
  options.as_json ? fmt::print("{}\n", figures.dump()) : print_table(figures);
}

}  // namespace parisians::cli
