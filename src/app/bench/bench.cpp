#include <fmt/core.h>

#include "cities.hpp"
#include "commands.hpp"
#include "subjects.hpp"

namespace parisians::app {

void bench(const Configuration& configuration, bool as_json) {
  const settings::Settings settings = configuration.resolve();
  const city::City city = open_city(settings);
  Figures figures;
  bench_looks(city, settings, figures);
  bench_routes(city, figures);
  bench_traffic(city, settings, figures);
  bench_birds(settings, figures);
  bench_company(city, settings, figures);
  bench_tiles(city, settings, figures);
  figures["pavement_connected_percent"] = 100 * city::pavement_connected_share(city.ground);
  if (as_json) return fmt::print("{}\n", figures.dump());
  for (const auto& [name, value] : figures.items()) {
    fmt::print("{:<28}{:>10}\n", name,
               value.is_number() ? fmt::format("{:.1f}", value.get<double>()) : value.get<std::string>());
  }
}

}  // namespace parisians::app
