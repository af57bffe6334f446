#include "piece.hpp"

#include "parisians/config/configuration.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/folders.hpp"
#include "population.hpp"

namespace parisians::cli {
namespace {

/// Sets the painters to work, so that the first tiles are made while the world is.
const city::City& after_starting(view::Scene& scene, bool blocking, geo::Vec2 size, const city::City& city) {
  scene.blocking = blocking;
  scene.update(0, size);
  return city;
}

}  // namespace

Piece::Piece(const city::City& city, const config::Settings& settings, view::ThemeHandle theme, geo::Vec2 size,
             bool blocking)
    : seed(config::seed_of(settings)),
      scene(city, settings, names_of(settings, seed), std::move(theme), size, seed,
            blocking ? std::filesystem::path() : platform::Folders::find().tiles),
      world(after_starting(scene, blocking, size, city), settings, seed, residents_of(scene.names(), city, settings)) {}

void Piece::live(double simulated_s, double deadline_s) {
  simulated_s_ += simulated_s;
  const bool ticks = world.now() < now_ms();
  const bool drives = ticks && world.traffic().is_due(world.now());
  while (world.now() < now_ms()) {
    world.tick();
    if (platform::uptime_s() > deadline_s)
      simulated_s_ = std::min(simulated_s_, static_cast<double>(world.now() - world.began()) / 1000);
  }
  // The next tick's turns are shared among the frames before it. One that has ended a tick has done its share of work,
  // or if it moved the traffic, more.
  if (drives || simulated_s == 0) return;
  const double frames_left = std::floor(static_cast<double>(world.now() - now_ms()) / (1000 * simulated_s));
  world.decide_ahead((ticks ? 0.55 : 1) / (1 + frames_left));
}

void Piece::observe(geo::Vec2 size, double dt_s) {
  scene.update(dt_s, size);
  world.observe(scene.query(now_ms()), scene.snapshot);
}

void Piece::draw(view::Canvas& canvas, double dt_s) {
  observe(canvas.size(), dt_s);
  scene.draw(canvas);
}

size_t Piece::walkers_in_view() const {
  messages::Snapshot seen;
  world.observe({.box = scene.camera.viewport().box_m(), .time_ms = now_ms(), .tracks = false, .most = 4000000}, seen);
  return seen.walkers_in_box;
}

}  // namespace parisians::cli
