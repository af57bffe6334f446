#include "parisians/sim/traffic/traffic.hpp"

#include "subjects.hpp"

namespace parisians::cli {

void bench_traffic(const city::City& city, const config::Settings& settings, Stats& stats) {
  sim::Traffic traffic(city, settings, 1, 0);
  if (!traffic.exists()) return;
  sim::TimeMs now = 0;
  uint64_t updates = 0;
  const auto drive_a_minute = [&] {
    const uint64_t before = traffic.stats().updates;
    for (const sim::TimeMs end = now + 60000; now < end; now += sim::kDriveMs) traffic.step({now, settings.hour});
    updates = traffic.stats().updates - before;
  };
  drive_a_minute();  // Warm-up, as the vehicles all start at rest.
  const double minute_s = time_s(drive_a_minute);
  stats["vehicle_updates_per_s"] = static_cast<double>(updates) / minute_s;
}

}  // namespace parisians::cli
