#include <fmt/core.h>
#include <glib.h>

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

/// Errands take this long to reach their steady rate, and the crowd its steady density.
constexpr int kRampUpS = 300;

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
    for (; !child.poll(); platform::sleep_until(platform::uptime_s() + 0.01)) platform::stop_if_requested();
    if (child.poll() != true)
      throw std::runtime_error(fmt::format("`{} {}` failed. --quick leaves it out.", command[0], command[1]));
    return platform::uptime_s() - start_s;
  }

  /// Runs until `until_s`, and gives the "steady" figures from `from_s` on, with the memory.
  [[nodiscard]] Stats simulate(int from_s, int until_s, Words more) const {
    more.insert(more.begin(),
                {"simulate", "--seconds", std::to_string(until_s), "--steady-after", std::to_string(from_s)});
    Stats run = stats_in("out", std::move(more));
    run["steady"]["rss_anon_mb"] = run["rss_anon_mb"];
    return run["steady"];
  }

  /// Shows a window for `until_s` real seconds, and measures its steady state from `from_s` on.
  [[nodiscard]] Stats show(int from_s, int until_s, Words more) const {
    more.insert(more.begin(),
                {"run", "--size", "1920x1080", "--set", "clock=false", "--quit-after", std::to_string(until_s),
                 "--steady-after", std::to_string(from_s), "--stats", file("stats.json")});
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

/// The words for a crowd that is all out of doors at once, and for one that lives through a weekday's rush hour.
Words all_out(Words words) {
  words.insert(words.end(), {"--set", "life.routines=false"});
  return words;
}
Words at_rush_hour(Words words) {
  words.insert(words.end(), {"--set", "hour=8", "--set", "date=2026-05-12"});
  return words;
}

void bench_simulating(const Runs& runs, bool at_length, Stats& stats) {
  const int from_s = at_length ? kRampUpS : 6;
  stats["simulate_measures"] = at_length ? "the steady state" : "only the ramp-up";
  const auto measure = [&](std::string_view name, int from, int until_s, Words words) {
    const Stats run = runs.simulate(from, until_s, std::move(words));
    for (const char* key :
         {"times_real", "overlapping_percent", "errands_per_person_hour", "fullest_square", "rss_anon_mb"})
      stats[fmt::format("{}_{}", name, key)] = run[key];
  };
  const Words everyone{"--walkers", "2100000", "--vehicles", "50000"};
  measure("everyone", from_s, 2 * from_s, all_out(everyone));
  measure("lives", 0, at_length ? 1200 : 12, at_rush_hour(everyone));
  measure("defaults", from_s, at_length ? 600 : 60, {"--threads", "1"});
  measure("defaults_all_out", from_s, 2 * from_s, all_out({}));
  measure("tenth_on_foot", from_s, 2 * from_s, all_out({"--walkers", "210000", "--vehicles", "0", "--birds", "0"}));
  measure("all_on_foot", from_s, 2 * from_s, all_out({"--walkers", "2100000", "--vehicles", "0", "--birds", "0"}));
  stats["ten_times_the_walkers_cost"] =
      stats["tenth_on_foot_times_real"].get<double>() / stats["all_on_foot_times_real"].get<double>();
}

/// A frame rate counts only if it was not bought by slowing the world or by drawing less.
void add_window(const Stats& run, std::string_view name, double pace, Stats& stats) {
  constexpr double kLeastPacePercent = 98;
  const auto key_of = [&](std::string_view key) { return fmt::format("{}_{}", name, key); };
  const Stats& steady = run["steady"];
  for (const char* key : {"frame_ms_p99", "first_frame_s", "peak_rss_anon_mb"}) stats[key_of(key)] = run[key];
  for (const char* key : {"fps", "frames_shed", "core_percent", "overlapping_percent", "errands_per_person_hour"})
    stats[key_of(key)] = steady[key];
  const double pace_percent = std::min(100 * steady["times_real"].get<double>() / pace, 100.0);
  stats[key_of("pace_percent")] = pace_percent;
  stats[key_of("counts")] = pace_percent >= kLeastPacePercent && steady["frames_shed"] == 0 ? "yes" : "no";
}

void bench_showing(const Runs& runs, const city::City& city, bool at_length, Stats& stats) {
  const bool has_display = std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
  if (!has_display) setenv("SDL_VIDEODRIVER", "dummy", 0);
  stats["frames_shown_on"] = has_display ? "a display" : "no display";
  const geo::Vec2 size_m = city.about.extent.box().size();
  const Words whole_city{"--zoom", fmt::format("{}", std::clamp(1000 * geo::kMapPixelM / size_m.y, 0.005, 0.8)),
                         "--center", fmt::format("{},{}", city.about.centre.lat, city.about.centre.lon)};
  const int from_s = at_length ? kRampUpS : 2;
  for (auto [name, words] : {std::pair("everyone_street", all_out({})),
                             {"everyone_city", all_out(whole_city)},
                             {"lives_street", at_rush_hour({})}}) {
    words.insert(words.end(), {"--walkers", "2100000", "--vehicles", "50000", "--pace", "1", "--camera", "still"});
    add_window(runs.show(from_s, from_s + (at_length ? 60 : 4), words), name, 1, stats);
  }
  // Lives need no ramp-up, as a world starts with everyone where their day has them.
  const int tour_s = at_length ? 200 : 6;
  add_window(runs.show(tour_s / 20, tour_s, {}), "tour", config::defaults().pace, stats);
  add_window(runs.show(tour_s / 20, tour_s, {"--fps", "30"}), "tour_at_30", config::defaults().pace, stats);
}

}  // namespace

void bench_whole(const city::City& city, const config::Settings& settings, const BenchOptions& options, Stats& stats) {
  // Millions of walkers in a small city would measure only overcrowding.
  constexpr size_t kLeastPopulation = 50000;
  const bool runs_crowds = !options.quick && (options.at_length || sim::natural_population(city) >= kLeastPopulation);
  if (!runs_crowds && options.map.empty() && !options.build) return;
  const Runs runs(settings.city);
  if (runs_crowds) {
    bench_simulating(runs, options.at_length, stats);
    bench_showing(runs, city, options.at_length, stats);
  }
  if (!options.map.empty()) {
    stats["bake_s"] = runs.time({runs.program, "bake", "--out", runs.file("city"), "--center",
                                 fmt::format("{},{}", city.about.centre.lat, city.about.centre.lon), "--radius",
                                 fmt::format("{}", city.about.extent.half_m.x), "--", options.map});
    // The ratio to another program's work on the same file carries over from one machine to another.
    g_autofree const char* osmium = g_find_program_in_path("osmium");
    if (osmium != nullptr && options.map.ends_with(".pbf")) {
      stats["bake_against_osmium_export"] =
          stats["bake_s"].get<double>() / runs.time({osmium, "export", "--no-progress", "-o", runs.file("map.geojson"),
                                                     fs::absolute(options.map).string()});
    }
    uintmax_t bytes = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(runs.file("city"))) bytes += file.file_size();
    stats["city_mb"] = static_cast<double>(bytes) / 1e6;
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
