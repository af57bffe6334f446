#include "commands.hpp"
#include "output/formats.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/platform/signals.hpp"
#include "window/application.hpp"

namespace parisians::cli {

void run(const config::Configuration& configuration, const RunOptions& options) try {
  refuse_other_format("--stats", options.stats, ".json");
  std::optional<platform::OutputFile> stats;
  if (!options.stats.empty()) stats.emplace(options.stats);
  Application application(configuration);

  double next_s = platform::uptime_s();
  std::optional<double> opened_s;
  while (application.step()) {
    if (!opened_s && !application.is_opening()) opened_s = platform::uptime_s();
    const auto has_passed = [&](std::optional<double> span_s) {
      return opened_s && span_s && platform::uptime_s() >= *opened_s + *span_s;
    };
    if (has_passed(options.quit_after_s)) break;
    if (has_passed(options.steady_after_s)) application.measure_steady_state();
    // Catch up by at most one frame period; any more lost time is dropped.
    next_s = std::max(next_s + application.period_s(), platform::uptime_s() - application.period_s());
    while (platform::uptime_s() < next_s && !platform::stop_requested())
      platform::sleep_until(std::min(next_s, platform::uptime_s() + 0.1));
  }
  if (stats) {
    stats->write(application.final_status());
    stats->commit();
  }
  application.leave();
} catch (const Application::Stopped&) {
  return;
}

}  // namespace parisians::cli
