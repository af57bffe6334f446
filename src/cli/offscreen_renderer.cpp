#include "offscreen_renderer.hpp"

#include "cities.hpp"
#include "languages.hpp"
#include "parisians/net/weather_service.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/signals.hpp"
#include "remarks.hpp"
#include "stored_roster.hpp"

namespace parisians::cli {

OffscreenRenderer::OffscreenRenderer(const config::Settings& settings, view::Canvas& canvas)
    : city_(open_city(settings)),
      puppeteer_(settings, city_),
      settings_(settings),
      weather_(StillWeather::of(settings, city_)),
      canvas_(canvas),
      population_(engine::Population::of(city_, settings, stored_roster())),
      themes_(settings, city_.about.centre),
      scene_(city_, settings, view::DisplayNames(population_.names, population_.residents.census), themes_.theme(),
             canvas.size(), population_.seed),
      simulation_(city_, settings, population_, weather_.weather) {
  use_wall_language(settings.language);
  scene_.blocking = true;
  scene_.weather = weather_.weather;
  if (weather_.is_live) scene_.overlays.add_credit(net::kWeatherCredit);
  scene_.set_occasions(population_.residents.occasions);
  scene_.set_pins(population_.pins);
  scene_.update(0, canvas_.size());
  for (const std::string& remark : remarks_on(*population_.names, city_)) platform::say(remark);
  live(0);
}

void OffscreenRenderer::live(double simulated_s) {
  simulated_s_ += simulated_s;
  simulation_.world.run_until(simulation_.time_at(simulated_s_));
  simulation_.move_puppets(puppeteer_.take(simulated_s / settings_.pace), simulation_.time_at(simulated_s_));
}

void OffscreenRenderer::let_pass(double simulated_s) {
  for (double left_s = simulated_s; left_s > 0; left_s -= 1) {
    platform::stop_if_requested();
    if (weather_.weather.snow_cover > 0) {
      observe();
      scene_.follow_walkers();
    }
    live(std::min(left_s, 1.0));
  }
}

void OffscreenRenderer::observe() {
  messages::ViewQuery query = scene_.query();
  query.time_ms = simulation_.time_at(simulated_s_);
  simulation_.observe(query, scene_.snapshot);
}

void OffscreenRenderer::draw(double dt_s) {
  const platform::CivilTime now = config::time_after(settings_, simulated_s_);
  themes_.hang_garlands(people::has_lights(population_.residents.occasions, now));
  const view::Viewport& viewport = scene_.camera.viewport();
  if (viewport.paper_scale > 0) themes_.print_only(viewport.box_m());
  themes_.suit(now, weather_.weather, viewport.ui_scale());
  scene_.theme = themes_.theme();
  scene_.update(dt_s, canvas_.size());
  observe();
  scene_.draw_map(canvas_);
  scene_.draw_over_map(canvas_);
}

}  // namespace parisians::cli
