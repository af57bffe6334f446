#include "parisians/sim/walkers/company_stats.hpp"
#include "subjects.hpp"

namespace parisians::cli {

void bench_company(const city::City& city, config::Settings settings, Stats& stats) {
  const auto census = [&] {
    sim::World world(city, settings, 1);
    world.run_until(world.now() + 30000);
    return sim::CompanyStats::take(world, geo::Box::around(city.about.home_m, 500), 120);
  };
  const sim::CompanyStats courteous = census();
  settings.company.room_m = 0;
  stats["close_passes_left_percent"] = 100.0 * courteous.close_passes / std::max(census().close_passes, 1);
  stats["companions_together_percent"] = 100 * courteous.share_together;
}

}  // namespace parisians::cli
