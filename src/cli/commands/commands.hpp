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

struct RunOptions {
  std::optional<double> quit_after_s;
  std::string stats;
};
void run(const config::Configuration& configuration, const RunOptions& options);

struct PictureOptions {
  std::string out;
  double seconds = 0;
  int fps = 0;  ///< Of a film; 0 for what suits its format.
};
void snapshot(const config::Configuration& configuration, const PictureOptions& options);
void record(const config::Configuration& configuration, const PictureOptions& options);

struct SimulateOptions {
  double seconds = 0;
  std::string trace;
  double every_s = 1;
  bool realtime = false;
};
void simulate(const config::Configuration& configuration, const SimulateOptions& options);

struct BakeOptions {
  std::vector<std::string> files;
  std::string place;
  std::string out;
  std::string centre;
  std::optional<double> radius_m;
  bool download = false;
  std::string export_images;
};
void bake(const config::Configuration& configuration, const BakeOptions& options);

struct RouteOptions {
  std::string from;
  std::string to;
};
void route(const config::Configuration& configuration, const RouteOptions& options);

struct BenchOptions {
  bool as_json = false;
  bool quick = false;
  bool at_length = false;
  bool build = false;
  std::string map;
};
void bench(const config::Configuration& configuration, const BenchOptions& options);

void check_names(const std::string& file);
void reindex_names(const std::string& file);
void add_name(const std::string& file, const config::Particulars& newcomer);

/// Reports on everything that the piece needs, and throws if any of it is at fault.
void doctor(const config::Configuration& configuration);

void ctl(const engine::ActionEntry& action, const std::vector<std::string>& words);

/// Prints the table of settings as Markdown.
void list_settings();

}  // namespace parisians::cli
