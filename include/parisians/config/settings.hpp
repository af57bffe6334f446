#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

namespace parisians::config {

/// Every setting. Their keys, defaults, ranges and help are in `table()`; start from `defaults()`.
struct Settings {
  std::string city;
  std::string names;
  std::string journeys;
  std::string listen;
  int64_t seed = 0;
  int64_t threads = 0;
  double pace = 0;
  int64_t walkers = 0;
  int64_t vehicles = 0;
  int64_t birds = 0;
  double start_day = 0;
  double hour = 0;
  bool clock = false;

  double errand_flaneurs = 0;
  double errand_reach_m = 0;
  double errand_serve_s = 0;
  double errand_sit_s = 0;
  double errand_curtain_s = 0;
  double errand_search_budget = 0;

  double traffic_density = 0;
  bool traffic_follows_hour = false;
  std::string traffic_lights;
  double traffic_green_s = 0;
  double traffic_buses = 0;
  double traffic_bicycles = 0;
  double traffic_trip_m = 0;
  double traffic_source_every_s = 0;
  int64_t traffic_source_count = 0;
  int64_t traffic_source_seed = 0;
  std::string traffic_side;

  double flock_wiggle_angle = 0;
  double flock_wiggle = 0;
  double flock_top_speed = 0;
  double flock_alignment_m = 0;
  double flock_alignment = 0;
  double flock_separation_m = 0;
  double flock_separation = 0;
  double flock_cohesion_m = 0;
  double flock_cohesion = 0;
  double flock_target = 0;
  double flock_fear_m = 0;
  double flock_fear = 0;
  double flock_kestrel_chance = 0;

  double company_share = 0;
  double company_tour_chance = 0;
  double company_room_m = 0;

  std::string puppet_allow;
  std::string puppet_origin;
  std::string puppet_models;
  double puppet_stay_s = 0;
  int64_t puppet_most = 0;
  std::string puppet_record;
  std::string puppet_replay;
  bool puppet_loop = false;

  int64_t walk_radius = 0;
  double walk_speed = 0;
  double walk_speed_spread = 0;
  double walk_watch_s = 0;
  double walk_forward = 0;
  double walk_distance = 0;
  double walk_noise = 0;
  double walk_turn_chance = 0;
  double walk_turn_back_chance = 0;
  double walk_pause_chance = 0;
  double walk_visit_chance = 0;
  double walk_visit_s = 0;
  double walk_roam_m = 0;
  double walk_jaywalk_chance = 0;

  double heat_pavement = 0;
  double heat_path = 0;
  double heat_square = 0;
  double heat_carriageway = 0;
  double heat_park = 0;
  double heat_open = 0;
  double heat_street_when_visiting = 0;

  double ghost_fade_s = 0;
  double ghost_watch_s = 0;
  double ghost_size = 0;
  double portrait_leash_px = 0;
  double portrait_watch_s = 0;
  int64_t portrait_most = 0;
  double portrait_size = 0;

  std::string view_size;
  std::string view_center;
  double view_zoom = 0;
  std::string view_theme;
  std::string view_day_theme;
  std::string view_night_theme;
  bool view_fullscreen = false;
  int64_t view_fps = 0;
  bool view_show_fps = false;
  bool view_show_routes = false;
  std::string view_cursor;
  std::string view_renderer;
  std::string view_rotate;
  std::string view_max_size;
  double view_wander_px = 0;

  std::string camera_mode;
  double camera_idle_s = 0;
  double camera_shot_s = 0;
  double camera_drift_px_s = 0;

  int64_t tiles_memory_mb = 0;
  int64_t tiles_disk_mb = 0;

  std::string input_lock;
  bool input_edge_tap = false;
  int64_t input_safe_zone_px = 0;
  double input_band = 0;
  double input_pan_s = 0;
  double input_pan_speed = 0;
  double input_hold_s = 0;
  bool input_swap_axes = false;
  bool input_invert_x = false;
  bool input_invert_y = false;
  double input_left = 0;
  double input_right = 0;
  double input_top = 0;
  double input_bottom = 0;

  std::string sleep_hours;
  std::string sleep_monday, sleep_tuesday, sleep_wednesday, sleep_thursday, sleep_friday, sleep_saturday, sleep_sunday;
  double sleep_wake_s = 0;
  std::string sleep_off_command;
  std::string sleep_on_command;

  std::string download_extract_url;
  std::string download_overpass_url;
  int64_t download_tries = 0;
  double download_wait_s = 0;
  double download_busy_wait_s = 0;
  int64_t download_stall_s = 0;
  int64_t download_largest_mb = 0;

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// A value, or a file of them, that is wrong. The message says where, and what would be right.
struct SettingError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Entry {
  std::string_view key;
  std::variant<double Settings::*, int64_t Settings::*, bool Settings::*, std::string Settings::*> member;
  std::string_view initial;  ///< The default, as it would be typed.
  double least = 0;
  double most = 0;
  std::string_view help;
  /// For text: the words allowed, with | between, or one of the forms in `forms.hpp`. Empty allows anything.
  std::string_view form;
};

/// The one list behind the settings file, --set, the flags and the documentation.
std::span<const Entry> table();

Settings defaults();

/// Sets one value from its text. Throws SettingError.
void set(Settings& settings, std::string_view key, std::string_view value);

/// The entry of a key. Throws SettingError, with the nearest spelling, if there is none.
const Entry& entry_of(std::string_view key);

/// One value as text that `set` takes, and as JSON. These throw SettingError if there is no such key.
std::string text_of(const Settings& settings, std::string_view key);
std::string json_of(const Settings& settings, std::string_view key);

/// The value, but that a relative path is taken from `folder` if the key names a file or a folder.
std::string anchored(std::string_view key, const std::string& value, const std::filesystem::path& folder);

/// What an entry accepts, in words.
std::string describe_range(const Entry& entry);

/// Applies a settings file: JSON with comments, whose keys may be dotted or nested. If it throws, nothing has changed.
void load(Settings& settings, const std::filesystem::path& file);

}  // namespace parisians::config
