#pragma once

#include <cstdint>
#include <string>

/// The settings as plain data. A member's path is its key: `settings.walk.radius` is "walk.radius". Defaults, ranges
/// and help are in config/table.cpp, so start from `defaults()`.
namespace parisians::config {

// The enumerators of each enum are in the same order as the words of its `Entry::form` in config/table.cpp.
enum class LightTiming : uint8_t { adaptive, fixed };
enum class DrivingSide : uint8_t { automatic, right, left };
enum class CursorMode : uint8_t { automatic, shown, hidden };
enum class Renderer : uint8_t { automatic, gpu, software };
enum class Rotation : uint8_t { none, quarter, half, three_quarters };
enum class CameraMode : uint8_t { still, drift, follow, tour };
enum class InputLock : uint8_t { none, settings, all };
enum class WeatherChoice : uint8_t { automatic, clear, cloud, rain, snow, fog, live };

constexpr int degrees_of(Rotation rotation) { return 90 * static_cast<int>(rotation); }

/// The errand.* keys: trips to venues, and the time spent there.
struct ErrandSettings {
  double flaneurs = 0;
  double reach_m = 0;
  double serve_s = 0;
  double sit_s = 0;
  double curtain_s = 0;
  double search_budget = 0;

  bool operator==(const ErrandSettings&) const = default;
};

/// The life.* keys: homes, households and days.
struct LifeSettings {
  bool routines = false;
  bool occasions = false;

  bool operator==(const LifeSettings&) const = default;
};

/// The traffic.* keys: vehicles, their sources and traffic lights.
struct TrafficSettings {
  double density = 0;
  bool follows_hour = false;
  LightTiming lights{};
  double green_s = 0;
  double buses = 0;
  double bicycles = 0;
  double trip_m = 0;
  double source_every_s = 0;
  int64_t source_count = 0;
  int64_t source_seed = 0;
  DrivingSide side{};

  bool operator==(const TrafficSettings&) const = default;
};

/// The flock.* keys: the radii and weights of the birds' boid rules.
struct FlockSettings {
  double wiggle_angle = 0;
  double wiggle = 0;
  double top_speed = 0;
  double alignment_m = 0;
  double alignment = 0;
  double separation_m = 0;
  double separation = 0;
  double cohesion_m = 0;
  double cohesion = 0;
  double target = 0;
  double fear_m = 0;
  double fear = 0;
  double kestrel_chance = 0;

  bool operator==(const FlockSettings&) const = default;
};

/// The company.* keys: walking in parties, and keeping clear of strangers.
struct CompanySettings {
  double share = 0;
  double tour_chance = 0;
  double room_m = 0;

  bool operator==(const CompanySettings&) const = default;
};

/// The puppet.* keys: actors that are driven over UDP or from a recording.
struct PuppetSettings {
  std::string allow;
  std::string origin;
  std::string models;
  double stay_s = 0;
  int64_t most = 0;
  std::string record;
  std::string replay;
  bool loop = false;

  bool operator==(const PuppetSettings&) const = default;
};

/// The walk.* keys: walking speed, and how a look picks the next destination.
struct WalkSettings {
  int64_t radius = 0;
  double speed = 0;
  double speed_spread = 0;
  double watch_s = 0;
  double forward = 0;
  double distance = 0;
  double noise = 0;
  double turn_chance = 0;
  double turn_back_chance = 0;
  double pause_chance = 0;
  double visit_chance = 0;
  double visit_s = 0;
  double roam_m = 0;
  double jaywalk_chance = 0;

  bool operator==(const WalkSettings&) const = default;
};

/// The heat.* keys: how strongly each kind of ground attracts a look, from 0 (forbidden) to 1.
struct HeatSettings {
  double pavement = 0;
  double path = 0;
  double square = 0;
  double carriageway = 0;
  double park = 0;
  double open = 0;
  double street_when_visiting = 0;

  bool operator==(const HeatSettings&) const = default;
};

/// The ghost.* keys: the fading footprints.
struct GhostSettings {
  double fade_s = 0;
  double watch_s = 0;
  double size = 0;

  bool operator==(const GhostSettings&) const = default;
};

/// The portrait.* keys: the name labels that follow parisians.
struct PortraitSettings {
  double leash_px = 0;
  double watch_s = 0;
  int64_t most = 0;
  double size = 0;

  bool operator==(const PortraitSettings&) const = default;
};

/// The effects.* keys: what the year and the weather add to the picture.
struct EffectSettings {
  bool seasons = false;
  bool snow_cover = false;
  bool snow_prints = false;
  bool clouds = false;
  bool fog = false;
  bool rain = false;
  bool snowfall = false;
  bool umbrellas = false;
  bool water = false;
  bool wakes = false;
  bool spectacles = false;

  bool operator==(const EffectSettings&) const = default;
};

/// The view.* keys: the window, the renderer, the theme and the starting view.
struct ViewSettings {
  std::string size;
  std::string center;
  double zoom = 0;
  bool is_zoom_set = false;  ///< No key: whether anything but the defaults has given `zoom`.
  std::string theme;
  std::string day_theme;
  std::string night_theme;
  bool fullscreen = false;
  int64_t fps = 0;
  bool show_fps = false;
  bool show_routes = false;
  CursorMode cursor{};
  Renderer renderer{};
  Rotation rotate{};
  std::string max_size;
  double wander_px = 0;

  bool operator==(const ViewSettings&) const = default;
};

/// The camera.* keys: how the camera moves when there is no input.
struct CameraSettings {
  CameraMode mode{};
  double idle_s = 0;
  double shot_s = 0;
  double drift_px_s = 0;

  bool operator==(const CameraSettings&) const = default;
};

/// The tiles.* keys: the sizes of the tile caches.
struct TilesSettings {
  int64_t memory_mb = 0;
  int64_t disk_mb = 0;

  bool operator==(const TilesSettings&) const = default;
};

/// The input.* keys: the input lock, gestures and touch panel calibration.
struct InputSettings {
  InputLock lock{};
  bool edge_tap = false;
  int64_t safe_zone_px = 0;
  double band = 0;
  double pan_s = 0;
  double pan_speed = 0;
  double hold_s = 0;
  bool swap_axes = false;
  bool invert_x = false;
  bool invert_y = false;
  double left = 0;
  double right = 0;
  double top = 0;
  double bottom = 0;

  bool operator==(const InputSettings&) const = default;
};

/// The sleep.* keys: when the screen is black and the world is paused.
struct SleepSettings {
  std::string hours;
  std::string monday;
  std::string tuesday;
  std::string wednesday;
  std::string thursday;
  std::string friday;
  std::string saturday;
  std::string sunday;
  std::string timezone;
  double wake_s = 0;
  std::string off_command;
  std::string on_command;

  bool operator==(const SleepSettings&) const = default;
};

/// The download.* keys: map servers, retries and limits for `bake --download`.
struct DownloadSettings {
  std::string extract_url;
  std::string overpass_url;
  int64_t tries = 0;
  double wait_s = 0;
  double busy_wait_s = 0;
  int64_t stall_s = 0;
  int64_t largest_mb = 0;

  bool operator==(const DownloadSettings&) const = default;
};

/// The message.* keys: a few words on the wall.
struct MessageSettings {
  std::string text;
  double lasts_s = 0;

  bool operator==(const MessageSettings&) const = default;
};

/// The pairing.* keys: how phones reach the page.
struct PairingSettings {
  bool at_start = false;
  std::string hosts;

  bool operator==(const PairingSettings&) const = default;
};

/// The mqtt.* keys: Home Assistant's broker.
struct MqttSettings {
  std::string url;
  double picture_s = 0;

  bool operator==(const MqttSettings&) const = default;
};

/// The tracker.* keys: how long a real position is believed.
struct TrackerSettings {
  double stale_s = 0;
  double forget_s = 0;

  bool operator==(const TrackerSettings&) const = default;
};

/// The part of the settings that the simulation reads.
struct WorldSettings {
  int64_t threads = 0;
  int64_t walkers = 0;
  int64_t vehicles = 0;
  int64_t boats = 0;
  int64_t trains = 0;
  int64_t birds = 0;
  double start_day = 0;
  double hour = 0;
  std::string date;
  LifeSettings life;
  ErrandSettings errand;
  TrafficSettings traffic;
  FlockSettings flock;
  CompanySettings company;
  WalkSettings walk;
  HeatSettings heat;

  bool operator==(const WorldSettings&) const = default;
};

/// Every setting of the program.
struct Settings : WorldSettings {
  std::string city;
  std::string names;
  std::string journeys;
  std::string pins;
  std::string occasions;
  std::string listen;
  std::string remote;
  std::string language;
  std::string name_list;
  int64_t seed = 0;
  double pace = 0;
  bool clock = false;
  std::string timezone;
  WeatherChoice weather{};
  std::string weather_url;
  EffectSettings effects;
  PuppetSettings puppet;
  GhostSettings ghost;
  PortraitSettings portrait;
  ViewSettings view;
  CameraSettings camera;
  TilesSettings tiles;
  InputSettings input;
  SleepSettings sleep;
  DownloadSettings download;
  MessageSettings message;
  PairingSettings pairing;
  MqttSettings mqtt;
  TrackerSettings tracker;

  bool operator==(const Settings&) const = default;
};

}  // namespace parisians::config
