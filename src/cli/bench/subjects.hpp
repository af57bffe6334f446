#pragma once

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "commands/commands.hpp"
#include "parisians/city/city.hpp"
#include "parisians/config/settings.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/signals.hpp"

namespace parisians::cli {

using Stats = nlohmann::ordered_json;

/// The median duration of five runs of `work`, in seconds.
template <class Work>
double time_s(Work&& work) {
  std::array<double, 5> runs{};
  for (double& run : runs) {
    platform::stop_if_requested();
    const double start_s = platform::uptime_s();
    work();
    run = platform::uptime_s() - start_s;
  }
  std::sort(runs.begin(), runs.end());
  return runs[runs.size() / 2];
}

void bench_looks(const city::City& city, config::Settings settings, Stats& stats);
void bench_tiles(const city::City& city, const config::Settings& settings, Stats& stats);
/// Adds nothing for a city that has no walkways.
void bench_routes(const city::City& city, Stats& stats);
/// Measures quality, not speed: how well companions stay together and strangers avoid each other.
void bench_company(const city::City& city, config::Settings settings, Stats& stats);
void bench_birds(const config::Settings& settings, Stats& stats);
/// Measures vehicle updates a second on one thread. Adds nothing for a city that has no lanes.
void bench_traffic(const city::City& city, const config::Settings& settings, Stats& stats);

/// Benchmarks the whole program in child processes, so that each run has its own memory use and time to first frame.
void bench_whole(const city::City& city, const config::Settings& settings, const BenchOptions& options, Stats& stats);

/// Prints `stats` as a table, ratios first, each row with its target if it has one.
void print_table(const Stats& stats);

}  // namespace parisians::cli
