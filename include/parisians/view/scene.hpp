#pragma once

#include <optional>

#include "parisians/city/city.hpp"
#include "parisians/view/actors/actor_layer.hpp"
#include "parisians/view/actors/crowd_glow.hpp"
#include "parisians/view/actors/footprints.hpp"
#include "parisians/view/actors/portraits.hpp"
#include "parisians/view/camera/director.hpp"
#include "parisians/view/map/map_layer.hpp"
#include "parisians/view/ui/overlays.hpp"
#include "parisians/view/ui/tuning_panel.hpp"

namespace parisians::view {

/// All that is seen: the map, the people on it, and the panels over them. A frame is `update`, then `query` put to the
/// engine, then `draw_map`, and last `draw_over_map` with the engine's answer in `snapshot`.
class Scene {
 public:
  /// `city` and `settings` must outlast it. Throws config::SettingError if the start is not in the city.
  /// With a `tile_folder`, far tiles are kept there between runs.
  Scene(const city::City& city, const config::Settings& settings, DisplayNames names, ThemeHandle first_theme,
        geo::Vec2 size, uint64_t seed, const std::filesystem::path& tile_folder = {});

  void update(double dt_s, geo::Vec2 size);
  /// What the next frame needs from the world. The caller sets the time.
  [[nodiscard]] messages::ViewQuery query() const;
  /// It does not read `snapshot`, so the engine can be answering meanwhile.
  MapCoverage draw_map(Canvas& canvas);
  /// The actors and the panels.
  void draw_over_map(Canvas& canvas);
  /// The last step of `draw_over_map`.
  void draw_panels(Canvas& canvas, const Viewport& viewport, const ThemeHandle& shown);
  /// Whether enough is painted for `draw_map` to leave no hole.
  [[nodiscard]] bool has_map() const { return map_.has_map(); }
  /// Why a tile could not be painted; empty if none has failed.
  [[nodiscard]] std::string tile_fault() const { return tiles_.fault(); }

  /// The parisian whose feet or portrait is at a point of the screen.
  [[nodiscard]] std::optional<uint32_t> walker_at(geo::Vec2 px) const;
  /// The parts of the screen that the last frame's panels covered.
  [[nodiscard]] const std::vector<geo::Box>& covered() const { return covered_; }
  [[nodiscard]] const DisplayNames& names() const { return names_; }
  /// Whether the map is being stretched or faded, which costs more without a GPU.
  [[nodiscard]] bool is_changing_sheet() const { return camera.is_zooming() || !map_.rests_at(camera.viewport().zoom); }

  ThemeHandle theme;
  messages::Snapshot snapshot;
  Camera camera;
  Director director;
  Overlays overlays;
  TuningPanel tuning;
  bool show_vision = false;
  bool show_routes;
  /// For pictures and films: wait for every tile, and never draw a stand-in.
  bool blocking = false;
  /// Gives up fades and most of a crowd, for a machine that cannot keep up.
  bool low_quality = false;
  /// Creeps about, so that nothing burns in.
  bool wanders = false;

 private:
  void move_camera(double dt_s);
  void wander();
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
  Portraits portraits_;
  std::optional<uint32_t> watched_;  ///< Whose looks the vision overlay shows, when nobody is followed.
  std::vector<geo::Box> covered_;
  Viewport drawn_;  ///< The viewport in which `draw_map` last drew.
  double dt_s_ = 0;
  double camera_rate_ = 1;  ///< Below 1 while the camera waits for its tiles.
  double wandered_s_ = 0;
  double until_card_s_ = 0;
  bool first_frame_ = true;
};

}  // namespace parisians::view
