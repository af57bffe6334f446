#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "parisians/config/configuration.hpp"
#include "parisians/config/people.hpp"
#include "parisians/engine/actions.hpp"

namespace parisians::cli {

/// The flags of `parisians run` that are not settings.
struct RunOptions {
  std::optional<double> quit_after_s;
  std::optional<double> steady_after_s;
  std::string stats;
};
void run(const config::Configuration& configuration, const RunOptions& options);

/// The flags of `parisians snapshot` and `parisians record` that are not settings.
struct PictureOptions {
  std::string out;
  double seconds = 0;
  int fps = 0;  ///< For `record`; 0 uses the format's default.
  bool is_seamless = false;
};
void snapshot(const config::Configuration& configuration, const PictureOptions& options);
void record(const config::Configuration& configuration, const PictureOptions& options);

/// The flags of `parisians snapshot --paper`.
struct PosterOptions {
  std::string paper;
  bool is_landscape = false;
  int dpi = 300;
  std::optional<std::string> title;
  bool background = false;
};
void poster(const config::Configuration& configuration, const PictureOptions& picture, const PosterOptions& options);

/// The flags of `parisians simulate` that are not settings.
struct SimulateOptions {
  double seconds = 0;
  std::string trace;
  double every_s = 1;
  bool realtime = false;
  std::optional<double> steady_after_s;
};
void simulate(const config::Configuration& configuration, const SimulateOptions& options);

/// The arguments of `parisians bake` that are not settings.
struct BakeOptions {
  std::vector<std::string> files;
  std::string place;
  std::string out;
  std::string centre;
  std::optional<double> radius_m;
  bool download = false;
  bool background = false;
  std::string export_images;
};
void bake(const config::Configuration& configuration, const BakeOptions& options);

/// The two ends of `parisians route`, each as LAT,LON, a name or an address.
struct RouteOptions {
  std::string from;
  std::string to;
};
void route(const config::Configuration& configuration, const RouteOptions& options);

/// Prints what a name or an address may mean, as JSON.
void find(const config::Configuration& configuration, const std::string& query);

/// The flags of `parisians bench`. `at_length` is --long.
struct BenchOptions {
  bool as_json = false;
  bool quick = false;
  bool at_length = false;
  bool build = false;
  std::string map;
};
void bench(const config::Configuration& configuration, const BenchOptions& options);

void check_names(const config::Configuration& configuration, const std::string& file);
void reindex_names(const std::string& file);
void add_name(const config::Configuration& configuration, const std::string& file, const config::Particulars& newcomer);
void remove_name(const std::string& file, const std::string& name);

/// Prints who someone is and their day, as JSON.
void diary(const config::Configuration& configuration, const std::string& name);

/// Checks everything that `run` needs, prints a line for each check, and throws if any fails.
void doctor(const config::Configuration& configuration);

void ctl(const engine::ActionEntry& action, const std::vector<std::string>& words);

/// Prints the table of settings as Markdown.
void list_settings();

}  // namespace parisians::cli
