#pragma once

#include "parisians/sim/world.hpp"
#include "parisians/view/camera/camera.hpp"
#include "written_map.hpp"

namespace parisians::test {

/// People walking about the slanted town, in front of a camera.
class StagedStreet {
 public:
  static constexpr double kFrameS = 1.0 / 30;

  explicit StagedStreet(int walkers, uint64_t seed = 1) : world_(slanted_town(), with_walkers(walkers), seed) {}

  /// Lets a frame pass in the world, and looks at it.
  void live(std::optional<uint32_t> chosen = {}) {
    lived_s_ += kFrameS * settings.pace;
    const int64_t now_ms = world_.began() + static_cast<int64_t>(lived_s_ * 1000);
    while (world_.now() < now_ms) world_.tick();
    world_.observe(
        {.box = camera.viewport().box_m().grown(32), .time_ms = now_ms, .chosen = chosen, .featured = featured},
        snapshot);
  }

  config::Settings settings = config::defaults();
  view::Camera camera{slanted_town().about.extent, {0, -60}, 4, {1280, 720}};
  messages::Snapshot snapshot;
  std::vector<uint32_t> featured;

 private:
  const config::Settings& with_walkers(int walkers) {
    settings.walkers = walkers;
    settings.errand.flaneurs = 1;
    settings.vehicles = settings.birds = 0;
    settings.company.share = 0;
    settings.threads = 1;
    return settings;
  }

  sim::World world_;
  double lived_s_ = 0;
};

}  // namespace parisians::test
