#pragma once

#include "parisians/engine/simulation.hpp"
#include "parisians/view/map/live_theme.hpp"
#include "parisians/view/scene.hpp"
#include "puppets/puppeteer.hpp"
#include "still_weather.hpp"

namespace parisians::cli {

/// Simulates a world and draws it with no window, for `snapshot` and `record`. It blocks until every tick is simulated
/// and every tile is painted.
class OffscreenRenderer {
 public:
  /// `settings` and `canvas` must outlive the renderer.
  OffscreenRenderer(const config::Settings& settings, view::Canvas& canvas);

  void live(double simulated_s);
  /// As `live`, but the snow keeps the prints that are made meanwhile, and a signal can stop it.
  void let_pass(double simulated_s);
  /// Fills the scene's snapshot for its camera. `draw` does this too.
  void observe();
  void draw(double dt_s);

  [[nodiscard]] const city::City& city() const { return city_; }
  [[nodiscard]] const std::vector<people::Pin>& pins() const { return population_.pins; }
  view::Scene& scene() { return scene_; }

 private:
  city::City city_;
  Puppeteer puppeteer_;
  const config::Settings& settings_;
  StillWeather weather_;
  view::Canvas& canvas_;
  engine::Population population_;
  view::LiveTheme themes_;
  view::Scene scene_;
  engine::Simulation simulation_;
  double simulated_s_ = 0;
};

}  // namespace parisians::cli
