#pragma once

#include <cstdint>

namespace parisians::view {

/// Lowers quality when frames run late: first drops the moving effects, then fades and part of the crowd, and then
/// halves the frame rate. Restores quality when there is headroom again. Reads no clock: the caller supplies the
/// timings.
class Governor {
 public:
  enum class Level : uint8_t { full, no_effects, low_quality, halved };

  /// The measured timings of one frame.
  struct Frame {
    double period_s = 0;   ///< The measured time since the previous frame started.
    double work_s = 0;     ///< The frame's total work, including presenting.
    double present_s = 0;  ///< The part of `work_s` in which the GPU either drew or waited for the display.
  };

  /// Records a frame. `wanted_period_s` is the frame period in the settings, limited by the display's refresh rate.
  void note(const Frame& frame, double wanted_period_s);

  [[nodiscard]] Level level() const { return level_; }
  [[nodiscard]] double period_s(double wanted_period_s) const {
    return wanted_period_s * (level_ == Level::halved ? 2 : 1);
  }

 private:
  static constexpr double kLeastClimbDelayS = 8;

  Level level_ = Level::full;
  double lateness_ = 1;                       ///< The achieved period over the intended one, smoothed.
  double climb_delay_s_ = kLeastClimbDelayS;  ///< How long frames must have headroom before quality goes up a level.
  double since_climb_s_ = 1e9;
  double strained_s_ = 0;
  double easy_s_ = 0;
};

}  // namespace parisians::view
