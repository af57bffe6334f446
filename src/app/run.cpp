#include "commands.hpp"
#include "formats.hpp"
#include "system.hpp"
#include "wall.hpp"

namespace parisians::app {

void run(const Configuration& configuration, const RunOptions& options) try {
  refuse_other_format("--stats", options.stats, ".json");
  std::optional<OutputFile> stats;
  if (!options.stats.empty()) stats.emplace(options.stats);
  Wall wall(configuration);

  double next_s = uptime_s();
  std::optional<double> quit_s;
  while (wall.step()) {
    if (!quit_s && !wall.is_opening()) quit_s = uptime_s() + options.quit_after_s.value_or(1e300);
    if (quit_s && uptime_s() >= *quit_s) break;
    // One late frame is made up for; more are let go.
    next_s = std::max(next_s + wall.period_s(), uptime_s() - wall.period_s());
    while (uptime_s() < next_s && !stop_requested()) sleep_until(std::min(next_s, uptime_s() + 0.1));
  }
  if (stats) {
    stats->write(wall.status());
    stats->commit();
  }
  wall.leave();
} catch (const Wall::Stopped&) {
  return;
}

}  // namespace parisians::app
