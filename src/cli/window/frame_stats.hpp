#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>

#include "parisians/view/map/map_layer.hpp"

namespace parisians::cli {

/// Frame counts and frame time percentiles, in constant memory however long the program runs.
class FrameStats {
 public:
  /// How one frame was drawn.
  struct Kind {
    view::MapCoverage coverage = view::MapCoverage::whole;
    bool scaled = false;  ///< Drawn while zooming or fading.
    bool shed = false;    ///< Drawn without effects or at low quality, to keep up the frame rate.
  };

  /// `work_s` includes presenting, and leaves out the sleep until the next frame.
  void add(double end_s, double work_s, Kind kind);

  /// Moving averages over about the last 30 frames.
  [[nodiscard]] double recent_fps() const { return 1 / recent_period_s_; }
  [[nodiscard]] double recent_work_s() const { return recent_work_s_; }

  [[nodiscard]] uint64_t frames() const { return frames_; }
  [[nodiscard]] uint64_t shed() const { return shed_; }

  /// For --stats and `ctl status`.
  [[nodiscard]] nlohmann::ordered_json json() const;

 private:
  /// Frame times in bins of `kBinMs`, up to 200 ms. Longer frames count in the last bin.
  class Histogram {
   public:
    void add(double seconds);
    [[nodiscard]] double percentile_ms(double share) const;

   private:
    static constexpr double kBinMs = 0.05;
    std::array<uint64_t, 4000> counts_{};
    uint64_t total_ = 0;
  };

  Histogram all_;
  Histogram unscaled_;
  Histogram scaled_;
  uint64_t frames_ = 0;
  uint64_t with_holes_ = 0;
  uint64_t coarse_ = 0;
  uint64_t shed_ = 0;
  double first_s_ = 0;
  double first_whole_s_ = 0;
  double last_s_ = 0;
  double peak_mb_ = 0;
  double recent_period_s_ = 1.0 / 60;
  double recent_work_s_ = 0;
};

}  // namespace parisians::cli
