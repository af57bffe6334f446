#include "commands.hpp"
#include "offscreen_renderer.hpp"
#include "output/film.hpp"
#include "output/formats.hpp"
#include "output/loop_seam.hpp"
#include "output/progress.hpp"
#include "parisians/config/forms.hpp"
#include "parisians/platform/output_file.hpp"
#include "parisians/platform/stop_deadline.hpp"

namespace parisians::cli {
namespace {

std::pair<int, int> size_of(const config::Settings& settings) {
  return config::parse_size(settings.view.size).value_or(std::pair(64, 64));
}

/// A picture of `view.size`, which is drawn upright and then turned by `view.rotate`.
class TurnedPicture {
 public:
  explicit TurnedPicture(const config::Settings& settings) : degrees_(degrees_of(settings.view.rotate)) {
    auto [width, height] = size_of(settings);
    if (degrees_ % 180 != 0) std::swap(width, height);
    upright_ = {width, height, std::vector<uint32_t>(static_cast<size_t>(width) * height)};
    canvas.attach(upright_.pixels.data(), width, height, static_cast<size_t>(width));
  }

  const paint::Image& image() {
    if (degrees_ == 0) return upright_;
    view::turn(upright_, degrees_, turned_);
    return turned_;
  }

  view::SoftwareCanvas canvas;

 private:
  int degrees_;
  paint::Image upright_;
  paint::Image turned_;
};

}  // namespace

void snapshot(const config::Configuration& configuration, const PictureOptions& options) {
  const platform::StopDeadline deadline;
  const view::ImageFormat format = image_format_of(options.out);
  const config::Settings settings = configuration.resolve();
  platform::OutputFile file(options.out);
  TurnedPicture picture(settings);
  OffscreenRenderer renderer(settings, picture.canvas);
  renderer.let_pass(options.seconds);
  renderer.draw(0);
  file.write(view::encode(picture.image(), format));
  file.commit();
}

void record(const config::Configuration& configuration, const PictureOptions& options) {
  const platform::StopDeadline deadline;
  config::Configuration chosen = configuration;
  // Two different views would show through each other at the seam. A later override, such as --camera, still wins.
  if (options.is_seamless) chosen.overrides.insert(chosen.overrides.begin(), {"--seamless", "camera.mode", "still"});
  const config::Settings settings = chosen.resolve();
  Film film(options.out, size_of(settings), options.fps);
  TurnedPicture picture(settings);
  OffscreenRenderer renderer(settings, picture.canvas);
  const double dt_s = 1.0 / film.fps();
  int64_t frames = std::max<int64_t>(1, std::llround(options.seconds / settings.pace / dt_s));
  std::optional<LoopSeam> seam;
  if (options.is_seamless) frames = seam.emplace(film, frames, options.out).frames_to_draw();
  ProgressBar bar;
  for (int64_t frame = 0; frame < frames; ++frame) {
    bar.show("Recording", static_cast<double>(frame) / static_cast<double>(frames));
    renderer.draw(frame == 0 ? 0 : dt_s);
    seam ? seam->add(picture.image()) : film.add(picture.image());
    renderer.live(dt_s * settings.pace);
  }
  film.finish();
}

}  // namespace parisians::cli
