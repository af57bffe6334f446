#include "parisians/sim/walkers/census.hpp"
#include "subjects.hpp"

namespace parisians::cli {

void bench_company(const city::City& city, config::Settings settings, Figures& figures) {
  const auto census = [&] {
    sim::World world(city, settings, 1);
    world.run_until(world.now() + 30000);
    return sim::Census::take(world, geo::Box::around(city.about.home_m, 500), 120);
  };
  const sim::Census courteous = census();
  settings.company_room_m = 0;
  figures["close_passes_left_percent"] = 100.0 * courteous.close_passes / std::max(census().close_passes, 1);
  figures["companions_together_percent"] = 100 * courteous.share_together;
}

}  // namespace parisians::cli
