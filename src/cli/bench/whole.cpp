#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "parisians/config/usage_error.hpp"
#include "parisians/platform/child.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/signals.hpp"
#include "parisians/sim/walkers/walkers.hpp"
#include "subjects.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Runs and times child processes, with default settings and a temporary folder that the destructor removes.
class Runs {
 public:
  explicit Runs(std::string city) : city_(std::move(city)) {
    std::string name = (fs::temp_directory_path() / "parisians-bench-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr)
      throw std::runtime_error(fmt::format("{}: cannot write there. Set TMPDIR.", name));
    folder_ = name;
    std::ofstream(file("settings.json")) << "{}";
  }
  ~Runs() {
    std::error_code error;
    fs::remove_all(folder_, error);
  }
  Runs(const Runs&) = delete;
  Runs& operator=(const Runs&) = delete;

  [[nodiscard]] std::string file(const std::string& name) const { return (folder_ / name).string(); }

  /// Runs `command` to its end, and returns the seconds that it took. Throws if it fails.
  [[nodiscard]] double time(const Words& command) const {
    const double start_s = platform::uptime_s();
    platform::Child child(command, false, file("out"));
    for (; !child.poll(); platform::sleep_until(platform::uptime_s() + 0.05)) platform::stop_if_requested();
    if (child.poll() != true)
      throw std::runtime_error(fmt::format("`{} {}` failed. --quick leaves it out.", command[0], command[1]));
    return platform::uptime_s() - start_s;
  }

  [[nodiscard]] Stats simulate(int seconds, Words more) const {
    more.insert(more.begin(), {"simulate", "--seconds", std::to_string(seconds)});
    return stats_in("out", std::move(more));
  }
  [[nodiscard]] Stats show(int seconds, Words more) const {
    more.insert(more.begin(), {"run", "--size", "1920x1080", "--set", "clock=false", "--quit-after",
                               std::to_string(seconds), "--stats", file("stats.json")});
    return stats_in("stats.json", std::move(more));
  }

  const std::string program = fs::read_symlink("/proc/self/exe").string();

 private:
  [[nodiscard]] Stats stats_in(const std::string& name, Words command) const {
    command.insert(command.begin(), program);
    command.insert(command.end(), {"--seed", "1", "--config", file("settings.json"), "--set", "city=" + city_});
    std::ignore = time(command);
    return Stats::parse(std::ifstream(file(name)));
  }

  std::string city_;
  fs::path folder_;
};

double times_real(const Stats& run) { return run["simulated_s"].get<double>() / run["wall_s"].get<double>(); }

/// The words for a crowd that is all out of doors at once, and for one that lives through the busiest hour of its day.
Words all_out(Words words) {
  words.insert(words.end(), {"--set", "life.routines=false"});
  return words;
}
Words at_lunchtime(Words words) {
  words.insert(words.end(), {"--set", "hour=13"});
  return words;
}

void bench_simulating(const Runs& runs, int seconds, Stats& stats) {
  const Words everyone{"--walkers", "2100000", "--vehicles", "50000"};
  for (const auto& [name, words] : {std::pair("everyone", all_out(everyone)), {"lives", at_lunchtime(everyone)}}) {
    const Stats crowd = runs.simulate(seconds, words);
    stats[fmt::format("{}_times_real", name)] = times_real(crowd);
    stats[fmt::format("{}_rss_anon_mb", name)] = crowd["rss_anon_mb"];
  }
  const auto on_foot = [&](const char* walkers) {
    return times_real(runs.simulate(seconds, all_out({"--walkers", walkers, "--vehicles", "0", "--birds", "0"})));
  };
  stats["ten_times_the_walkers_cost"] = on_foot("210000") / on_foot("2100000");
  stats["defaults_times_real"] = times_real(runs.simulate(5 * seconds, {"--threads", "1"}));
}

void bench_showing(const Runs& runs, const city::City& city, bool at_length, Stats& stats) {
  const bool has_display = std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
  if (!has_display) setenv("SDL_VIDEODRIVER", "dummy", 0);
  stats["frames_shown_on"] = has_display ? "a display" : "no display";
  const geo::Vec2 size_m = city.about.extent.box().size();
  const Words whole_city{"--zoom", fmt::format("{}", std::clamp(1000 * geo::kMapPixelM / size_m.y, 0.005, 0.8)),
                         "--center", fmt::format("{},{}", city.about.centre.lat, city.about.centre.lon)};
  for (auto [name, words] : {std::pair("everyone_street", all_out({})),
                             {"everyone_city", all_out(whole_city)},
                             {"lives_street", at_lunchtime({})}}) {
    words.insert(words.end(), {"--walkers", "2100000", "--vehicles", "50000", "--pace", "1", "--camera", "still"});
    const Stats run = runs.show(at_length ? 60 : 6, words);
    for (const char* key : {"fps", "frame_ms_p99", "first_frame_s"}) stats[fmt::format("{}_{}", name, key)] = run[key];
  }
  const Stats tour = runs.show(at_length ? 200 : 6, {});
  for (const char* key : {"fps", "frame_ms_p99", "first_frame_s", "peak_rss_anon_mb"})
    stats[fmt::format("tour_{}", key)] = tour[key];
}

}  // namespace

void bench_whole(const city::City& city, const config::Settings& settings, const BenchOptions& options, Stats& stats) {
  // Millions of walkers in a small city would measure only overcrowding.
  constexpr size_t kLeastPopulation = 50000;
  const bool runs_crowds = !options.quick && (options.at_length || sim::natural_population(city) >= kLeastPopulation);
  if (!runs_crowds && options.map.empty() && !options.build) return;
  const Runs runs(settings.city);
  if (runs_crowds) {
    bench_simulating(runs, options.at_length ? 120 : 12, stats);
    bench_showing(runs, city, options.at_length, stats);
  }
  if (!options.map.empty()) {
    stats["bake_s"] = runs.time({runs.program, "bake", "--out", runs.file("city"), "--center",
                                 fmt::format("{},{}", city.about.centre.lat, city.about.centre.lon), "--radius",
                                 fmt::format("{}", city.about.extent.half_m.x), "--", options.map});
  }
  if (options.build) {
    const fs::path checkout = platform::Folders::find().assets.parent_path();
    if (!fs::exists(checkout / "CMakeLists.txt"))
      throw config::UsageError("--build: this copy is installed. Run the one in a checkout.");
    stats["build_s"] =
        runs.time({"cmake", "-S", checkout.string(), "-B", runs.file("build"), "-G", "Ninja"}) +
        runs.time({"cmake", "--build", runs.file("build"), "--parallel", std::to_string(base::core_count())});
  }
}

}  // namespace parisians::cli
