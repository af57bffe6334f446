#pragma once

#include "frame_stats.hpp"
#include "output/steady_state.hpp"
#include "parisians/engine/engine.hpp"

namespace parisians::cli {

/// Measures a window from the moment that it is made: its frames, its load, and whether the world kept up meanwhile.
/// The crowd is sampled only at the end, as a sample of millions would hold the world up.
class SteadyWindow {
 public:
  SteadyWindow(engine::Engine& engine, const FrameStats& frames);

  /// `engine` must be the one that it was made with.
  [[nodiscard]] nlohmann::ordered_json finish(engine::Engine& engine, const FrameStats& frames) const;

 private:
  std::shared_future<SteadyState> world_;
  uint64_t frames_before_;
  uint64_t shed_before_;
  double began_s_;
  double processor_before_s_;
};

}  // namespace parisians::cli
