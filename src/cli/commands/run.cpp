#include "commands.hpp"
#include "output/formats.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/platform/signals.hpp"
#include "window/wall.hpp"

namespace parisians::cli {

void run(const config::Configuration& configuration, const RunOptions& options) try {
  refuse_other_format("--stats", options.stats, ".json");
  std::optional<platform::OutputFile> stats;
  if (!options.stats.empty()) stats.emplace(options.stats);
  Wall wall(configuration);

  double next_s = platform::uptime_s();
  std::optional<double> quit_s;
  while (wall.step()) {
    if (!quit_s && !wall.is_opening()) quit_s = platform::uptime_s() + options.quit_after_s.value_or(1e300);
    if (quit_s && platform::uptime_s() >= *quit_s) break;
    // One late frame is made up for; more are let go.
    next_s = std::max(next_s + wall.period_s(), platform::uptime_s() - wall.period_s());
    while (platform::uptime_s() < next_s && !platform::stop_requested())
      platform::sleep_until(std::min(next_s, platform::uptime_s() + 0.1));
  }
  if (stats) {
    stats->write(wall.status());
    stats->commit();
  }
  wall.leave();
} catch (const Wall::Stopped&) {
  return;
}

}  // namespace parisians::cli
