#pragma once

#include <optional>

#include "parisians/city/city.hpp"
#include "parisians/view/actors/actor_layer.hpp"
#include "parisians/view/actors/crowd_glow.hpp"
#include "parisians/view/actors/footprints.hpp"
#include "parisians/view/actors/pin_layer.hpp"
#include "parisians/view/actors/portraits.hpp"
#include "parisians/view/camera/director.hpp"
#include "parisians/view/effects/occasion_layer.hpp"
#include "parisians/view/map/map_layer.hpp"
#include "parisians/view/ui/overlays.hpp"
#include "parisians/view/ui/tuning_panel.hpp"

namespace parisians::view {

/// Draws everything on screen: the map, the actors and the panels. Each frame, call `update`, send `query` to the
/// engine, call `draw_map`, store the engine's answer in `snapshot`, and call `draw_over_map`.
class Scene {
 public:
  /// `city` and `settings` must outlive the scene. Throws config::SettingError if `view.center` is outside the city. If
  /// `tile_folder` is given, zoomed-out tiles are cached there between runs.
  Scene(const city::City& city, const config::Settings& settings, DisplayNames names, ThemeHandle first_theme,
        geo::Vec2 size, uint64_t seed, const std::filesystem::path& tile_folder = {});

  /// Stages them when they are on, and tells the tour of them.
  void set_occasions(const std::vector<people::Occasion>& occasions);
  /// Marks places on the map, and has the tour return to them.
  void set_pins(const std::vector<people::Pin>& pins);
  /// Takes the names of a later edition of the population. Call it when `snapshot` is the first to have its ids.
  void set_names(DisplayNames names);

  void update(double dt_s, geo::Vec2 size);
  /// What the next frame needs from the simulation. The caller sets `time_ms`.
  [[nodiscard]] messages::ViewQuery query() const;
  /// Does not read `snapshot`, so it can run while the engine fills the snapshot.
  MapCoverage draw_map(Canvas& canvas);
  /// Draws the actors and the panels.
  void draw_over_map(Canvas& canvas);
  /// Lays the prints of `snapshot` without drawing them, for the snow to keep. `draw_over_map` does this too.
  void follow_walkers() { prints_.update(snapshot, camera.viewport(), settings_, settings_.ghost.watch_s); }
  /// The last step of `draw_over_map`.
  void draw_panels(Canvas& canvas, const Viewport& viewport, const ThemeHandle& shown);
  /// Whether enough is painted for `draw_map` to leave no hole.
  [[nodiscard]] bool has_map() const { return map_.has_map(); }
  /// Why a tile could not be painted; empty if none has failed.
  [[nodiscard]] std::string tile_fault() const { return tiles_.fault(); }

  /// The parisian whose feet or portrait is at a point of the screen, or the boat, tram or train that is there.
  [[nodiscard]] std::optional<uint32_t> walker_at(geo::Vec2 px) const;
  /// The parts of the screen that the last frame's panels covered.
  [[nodiscard]] const std::vector<geo::Box>& covered() const { return covered_; }
  [[nodiscard]] const DisplayNames& names() const { return names_; }
  /// Whether the map is being stretched or faded, which costs more without a GPU.
  [[nodiscard]] bool is_changing_sheet() const { return camera.is_zooming() || !map_.rests_at(camera.viewport().zoom); }

  ThemeHandle theme;
  geo::Weather weather;
  messages::Snapshot snapshot;
  Camera camera;
  Director director;
  Overlays overlays;
  TuningPanel tuning;
  bool show_vision = false;
  bool show_routes;
  bool show_stats;  ///< Whether the owner of the scene is to fill `overlays.stats`.
  /// For offscreen rendering: wait for every tile, and never draw a fallback tile.
  bool blocking = false;
  std::function<void(double)> on_tile_progress;  ///< See MapLayer::draw_blocking.
  /// For a machine that cannot keep up: the first gives up the moving effects, the second fades and most of a crowd.
  bool sheds_effects = false;
  bool low_quality = false;
  /// Slowly shifts the map and the panels by up to `view.wander_px`, to prevent screen burn-in.
  bool avoids_burn_in = false;

 private:
  void close_locked_panels();
  void move_camera(double dt_s);
  void shift_against_burn_in();
  void update_menu();
  void update_card();
  void draw_crowd(Canvas& canvas, const Viewport& viewport, const paint::Theme& shown);

  const city::City& city_;
  const config::Settings& settings_;
  DisplayNames names_;
  TileStreamer tiles_;
  MapLayer map_;
  Footprints prints_;
  CrowdGlow glow_;
  std::vector<std::unique_ptr<ActorLayer>> actor_layers_;  ///< From the bottom up.
  OccasionLayer* occasions_ = nullptr;                     ///< These two are among `actor_layers_`.
  PinLayer* pins_ = nullptr;
  Atmosphere atmosphere_;
  int64_t aired_ms_ = 0;  ///< The time of the snapshot for which `atmosphere_` last moved.
  Portraits portraits_;
  std::optional<uint32_t> watched_;  ///< The walker that the vision overlay shows when no walker is followed.
  std::vector<geo::Box> covered_;
  Viewport drawn_;  ///< The viewport in which `draw_map` last drew.
  double dt_s_ = 0;
  double camera_rate_ = 1;  ///< Below 1 while the camera waits for its tiles.
  double shifted_s_ = 0;
  double until_card_s_ = 0;
  uint32_t carded_ = 0;  ///< Whose card `overlays.card` is.
  bool first_frame_ = true;
};

}  // namespace parisians::view
