#pragma once

#include <optional>

#include "parisians/sim/world.hpp"
#include "parisians/view/scene.hpp"

namespace parisians::cli {

/// The world and the scene that shows it, stepped together. The window, pictures and films all draw through it.
class Piece {
 public:
  /// `city` and `settings` must outlast it. A patient piece waits for its tiles.
  Piece(const city::City& city, const config::Settings& settings, view::ThemeHandle theme, geo::Vec2 size,
        bool blocking);

  /// Moves the world on. If that would take past `deadline_s` of uptime, the world falls behind and stays behind: a
  /// slow machine gets a slow city, never a backlog.
  void live(double simulated_s, double deadline_s = 1e300);
  void direct(const messages::PuppetInput& puppet_input) { world.direct(puppet_input, now_ms()); }
  /// Moves the camera and the portraits on by real seconds, and draws.
  void draw(view::Canvas& canvas, double dt_s);
  /// The first half of that. The second, `scene.draw`, does not touch the world, which may live on meanwhile.
  void observe(geo::Vec2 size, double dt_s);

  [[nodiscard]] double simulated_s() const { return simulated_s_; }
  /// How many walkers the last frame had on the screen.
  [[nodiscard]] size_t walkers_in_view() const;

  uint64_t seed;
  view::Scene scene;
  sim::World world;

 private:
  [[nodiscard]] sim::TimeMs now_ms() const { return world.began() + static_cast<sim::TimeMs>(simulated_s_ * 1000); }

  double simulated_s_ = 0;
};

}  // namespace parisians::cli
