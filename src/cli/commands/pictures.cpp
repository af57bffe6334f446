#include <fmt/core.h>

#include "cities.hpp"
#include "commands.hpp"
#include "languages.hpp"
#include "output/film.hpp"
#include "output/formats.hpp"
#include "output/loop_seam.hpp"
#include "output/progress.hpp"
#include "parisians/config/configuration.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/engine/simulation.hpp"
#include "parisians/net/weather_service.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/platform/signals.hpp"
#include "parisians/platform/stop_deadline.hpp"
#include "parisians/view/map/live_theme.hpp"
#include "parisians/view/render/image_codec.hpp"
#include "parisians/view/scene.hpp"
#include "puppets/puppeteer.hpp"
#include "remarks.hpp"
#include "still_weather.hpp"
#include "stored_roster.hpp"

namespace parisians::cli {
namespace {

/// Simulates a world and draws it with no window, for `snapshot` and `record`. It blocks until every tick is simulated
/// and every tile is painted.
class OffscreenRenderer {
 public:
  /// `settings` must outlive the renderer.
  explicit OffscreenRenderer(const config::Settings& settings)
      : city_(open_city(settings)),
        puppeteer_(settings, city_),
        settings_(settings),
        weather_(StillWeather::of(settings, city_)),
        population_(engine::Population::of(city_, settings, stored_roster())),
        themes_(settings, city_.about.centre),
        scene_(city_, settings, view::DisplayNames(population_.names, population_.residents.census), themes_.theme(),
               prepare(settings), population_.seed),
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

  void live(double simulated_s) {
    simulated_s_ += simulated_s;
    simulation_.world.run_until(simulation_.time_at(simulated_s_));
    simulation_.move_puppets(puppeteer_.take(simulated_s / settings_.pace), simulation_.time_at(simulated_s_));
  }

  /// Has the snow keep the prints of a moment that is not drawn.
  void tread_snow() {
    if (weather_.weather.snow_cover == 0) return;
    observe();
    scene_.follow_walkers();
  }

  const paint::Image& draw(double dt_s) {
    const platform::CivilTime now = config::time_after(settings_, simulated_s_);
    themes_.hang_garlands(people::has_lights(population_.residents.occasions, now));
    themes_.suit(now, weather_.weather, scene_.camera.viewport().ui_scale());
    scene_.theme = themes_.theme();
    scene_.update(dt_s, canvas_.size());
    observe();
    scene_.draw_map(canvas_);
    scene_.draw_over_map(canvas_);
    if (degrees_ != 0) view::turn(image_, degrees_, turned_);
    return degrees_ != 0 ? turned_ : image_;
  }

 private:
  void observe() {
    messages::ViewQuery query = scene_.query();
    query.time_ms = simulation_.time_at(simulated_s_);
    simulation_.observe(query, scene_.snapshot);
  }

  geo::Vec2 prepare(const config::Settings& settings) {
    auto [width, height] = config::parse_size(settings.view.size).value_or(std::pair(64, 64));
    degrees_ = degrees_of(settings.view.rotate);
    if (degrees_ % 180 != 0) std::swap(width, height);
    image_ = {width, height, std::vector<uint32_t>(static_cast<size_t>(width) * height)};
    canvas_.attach(image_.pixels.data(), width, height, static_cast<size_t>(width));
    return canvas_.size();
  }

  city::City city_;
  Puppeteer puppeteer_;
  const config::Settings& settings_;
  StillWeather weather_;
  int degrees_ = 0;
  paint::Image image_;
  paint::Image turned_;
  view::SoftwareCanvas canvas_;
  engine::Population population_;
  view::LiveTheme themes_;
  view::Scene scene_;
  engine::Simulation simulation_;
  double simulated_s_ = 0;
};

}  // namespace

void snapshot(const config::Configuration& configuration, const PictureOptions& options) {
  const platform::StopDeadline deadline;
  const view::ImageFormat format = image_format_of(options.out);
  const config::Settings settings = configuration.resolve();
  platform::OutputFile file(options.out);
  OffscreenRenderer renderer(settings);
  for (double left_s = options.seconds; left_s > 0; left_s -= 1) {
    platform::stop_if_requested();
    renderer.tread_snow();
    renderer.live(std::min(left_s, 1.0));
  }
  file.write(view::encode(renderer.draw(0), format));
  file.commit();
}

void record(const config::Configuration& configuration, const PictureOptions& options) {
  const platform::StopDeadline deadline;
  config::Configuration chosen = configuration;
  // Two different views would show through each other at the seam. A later override, such as --camera, still wins.
  if (options.is_seamless) chosen.overrides.insert(chosen.overrides.begin(), {"--seamless", "camera.mode", "still"});
  const config::Settings settings = chosen.resolve();
  Film film(options.out, config::parse_size(settings.view.size).value_or(std::pair(64, 64)), options.fps);
  OffscreenRenderer renderer(settings);
  const double dt_s = 1.0 / film.fps();
  int64_t frames = std::max<int64_t>(1, std::llround(options.seconds / settings.pace / dt_s));
  std::optional<LoopSeam> seam;
  if (options.is_seamless) frames = seam.emplace(film, frames, options.out).frames_to_draw();
  ProgressBar bar;
  for (int64_t frame = 0; frame < frames; ++frame) {
    bar.show("Recording", static_cast<double>(frame) / static_cast<double>(frames));
    const paint::Image& image = renderer.draw(frame == 0 ? 0 : dt_s);
    seam ? seam->add(image) : film.add(image);
    renderer.live(dt_s * settings.pace);
  }
  film.finish();
}

}  // namespace parisians::cli
