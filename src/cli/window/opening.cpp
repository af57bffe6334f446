#include "opening.hpp"

#include <chrono>
#include <cstdlib>
#include <future>
#include <mutex>

#include "parisians/view/map/live_theme.hpp"
#include "parisians/view/ui/controls.hpp"
#include "parisians/view/ui/splash_screen.hpp"

namespace parisians::cli {
namespace {

using namespace std::chrono_literals;

struct BakeProgress {
  std::string doing;
  double done = 0;
};

struct Abandoned {};

}  // namespace

std::optional<OpenedCity> open_behind_splash(view::Screen& screen, const config::Settings& settings,
                                             const std::function<OpenedCity(const bake::Progress&)>& open,
                                             const std::function<bool()>& each_frame) {
  view::SplashScreen splash(view::LiveTheme(settings, {}).theme());
  std::mutex mutex;
  BakeProgress shared;
  bool quitting = false;
  std::future<OpenedCity> city = std::async(std::launch::async, [&] {
    return open([&](std::string_view doing, double done) {
      const std::lock_guard lock(mutex);
      if (quitting) throw Abandoned();
      shared = {std::string(doing), done};
    });
  });
  const auto stage = [&] {
    const std::lock_guard lock(mutex);
    return shared;
  };

  // Draw at a low frame rate, to leave the cores to the bake.
  for (auto wait = 300ms; city.wait_for(wait) != std::future_status::ready; wait = 80ms) {
    if (view::poll_quit(settings) || !each_frame()) {
      {
        const std::lock_guard lock(mutex);
        quitting = true;
      }
      // Some bake stages take seconds on a Pi, so exit if the bake does not stop promptly. That is safe at any point:
      // the next bake removes what is left.
      if (city.wait_for(500ms) != std::future_status::ready) {
        view::Screen::close();
        std::_Exit(0);
      }
      return std::nullopt;
    }
    const BakeProgress now = stage();
    splash.draw(screen.begin_frame(), now.doing, now.done, !now.doing.empty(), 0.08);
    screen.present();
  }
  return city.get();
}

}  // namespace parisians::cli
