#include <fmt/core.h>

#include "subjects.hpp"

namespace parisians::cli {
namespace {

struct Row {
  std::string_view key;
  std::string_view target;
  std::string_view needs;  ///< The `bench` flag to suggest if this result is missing.
};

// clang-format off
constexpr std::array<Row, 42> kRows{{
    {"look_speedup", "at least 20"},
    {"route_speedup"},
    {"ten_times_the_walkers_cost", "at most 11", "--long"},
    {"ten_times_the_birds_cost"},
    {"simulate_measures"},
    {"everyone_times_real", "at least 2", "--long"},
    {"everyone_overlapping_percent", "at most 3"},
    {"everyone_errands_per_person_hour", "80% of the next"},
    {"defaults_all_out_errands_per_person_hour"},
    {"everyone_fullest_square", "at most 45"},
    {"lives_times_real", "at least 4", "--long"},
    {"lives_rss_anon_mb", "at most 450"},
    {"defaults_times_real", "at least 20", "--long"},
    {"close_passes_left_percent", "at most 33"},
    {"look_ns", "at most 300"},
    {"everyone_rss_anon_mb", "at most 400", "--long"},
    {"everyone_street_fps", "60", "--long"},
    {"everyone_street_counts", "yes"},
    {"everyone_street_pace_percent"},
    {"everyone_street_frames_shed"},
    {"everyone_street_frame_ms_p99", "under 16", "--long"},
    {"everyone_street_first_frame_s", "at most 3", "--long"},
    {"everyone_city_fps", "60", "--long"},
    {"everyone_city_counts", "yes"},
    {"everyone_city_pace_percent"},
    {"everyone_city_frames_shed"},
    {"everyone_city_frame_ms_p99", "under 16", "--long"},
    {"everyone_city_first_frame_s", "at most 3", "--long"},
    {"tour_fps"},
    {"tour_counts", "yes"},
    {"tour_frame_ms_p99"},
    {"tour_peak_rss_anon_mb", "at most 250", "--long"},
    {"tour_first_frame_s", "at most 1", "--long"},
    {"tour_at_30_core_percent", "at most 25", "--long"},
    {"street_tile_ms", "at most 100"},
    {"far_tile_ms", "at most 150"},
    {"pavement_hidden_percent", "under 8"},
    {"bake_s", "at most 12", "--map FILE"},
    {"bake_against_osmium_export", "at most 3.4"},
    {"city_mb", "at most 250"},
    {"build_s", "at most 240", "--build"},
    {"vehicle_updates_per_s", "at least 3,000,000"}}};
// clang-format on

void print_row(std::string_view key, const Stats& value, std::string_view target) {
  const double number = value.is_number() ? value.get<double>() : 0;
  const std::string text = value.is_number() ? fmt::format("{:.{}f}", number, number < 10 ? 2 : (number < 100 ? 1 : 0))
                                             : value.get<std::string>();
  fmt::print("{:<42}{:>18}{}{}\n", key, text, target.empty() ? "" : "   ", target);
}

}  // namespace

void print_table(const Stats& stats) {
  print_row("Figure", "Result", "Target, for Paris on 2 cores");
  for (const Row& row : kRows) {
    if (stats.contains(row.key)) {
      print_row(row.key, stats[row.key], row.target);
    } else if (!row.needs.empty()) {
      print_row(row.key, fmt::format("needs {}", row.needs), row.target);
    }
  }
  for (const auto& [key, value] : stats.items()) {
    if (std::ranges::find(kRows, key, &Row::key) == kRows.end()) print_row(key, value, "");
  }
}

}  // namespace parisians::cli
